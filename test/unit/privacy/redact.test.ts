import { describe, expect, test } from 'vitest'
import { translator } from '../../../src/core/language.ts'
import { nameRules, personalRules } from '../../../src/core/privacy/personal.ts'
import { echoRule, findAll, redact } from '../../../src/core/privacy/redact.ts'
import { SECRETS } from '../../../src/core/privacy/secrets.ts'

const DEFAULT = [...SECRETS, ...personalRules('/data/lin')]
const mask = (text, rules = DEFAULT) => redact(text, findAll(text, rules), translator('en')).text

// Assembled here, so that no scanner takes this file for a leak.
const fake = (prefix, length = 32) => prefix + 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL'.repeat(3).slice(0, length)
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`

describe('secrets', () => {
  test.each([
    [`我的key是${fake('sk-')}，别丢了`, '我的key是[key]，别丢了'],
    [`use ${fake('sk-ant-api03-')}.`, 'use [key].'],
    [`sk-${'abcdefghijklmnopqrstuvwx'}`, '[key]'],
    [fake('ghp_', 36), '[key]'],
    [fake('xoxb-123-'), '[key]'],
    [`AKIA${'IOSFODNN7EXAMPLE'}`, '[key]'],
    [fake('AIza', 35), '[key]'],
    [`${fake('eyJ')}.${fake('eyJ')}.${fake('')}`, '[key]'],
    [`Authorization: Bearer ${fake('')}`, 'Authorization: Bearer [key]'],
    [`a\n${pem('BEGIN')}\n${fake('', 64)}\nQQ==\n${pem('END')}\nb`, 'a\n[private key]\nb'],
    [`${pem('BEGIN')}\n${fake('', 64)}\nand that is half`, '[private key]\nand that is half'],
    ['postgres://lin:p@ss-w0rd@db.example.com/app', 'postgres://[credentials]@db.example.com/app'],
    ['redis://:hunter2@localhost:6379', 'redis://[credentials]@localhost:6379'],
    ['https://x.example/a?page=2&access_token=abc123def', 'https://x.example/a?page=2&access_token=[credentials]'],
    ['密码 swordfish', '密码 [password]'],
    ['token=qwertyasdfghzxcvbn', 'token=[key]'],
    ['DB_PASSWORD=swordfish', 'DB_PASSWORD=[password]'],
    ['{"password": "open sesame", "n": 1}', '{"password": [password], "n": 1}'],
    ['My password is swordfish.', 'My password is [password].'],
    ['my password is hunter2 so be careful', 'my password is [password] so be careful'],
    ['The password for the office wifi is Tofu#2027!', 'The password for the office wifi is [password]'],
    ['I changed my password to Tr0ub4dor&3', 'I changed my password to [password]'],
    ['my passphrase is correct horse battery staple', 'my passphrase is [password]'],
    ['api_key: 9f8e7d6c5b4a', 'api_key: [key]'],
    [`AWS_SECRET_ACCESS_KEY=${fake('wJ/', 37)}`, 'AWS_SECRET_ACCESS_KEY=[key]'],
    ['我的密码是hunter2，帮我记着', '我的密码是[password]，帮我记着'],
    ['密码：Ｔｏｆｕ２０２７', '密码：[password]'],
    ['wifi密码 88886666', 'wifi密码 [password]'],
    ['密码我改成了abc_def啦', '密码我改成了[password]啦'],
    ['密码是芝麻开门。', '密码是[password]。'],
    ['密码是“天王盖地虎”', '密码是[password]'],
    ['Tofu2027是我的邮箱密码', '[password]是我的邮箱密码'],
    ['密码是hunter2行吗', '密码是[password]行吗'],
    ['密码是Sunshine123ing', '密码是[password]'],
    ['密码是 1990-01-01。', '密码是 [password]。'],
    ['账号密码是 lin / hunter2', '账号密码是 lin / [password]'],
    ["my wifi password's hunter2", "my wifi password's [password]"],
    ['mysql -uroot -pS3cret99 app', 'mysql -uroot -p[credentials] app'],
    ['curl -u lin:hunter2 localhost', 'curl -u lin:[credentials] localhost'],
    ['API Key：sk-abc123', 'API Key：[key]'],
    ['the verification code I got is 482913', 'the verification code I got is [code]'],
    ['验证码【839102】', '验证码[code]'],
    ['验证码482913', '验证码[code]'],
    ['验证码发过来了，是 482913', '验证码发过来了，是 [code]'],
    ['验证码是 482 913', '验证码是 [code]'],
    ['482913 is your verification code', '[code] is your verification code'],
    ['my PIN is 4821.', 'my PIN is [code].'],
  ])('%s', (text, masked) => {
    expect(mask(text, SECRETS)).toBe(masked)
    expect(mask(masked, SECRETS)).toBe(masked)
  })

  test('one that comes back without its label is known by its value', () => {
    const echoes = findAll('密码是 hunter2', SECRETS).map(echoRule)
    expect(mask('好，hunter2 记下了，不是 hunter22', echoes)).toBe('好，[password] 记下了，不是 hunter22')
  })
})

describe('personal details', () => {
  test.each([
    ['打13812345678找我', '打[phone]找我'],
    ['Lin-13812345678', 'Lin-[phone]'],
    ['+86 138-1234-5678', '[phone]'],
    ['１３８１２３４５６７８', '[phone]'],
    ['call (415) 555-0132 or +44 20 7946 0958.', 'call [phone] or [phone].'],
    ['身份证11010519491231002X', '身份证[ID number]'],
    ['4111 1111 1111 1111', '[card number]'],
    ['转到6222021234567890123', '转到[card number]'],
    ['写信到lin.xi+a@example.com.cn吧', '写信到[e-mail]吧'],
    ['see /home/lin/app and /Users/林夕/a.txt', 'see ~/app and ~/a.txt'],
    ['C:\\Users\\Lin Xi\\Desktop', '~\\Desktop'],
    ['in /data/lin/notes, not /data/linda', 'in ~/notes, not /data/linda'],
  ])('%s', (text, masked) => {
    expect(mask(text)).toBe(masked)
    expect(mask(text, SECRETS)).toBe(text)
  })

  test("other people's names go only on request, and ours stay", () => {
    const text = '王老师和小李说，我同事叫张伟，小林写了个小程序。My friend Sarah met Dr. Okafor.'
    expect(mask(text)).toBe(text)
    expect(mask(text, nameRules(['小林']))).toBe(
      '[someone]和[someone]说，我同事叫[someone]，小林写了个小程序。My friend [someone] met [someone].',
    )
  })
})

test.each([
  '2027-01-31 14:30，2027年1月31日，20270131，1/31/2027',
  '¥1,299.00，$13800000000，花了 13999 元，3.14159265358979',
  'commit 3f2a9c1e8b7d6054a1b2c3d4e5f60718293a4b5c and 1381234567a, a13812345678',
  'v1.2.3, node 24.11.0, vite@8.4.6, 10.0.19045.3803, 192.168.1.100',
  '订单号 202701311234567890，订单号：13812345678，order #4111111111111111, 快递 SF1234567890123',
  'timestamp 1798897488000, uuid 550e8400-e29b-41d4-a716-446655440000',
  '我忘了密码怎么办',
  '密码是什么？密码是多少。密码是我的生日。密码是错的。',
  '密码至少 8 位，密码学 2024 年的进展，密码用 SHA256 加密，密码是 2027-01-01 改的',
  '验证码一直收不到，验证码是 6 位数，验证码 60 秒后过期',
  'I forgot my password. The password is wrong. My password is too short, and the password is expired.',
  'The password is stored in the keychain; a password manager helps; password reset link',
  'password: string; const token = getToken(); apiKey: process.env.API_KEY; password=$DB_PASS',
  'max_tokens=4096, the token is valid, 每个 token 是 4 字节, the key is patience, primary key is user_id2',
  'The secret is butter. The code is fine. The error code is 5001. I pin 3 notes. The code is 404.',
  'sk-learn-is-not-a-key, task-1234567890123456789, the bearer of-good-news',
  'git@github.com:lin/app.git, icon@2x.png, https://example.com:8080/home/page?q=a@b',
  'What does -----BEGIN PRIVATE KEY----- mean?',
])('passes untouched: %s', (text) => expect(mask(text)).toBe(text))

test('a megabyte made to trip the rules is got through, and the secret at its end is found', () => {
  const traps = [
    'a',
    '1',
    '1 ',
    'a.',
    'a@',
    'eyJ-',
    'sk-',
    '://a:',
    '密码',
    'password is ',
    pem('BEGIN'),
    '/home/',
    ' ',
  ]
  for (const trap of traps) {
    const text = `${trap.repeat(1_000_000 / trap.length)}\n。验证码是 482913`
    expect(mask(text, [...DEFAULT, ...nameRules([])]).slice(-11)).toBe('验证码是 [code]')
  }
})
