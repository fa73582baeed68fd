import { describe, expect, test } from 'vitest'
import { found, memory, record, remember, search, shelve, thread } from './support.ts'

describe('conversations', () => {
  const chat = thread('chat', ['早', '你最喜欢哪位画家？', '莫奈，看多少遍都不腻。', '下次一起去', '好', '走了', '拜'])

  test('a question leads to its answer, in whatever order the turns were put', () => {
    for (const turns of [chat, chat.toReversed()]) {
      expect(found(shelve(turns), '喜欢的画家是谁').slice(0, 2).sort()).toEqual(['chat1', 'chat2'])
    }
  })

  test('the turn that holds a phrase outranks its neighbours', () => {
    for (const phrase of ['哪位画家', '你最喜欢哪位画家？', '画家'])
      expect(found(shelve(chat), phrase)[0]).toBe('chat1')
  })

  test("the user's own lists show only the turns that hold the words", () => {
    expect(found(shelve(chat), '画家', {}, 'user')).toEqual(['chat1'])
  })

  test('a forgotten turn does not bring up its neighbours', () => {
    const forgotten = memory('m', '莫奈', { sources: ['chat2'], deleted: '2027-03-01T00:00:00.000Z' })
    expect(found(shelve([...chat, forgotten]), '莫奈')).toEqual([])
  })

  test('a named speaker, and "you said", prefer that side', () => {
    const said = (id, speaker) => record('message', id, 'pottery is relaxing', { speaker })
    const shelf = shelve([said('a', 'Ann'), said('b', 'Bo Li'), said('u', 'user'), said('s', 'assistant')])
    expect(found(shelf, 'What does Ann think of pottery?')[0]).toBe('a')
    expect(found(shelf, 'What does Bo Li think of pottery?')[0]).toBe('b')
    expect(found(shelf, 'What did you say about pottery?')[0]).toBe('s')
  })

  test('earlier lines count, and the last counts most', () => {
    const shelf = remember('去过敦煌', '养过刺猬', '学过法语')
    expect(found(shelf, '敦煌\n刺猬')).toEqual(['养过刺猬', '去过敦煌'])
    expect(found(shelf, '敦煌', { earlier: ['刺猬'] })).toEqual(['去过敦煌', '养过刺猬'])
  })

  test('a memory is not drowned by talk on its subject', () => {
    const talk = Array.from({ length: 60 }, (_, i) =>
      thread(`t${i}-`, ['我家猫今天叫个不停', '猫叫是饿了吗？', '我家猫总这样']),
    )
    const shelf = shelve([...talk.flat(), memory('name', '用户养了一只猫，名字叫豆腐')])
    expect(found(shelf, '我家猫叫什么来着？')).toContain('name')
  })
})

describe('superseded memories', () => {
  const moves = [
    memory('first', '住在北京'),
    memory('second', '搬到了苏州', { supersedes: ['first'] }),
    memory('third', '定居大理', { supersedes: ['second'] }),
  ]

  test('hand their score to the end of the chain', () => {
    const hits = search(shelve(moves), '北京')
    expect(hits.map((hit) => [hit.record.id, hit.words])).toEqual([['third', []]])
  })

  test.each(['以前住在北京吗', 'did I live in 北京 before'])('come too when the past is asked about: %s', (text) => {
    expect(found(shelve(moves), text)).toEqual(['first', 'third'])
  })

  test("stay in the user's own lists", () => {
    expect(found(shelve(moves), '北京', {}, 'user')).toEqual(['first', 'third'])
  })

  test('stay unsaid when the successor is forgotten', () => {
    const shelf = shelve(moves.slice(0, 2))
    shelf.put({ ...moves[1], deleted: '2027-03-01T00:00:00.000Z' })
    expect(found(shelf, '北京')).toEqual([])
  })

  test('in a ring give way to the newest', () => {
    const newer = memory('new', '喝红茶', { supersedes: ['old'], at: '2027-03-01T00:00:00.000Z' })
    expect(found(shelve([memory('old', '喝绿茶', { supersedes: ['new'] }), newer]), '绿茶')).toEqual(['new'])
  })
})

test('a hit pulls in what shares its entities, one hop and no further', () => {
  const shelf = shelve([
    memory('hit', 'Lin plays the cello', { entities: ['Lin'] }),
    memory('hop', 'She moved in with Theo', { entities: ['LIN', 'Theo'] }),
    memory('far', 'He is vegan', { entities: ['Theo'] }),
  ])
  expect(search(shelf, 'cello').map(({ record, words }) => [record.id, words])).toEqual([
    ['hit', ['cello']],
    ['hop', ['LIN']],
  ])
  expect(found(shelf, 'cello', {}, 'showcase')).toEqual(['hit'])
})

test('clarity and importance break ties, and never outweigh relevance', () => {
  const faded = { at: '2020-01-01T00:00:00.000Z', importance: 1 }
  const shelf = shelve([
    memory('a-vital', 'red kayak', { importance: 5, pinned: true }),
    memory('b-plain', 'red kayak'),
    memory('c-faded', 'red kayak', faded),
    memory('exact', 'kayak paddle', faded),
  ])
  expect(found(shelf, 'paddle for the kayak')).toEqual(['exact', 'a-vital', 'b-plain', 'c-faded'])
})

test('a longer list starts as the shorter did, and a filter reaches past what it rejects', () => {
  const notes = Array.from({ length: 3000 }, (_, i) => record('note', `n${i}`, `tea ${'leaf '.repeat(i % 40)}`))
  const shelf = shelve([...notes, record('library', 'book', `tea ${'page '.repeat(500)}`)])
  const all = found(shelf, 'tea', { limit: 5000 })
  expect(all).toHaveLength(3001)
  expect(found(shelf, 'tea')).toEqual(all.slice(0, 8))
  expect(found(shelf, 'tea', { accept: (each) => each.kind === 'library' })).toEqual(['book'])
})
