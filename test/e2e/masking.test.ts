import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { Dsh } from '../support/dsh.ts'
import { addCard, idIn } from '../support/records.ts'
import { changeSettings, textsOf } from '../support/reflection.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start()
  await dsh.api('PUT', 'locale', { language: 'en', zone: 'Asia/Shanghai' })
})
beforeEach(() => changeSettings(dsh, { reflect: false, maskNames: false, maskPatterns: [] }))
afterAll(() => dsh.stop())

/** A new card in a conversation. */
async function chat() {
  const card = await addCard(dsh, { name: 'Mo' })
  const conversation = await dsh.open(card)
  return {
    card,
    say: (text, reply = 'OK.') => dsh.say(conversation, text, reply),
    call: (args, text) => dsh.tool(conversation, 'persona_memory', args, text),
    holds: (texts, kind = 'message') =>
      expect.poll(() => textsOf(dsh, card, kind), { timeout: 10_000 }).toEqual(expect.arrayContaining(texts)),
  }
}

test('a credential near its label reaches no file, whatever stands between them', async () => {
  const { say, holds } = await chat()
  for (const text of ['淘宝密码从Old88abc改成New99xyz了', '验证码来了，492817', '我的邮箱密码是wangjing'])
    await say(text)
  await holds(['淘宝密码从[password]改成[password]了', '验证码来了，[code]', '我的邮箱密码是[password]'])
  for (const secret of ['Old88abc', 'New99xyz', 'wangjing']) expect(dsh.filesHolding(secret)).toEqual([])
})

test('prose that only sounds like a secret or a name is kept whole', async () => {
  await changeSettings(dsh, { maskNames: true })
  const { say, holds } = await chat()
  const prose = [
    '幸福的密码是知足常乐',
    '密码箱是Samsonite',
    'the code is 2000 lines long',
    '妹妹叫醒了我，去买小苏打和老陈醋',
  ]
  for (const text of prose) await say(text)
  await holds(prose)
})

test('an ordinary word is masked in its own turn only, and a credential on its own card', async () => {
  const [first, second] = [await chat(), await chat()]
  await first.say('Her password was love.', 'Just love?')
  await first.say('My PIN is 4821')
  await first.say('I love my daughter', 'And 4821 is safe with me.')
  await first.holds(['Just [password]?', 'I love my daughter', 'And [code] is safe with me.'])
  await second.say('I love flat 4821')
  await second.holds(['I love flat 4821'])
})

test('a bare answer is masked live, in a tool call and in an old conversation', async () => {
  const { card, say, call, holds } = await chat()
  await say('I am locked out', "What's your password?")
  await call({ action: 'remember', text: 'Lin gets in with marzipan' }, 'marzipan')
  await holds(['[password]'])
  await holds(['Lin gets in with [password]'], 'memory')

  const old = await dsh.open()
  await dsh.say(old, '连不上网', '你家的 Wi-Fi 密码是多少？')
  await dsh.say(old, 'wangjia1602', '试试 wangjia1602 的大写')
  await dsh.api('POST', 'old', { card, conversations: [old], calls: 0 })
  await holds(['试试 [password] 的大写'])
  for (const secret of ['marzipan', 'wangjia1602']) expect(dsh.filesHolding(secret)).toEqual([])
})

test("the user's own entries are plain text, and patterns still work", async () => {
  const maskPatterns = ['张三(前男友)', 'C++', 'a.b', '/heron\\d/', 'proj-[a-z]+']
  for (const pattern of maskPatterns) await dsh.api('POST', 'privacy/pattern-check', { pattern })
  await changeSettings(dsh, { maskPatterns })
  const { say, holds } = await chat()
  await say('张三（前男友）写 c++，a.b axb Heron7 proj-kite')
  await holds(['[masked]写 [masked]，[masked] axb [masked] [masked]'])
})

test("a memory keeps a personal detail only when asked to, and never the user's own entries", async () => {
  await changeSettings(dsh, { maskPatterns: ['青鸟'] })
  const { say, call, holds } = await chat()
  const id = idIn(await call({ action: 'remember', text: '房东的电话是13811112222' }, '房东又用13811112222催租'))
  await holds(['房东的电话是[phone]'], 'memory')
  await call({ action: 'update', id, text: '青鸟公寓房东的电话是13811112222' }, '记住房东的电话')
  await holds(['[masked]公寓房东的电话是13811112222'], 'memory')
  await say('帮我记一下妈妈的邮箱', '好，是什么？')
  await call({ action: 'remember', text: '妈妈的邮箱是ma@example.com' }, 'ma@example.com')
  await call({ action: 'remember', text: '快递员用13933334444联系' }, '快递员刚用13933334444打来')
  await holds(['妈妈的邮箱是ma@example.com', '快递员用[phone]联系'], 'memory')
})
