import { describe, expect, test } from 'vitest'
import { PASTIMES, SUBJECTS, SYNONYMS } from '../../../src/core/search/query/topic-lists.ts'
import { keysOf } from '../../../src/core/search/query/topics.ts'
import { entityPage } from '../../../src/host/vault/layout.ts'
import { found, memory, record, remember, search, shelve } from './support.ts'

describe('what is found', () => {
  const texts = [
    '我的猫叫豆腐',
    '最喜欢的水果是芒果',
    '如果下雨就买苹果',
    '新买了ｉＰｈｏｎｅ手机',
    'Met Zoë at the Café Müller',
    'She bought two paintings',
    '東京でラーメンを食べた',
    '고양이를 키우고 있어요',
    'Живу в Москве',
    'ฉันชอบกินมะม่วง',
    'أحب القَهوة',
    '同事叫张曼婷',
    '张老师住在楼上',
    '生日收到了🎻',
    '𠮷野家',
    "I won't go",
  ]
  const shelf = remember(...texts)

  test.each([
    ['猫', 0],
    ['小猫', 0],
    ['芒果', 1],
    ['我的貓', 0],
    ['东京', 6],
    ['IPHONE', 3],
    ['iphone手机', 3],
    ['cafe', 4],
    ['ＺＯＥ', 4],
    ['buy a painting', 5],
    ['ラーメン', 6],
    ['ﾗｰﾒﾝ', 6],
    ['고양이', 7],
    ['МОСКВЕ', 8],
    ['มะม่วง', 9],
    ['القهوة', 10],
    ['张曼婷', 11],
    ['🎻', 13],
    ['𠮷', 14],
  ])('%s', (query, place) => {
    expect(found(shelf, query)[0]).toBe(texts[place])
  })

  test('a shared character is not a shared word', () => {
    expect(found(shelf, '芒果')).toEqual([texts[1]])
    expect(found(shelf, '张曼婷')).toEqual([texts[11]])
    expect(found(shelf, '结果')).toEqual([])
    expect(found(shelf, 'win')).toEqual([])
  })

  test('a topic finds what belongs to it, but one member does not find another', () => {
    expect(found(shelf, '宠物')).toEqual([texts[0]])
    expect(found(shelf, '狗')).toEqual([])
    expect(found(remember('Lin plays the cello', 'Lin hates rain'), 'instrument')).toEqual(['Lin plays the cello'])
  })

  test('no word is in two topics, where the second would hide the first', () => {
    const keys = [...PASTIMES, ...SUBJECTS, ...SYNONYMS].flatMap((topic) => [...new Set(keysOf(topic))])
    expect(keys.filter((key, place) => keys.indexOf(key) !== place)).toEqual([])
  })
})

test('every searched field of every searched kind counts, and other kinds do not', () => {
  const shelf = shelve([
    memory('memory', 'alpha', { cue: 'bravo', tags: ['charlie'], entities: ['delta'] }),
    record('diary', 'diary', 'echo', { title: 'foxtrot', cue: 'gamma', tags: ['helix'] }),
    record('library', 'library', 'indigo', { title: 'juliet', tags: ['kilo'], keys: ['lima'] }),
    record('note', 'note', 'mike'),
    record('message', 'message', 'nectar'),
    record('sticker', 'sticker', '', { name: 'oscar', tags: ['quebec'] }),
    record('entry', 'entry', 'alpha'),
  ])
  const words = {
    memory: 'alpha bravo charlie delta',
    diary: 'echo foxtrot gamma helix',
    library: 'indigo juliet kilo lima',
    note: 'mike',
    message: 'nectar',
    sticker: 'oscar quebec',
  }
  for (const [id, list] of Object.entries(words))
    for (const word of list.split(' ')) expect(found(shelf, word)).toEqual([id])
})

test('the matched words are those of the record, as it writes them', () => {
  const shelf = remember('夏天爱吃芒果冰淇淋', 'She paints sunsets')
  expect(search(shelf, '芒果和西瓜')[0].words).toEqual(['芒果'])
  expect(search(shelf, '想要冰淇淋')[0].words).toEqual(['冰淇淋'])
  expect(search(shelf, 'Painting a sunset in Rome')[0].words).toEqual(['paints', 'sunsets'])
  expect(search(remember('Well… ＺＯË has a Cat'), 'zoe pets')[0].words).toEqual(['ＺＯË', 'Cat'])
})

test("the user's own lists leave out weak hits, unless there are no others", () => {
  const shelf = remember('去看了熊猫', '我的猫叫豆腐', 'red kayak', 'red wine')
  const listed = (text) => found(shelf, text, { typing: true }, 'user')
  expect(listed('熊猫')).toEqual(['去看了熊猫'])
  expect(listed('red kay')).toEqual(['red kayak'])
  expect(listed('red zebra')).toHaveLength(2)
  expect(listed('橘猫')).toHaveLength(2)
})

test('traditional characters match, and are forgotten along, but nothing stored takes them for simplified ones', () => {
  const [traditional, simple] = [memory('t', '媽媽住在臺南'), memory('s', '妈妈住在台南')]
  expect(found(shelve([traditional]), '妈妈')).toEqual(['t'])
  expect(shelve([traditional, simple]).copiesOf(simple)).toEqual([simple])
  expect(entityPage('媽媽')).toBe('entities/71dibzqlj733')
  const said = record('message', 'said', '媽媽住在臺南')
  expect(found(shelve([said, { ...simple, deleted: '2027-03-01T00:00:00.000Z' }]), '台南')).toEqual([])
})

test('while typing, the last word may be unfinished', () => {
  const shelf = remember('running shoes', 'the theatre', 'car keys', 'carpet shop')
  expect(found(shelf, 'runni')).toEqual([])
  expect(found(shelf, 'runni', { typing: true })).toEqual(['running shoes'])
  expect(found(shelf, 'the', { typing: true })).toEqual(['the theatre'])
  expect(found(shelf, 'car', { typing: true })).toEqual(['car keys', 'carpet shop'])
  expect(found(shelf, 'car ', { typing: true })).toEqual(['car keys'])
})

test('a query of only stop words is looked for as it stands', () => {
  const shelf = remember('Saw The Who live', 'who ate the whole cake', '每天都说晚安', '晚上很安静')
  expect(found(shelf, 'the who')).toEqual(['Saw The Who live'])
  expect(found(shelf, '晚安')).toEqual(['每天都说晚安'])
})

describe('bad input', () => {
  const shelf = remember('我的猫叫豆腐', 'Lin plays the cello!', '...', 'a text about x and lorem')

  test.each([
    ['empty', ''],
    ['blank', ' \n\t'],
    ['punctuation', '?!。，…(.*)['],
    ['half a character', '\ud83d'],
    ['100 kB of one word', 'x'.repeat(100_000)],
    ['100 kB of punctuation', '?!'.repeat(50_000)],
    ['100 kB of lines', '\n'.repeat(100_000)],
    ['100 kB of stop words', 'the a '.repeat(17_000)],
    ['100 kB of Chinese', '量子纠缠与相对论'.repeat(12_500)],
    ['100 kB with a word in common', `lorem ${Array.from({ length: 15_000 }, (_, i) => `word${i}`).join(' ')}`],
  ])('%s finds nothing', (_, text) => {
    expect(found(shelf, text)).toEqual([])
    expect(found(shelf, text, { earlier: ['我的猫'], unasked: true })).toEqual([])
  })

  test('100 kB about one thing finds that thing', () => {
    expect(found(shelf, 'cello '.repeat(17_000))).toEqual(['Lin plays the cello!'])
  })
})
