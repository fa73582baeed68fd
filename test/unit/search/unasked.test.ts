import { describe, expect, test } from 'vitest'
import { corpus } from '../../../bench/corpus.ts'
import { readLife } from '../../../bench/recall-lives.ts'
import { create } from '../../../src/core/records/edit.ts'
import { asksToRecall } from '../../../src/core/search/query/phrasings.ts'
import { found, MOMENT, memory, record, remember, shelve, thread, UNASKED } from './support.ts'

const CUES = [
  ['我的猫叫豆腐', '我家猫叫什么来着？'],
  ['我的猫叫豆腐', '下班路上看到一只橘猫，好可爱'],
  ['用户对花生过敏', '同事点了宫保鸡丁，里面好多花生，我能吃吗'],
  ['用户住在上海', '我住哪儿来着'],
  ['用户的名字是林晓', '我叫什么？'],
  ['Lin plays the cello', 'What instrument does Lin play?'],
  ['The user has a dog named Biscuit', 'Biscuit chewed up my slippers again this morning'],
  ['The user works as a nurse', 'Where do I work?'],
  ['The user likes green tea', 'What do I like?'],
]
const FACTS = [
  ...new Set(CUES.map(([fact]) => fact)),
  '今天写了一个函数，很开心',
  'Thanks to Ann the test list is good',
]
const IDLE = [
  '你好',
  '好的',
  '谢谢！',
  '今天好开心',
  '帮我写一个排序函数',
  'Good morning',
  'ok thanks',
  'Write a function that sorts a list',
  'run the tests',
]

describe.each(CUES)('%s', (fact, message) => {
  test(`comes to mind at ${message}`, () => {
    expect(found(remember(fact), message, UNASKED)).toEqual([fact])
    expect(found(remember(...FACTS), message, UNASKED)).toContain(fact)
  })
})

describe('idle messages', () => {
  const large = corpus(3000, { readable: true }).map((draft) => create(draft, MOMENT))
  const shelves = [remember(FACTS[0]), remember(...FACTS), shelve(large)]

  test.each(IDLE)('%s brings nothing, even after talk of the cat', (text) => {
    for (const shelf of shelves)
      expect(found(shelf, text, { ...UNASKED, earlier: ['我的猫叫豆腐', '芒果'] })).toEqual([])
  })
})

test('what was only said, and never made a memory, comes to mind too', () => {
  const shelf = shelve([
    ...thread('zh', ['我的猫叫豆腐', '好名字']),
    ...thread('en', ['My cat is called Tofu', 'Cute']),
  ])
  expect(found(shelf, '我家猫叫什么来着？', UNASKED)).toContain('zh0')
  expect(found(shelf, "Do you remember my cat's name?", UNASKED)).toContain('en0')
})

describe('among two years of memories', () => {
  const FADED = { at: '2020-01-01T00:00:00.000Z' }
  const shelf = shelve([
    ...readLife('dev', MOMENT).memories,
    memory('camel', '在敦煌骑过骆驼', FADED),
    memory('rain', '对方听雨声才能安静下来', { ...FADED, cue: '睡不着 失眠' }),
    memory('sister', '唐雨薇在读护理', { ...FADED, entities: ['唐雨薇'] }),
    memory('pot', '那口锅是在景德镇买的', FADED),
    memory('colleague', 'Michael hates olives', { ...FADED, entities: ['Michael'] }),
    memory('machine', 'The snowblower starts on the third pull', FADED),
  ])

  test.each([
    ['a faded memory, named in passing', '同事出差去敦煌，航班延误，行李也丢了', 'camel'],
    ['a word of its cue', '又睡不着了', 'rain'],
    ['traditional characters', '今天看到一隻駱駝', 'camel'],
    ['a name by its sound', '刚碰到汤语微了', 'sister'],
    ['a stray character of the same sound', '想去景得镇', 'pot'],
    ['a name with two letters swapped', 'lunch with Micheal', 'colleague'],
    ['a rare word with a letter missing', 'where is the snowblowr', 'machine'],
    ['a direct question, on a common word', '考考你，锅的事', 'pot'],
  ])('%s', (_, text, id) => expect(found(shelf, text, UNASKED)).toContain(id))

  test('a pronoun points at the last exchange, and no further', () => {
    const earlier = ['家里人都挺好', '唐雨薇也好吗']
    expect(found(shelf, '那她呢？', { ...UNASKED, earlier })).toContain('sister')
    expect(found(shelf, '好的', { ...UNASKED, earlier })).toEqual([])
    expect(found(shelf, '那她呢？', { ...UNASKED, earlier: [...earlier, '嗯', '好'] })).toEqual([])
  })

  test.each(['小区门口在挖路', '我也不知道啊', '水的沸点是多少'])('common words bring nothing: %s', (text) => {
    expect(found(shelf, text, UNASKED)).toEqual([])
  })
})

test('a message is told only if it matches by itself, or answers what is asked for', () => {
  const shelf = shelve([
    ...thread('idle', ['最爱喝杨枝甘露', '记下了', '面试在周三']),
    ...thread('quiz', ['早', '你最喜欢哪位画家？', '莫奈', '好']),
  ])
  for (const text of ['想点杯杨枝甘露', '还记得杨枝甘露吗']) expect(found(shelf, text, UNASKED)).toEqual(['idle0'])
  expect(found(shelf, '还记得我喜欢的画家吗', UNASKED).sort()).toEqual(['quiz1', 'quiz2'])
})

test('a book is not brought up for one word somewhere in it', () => {
  const shelf = shelve([record('library', 'book', `${'filler prose '.repeat(5000)} lighthouse`)])
  expect(found(shelf, 'I saw a lighthouse', UNASKED)).toEqual([])
  expect(found(shelf, 'lighthouse')).toEqual(['book'])
})

test('a change of subject is heard, however much was just said about something else', () => {
  const drafts = corpus(3000, { memories: 0.5 })
  const shelf = shelve([...drafts.map((draft) => create(draft, MOMENT)), memory('cat', '我的猫叫豆腐')])
  const earlier = [0, 40, 80].map((from) =>
    drafts
      .slice(from, from + 40)
      .map((draft) => draft.text)
      .join(''),
  )
  expect(found(shelf, '对了，我家猫叫什么来着？', { ...UNASKED, earlier })).toContain('cat')
})

test.each([
  ['考考你,我几岁', true],
  ['你给我推荐过哪部电影', true],
  ['上次医生咋说的', true],
  ['did i ever get that refund', true],
  ['what did you name the dragon', true],
  ['我该去哪儿', false],
  ['我今天啥也没干', false],
  ['记得带伞', false],
  ['澳大利亚首都是哪', false],
  ['how do i undo my last commit', false],
  ['remind me to buy milk', false],
])('%s is a direct question: %s', (line, isDirect) => expect(asksToRecall(line)).toBe(isDirect))
