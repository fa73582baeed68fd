import { expect, test } from 'vitest'
import { optOutIn } from '../../../src/core/privacy/opt-out.ts'
import { Withheld } from '../../../src/core/privacy/withheld.ts'
import { optOutErrors } from '../../support/opt-outs.ts'

test.each([
  '别记',
  '这个别记啊，我今天哭了',
  '我挂科了这个别记',
  '别把这件事记下来',
  '这段不用记',
  '别写日记里',
  '不要存到记忆里',
  '這段不要寫進日記',
  '忘掉这个吧',
  "Don't remember this: I cried today",
  "please don't remember my diagnosis: lupus",
  "don't write this down",
  'Off the record, I hate my job',
])('asks not to keep this turn: %s', (text) => expect(optOutIn(text)).toBe('this'))

test.each([
  '忘掉我刚才说的',
  '刚刚那个别记',
  '当我没说',
  'delete what I just said',
  'Forget I said that',
  "Don't save that",
])('takes back the turn before: %s', (text) => expect(optOutIn(text)).toBe('previous'))

test.each([
  '我终于不用记单词了，考研过了！',
  '你别记在心上啊，其实我对花生过敏',
  '医生说不用记血糖了',
  '这个月不用存了，工资不够',
  '老师说，这个不用记，考试不考',
  '我特别记得那天',
  '别记错了，是周三',
  '我刚才忘了',
  '我撤回了上一条',
  '把上面那句删掉，然后重新润色',
  '这个不能保存',
  '你不写日记吗？',
  'remove the last part, it is too long',
  '不要保存文件，先看看',
  "My kids don't remember that trip",
  "Don't log that, it's noisy. Remember we use pnpm",
  "Don't you remember that?",
  "don't save this file yet",
  `${'今天去了外婆家，吃了桂花糕。'.repeat(20)}这个别记。${'晚上下了雨，很早就睡了。'.repeat(20)}`,
])('asks nothing: %s', (text) => expect(optOutIn(text)).toBeUndefined())

test('on the tuning sentences, nothing innocent is dropped and most requests need no model', () => {
  const { requests, dropped, missed } = optOutErrors('tuning')
  expect(dropped).toEqual([])
  expect(missed.length / requests.length).toBeLessThan(0.35)
})

test('a reply loses only the sentences that repeat what the user has not since said on the record', () => {
  const withheld = new Withheld(
    ["please don't remember my diagnosis: lupus", '别记：我挂科了'],
    ['My diagnosis came today'],
  )
  const reply = 'Rest well. With lupus, v1.2 of the plan is best! A diagnosis takes time.\n挂科不丢人。吃饭了吗？'
  expect(withheld.strike(reply, '[x]')).toBe('Rest well. [x] A diagnosis takes time.\n[x]吃饭了吗？')
  withheld.release('I have lupus, 也挂科了')
  expect(withheld.strike(reply, '[x]')).toBe(reply)
})
