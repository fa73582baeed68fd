import { describe, expect, test } from 'vitest'
import { translator } from '../../../src/core/language.ts'
import { asksToKeep, nameRules, personalRules } from '../../../src/core/privacy/personal.ts'
import { findAll, redact } from '../../../src/core/privacy/redact.ts'
import { SECRETS } from '../../../src/core/privacy/secrets.ts'
import { errorsIn, maskingWith, sentences, stored } from '../../support/masking.ts'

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
    ['验证码【839102】', '验证码【[code]】'],
    ['验证码482913', '验证码[code]'],
    ['验证码发过来了，是 482913', '验证码发过来了，是 [code]'],
    ['验证码是 482 913', '验证码是 [code]'],
    ['482913 is your verification code', '[code] is your verification code'],
    ['我的邮箱密码是wangjing', '我的邮箱密码是[password]'],
    ['我刚把QQ密码设置成Kd93jf02x了', '我刚把QQ密码设置成[password]了'],
    ['淘宝密码从Old88abc改成New99xyz了', '淘宝密码从[password]改成[password]了'],
    ['路由器密码是（Rt7788qq）', '路由器密码是（[password]）'],
    ['账号密码 lin123 Zp55qw91', '账号密码 [password] [password]'],
    ['银行卡密码是六位数 520131', '银行卡密码是六位数 [code]'],
    ['密码如下\nsunflower', '密码如下\n[password]'],
    ['验证码来了，492817', '验证码来了，[code]'],
    ['password for gmail: Hunter2!', 'password for gmail: [password]'],
    ['my PIN number is 4821', 'my PIN number is [code]'],
    ['my password is butterfly.', 'my password is [password].'],
    ['账号是darkcat77，密码zhang.san', '账号是darkcat77，密码[password]'],
    ['my PIN is 4821.', 'my PIN is [code].'],
  ])('%s', (text, masked) => {
    expect(mask(text, SECRETS)).toBe(masked)
    expect(mask(masked, SECRETS)).toBe(masked)
  })

  test.each([
    ['密码是多少？', 'hunter2', '[password]'],
    ["What's your password?", 'butterfly', '[password]'],
    ['把验证码发我吧', '嗯 4928', '嗯 [code]'],
    ['密码是什么呀？', '不告诉你', '不告诉你'],
    ['Which password did you forget?', 'Netflix', 'Netflix'],
    ['密码别告诉我哦。你今天走了多少步？', '12580', '12580'],
  ])('%s %s', (question, answer, kept) => expect(stored(answer, question)).toBe(kept))

  test('one that comes back without its label is known by its value, as far as it can be no prose', () => {
    const masking = maskingWith()
    const later = (text, occasion) => masking.mask(text, 'all', occasion).text
    const user = `Her password was love. My password is hunter2, and my token is ${fake('')}`
    expect(later('Love? Sweet.', { card: 'a', user })).toBe('[password]? Sweet.')
    expect(later('I love hunter2, not hunter22', { card: 'a' })).toBe('I love [password], not hunter22')
    expect(later(`I love hunter2 ${fake('')}`, { card: 'b' })).toBe('I love hunter2 [key]')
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

test.each(['小苏打', '老陈醋', '妹妹叫醒了我', '小黄瓜', '老黄历', '缩小范围', '妹妹叫外卖'])('%s is no name', (text) =>
  expect(mask(text, nameRules([]))).toBe(text),
)

test.each([
  ['帮我记一下我的手机号', true],
  ['记住这个', true],
  ['Please save my number', true],
  ['记住我喜欢猫', false],
  ['我没记住他的电话', false],
  ['别记下这个号码', false],
  ["I can't remember her number", false],
  ['Do you remember my number?', false],
])('%s asks to keep a detail: %s', (text, asks) => expect(asksToKeep(text)).toBe(asks))

test.each([
  ['张三(前男友)', '又梦见张三（前男友）', '又梦见[masked]'],
  ['C++', 'ｃ＋＋ and C', '[masked] and C'],
  ['a.b', 'A.B, axb', '[masked], axb'],
  ['A+', 'an A+', 'an [masked]'],
  ['[机密]', '[机密]手机', '[masked]手机'],
  ['/a.b/', 'axb', '[masked]'],
  ['\\d{6}', 'no. 123456', 'no. [masked]'],
  ['foo|bar', 'Bar', '[masked]'],
  ['proj-[a-z]+', 'proj-heron', '[masked]'],
])("the user's entry %s", (entry, text, masked) =>
  expect(maskingWith({ maskPatterns: [entry] }).preview(text).text).toBe(masked),
)

test('nearly all the tuning sentences come out right, and masking them again changes nothing', () => {
  const { guilty, leaked, changed } = errorsIn(sentences('tuning'))
  expect(leaked.length).toBeLessThanOrEqual(9)
  expect(changed.length).toBeLessThanOrEqual(5)
  for (const { kept, before } of guilty) expect(stored(kept, before)).toBe(kept)
})

test.each([
  '2027-01-31 14:30，2027年1月31日，20270131，1/31/2027',
  '¥1,299.00，$13800000000，花了 13999 元，3.14159265358979',
  'commit 3f2a9c1e8b7d6054a1b2c3d4e5f60718293a4b5c and 1381234567a, a13812345678',
  'v1.2.3, node 24.11.0, vite@8.4.6, 10.0.19045.3803, 192.168.1.100',
  '订单号 202701311234567890，订单号：13812345678，order #4111111111111111, 快递 SF1234567890123',
  'timestamp 1798897488000, uuid 550e8400-e29b-41d4-a716-446655440000',
  '我忘了密码怎么办',
  '幸福的密码是知足常乐，婚姻的密码是互相包容，流量密码是猫咪视频',
  '密码箱是Samsonite',
  'the code is 2000 lines long',
  'her secret was COVID-19',
  '我的iPhone13密码忘了，打了95588也没用',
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
    'pin 1234 and so on, ',
  ]
  for (const trap of traps) {
    const text = `${trap.repeat(1_000_000 / trap.length)}\n。验证码是 482913`
    expect(mask(text, [...DEFAULT, ...nameRules([])]).slice(-11)).toBe('验证码是 [code]')
  }
})
