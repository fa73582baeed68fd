import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { DAY, MINUTE } from '../../src/core/time.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, memory } from '../support/records.ts'
import { goQuiet, learning, problemsOf, reflecting, shownIn, textsOf } from '../support/reflection.ts'

let dsh
let card
const reflections = () => dsh.model.of('background')
const never = () => new Promise(() => {})
const learnJars = (request) =>
  JSON.stringify({
    memories: shownIn(request)
      .lines.filter(({ isUser }) => isUser)
      .map(({ number, text }) => ({ text: `Lin has ${text}`, sources: [number] })),
  })

/** Lets time pass until one more call has failed. */
async function failOnce(time) {
  const { failures } = (await learning(dsh)).month
  await dsh.advance(time)
  await expect.poll(async () => (await learning(dsh)).month.failures).toBe(failures + 1)
}

beforeAll(async () => {
  dsh = await Dsh.start()
})
beforeEach(async () => {
  dsh.model.script.background = () => '{}'
  await goQuiet(dsh, DAY)
  dsh.model.requests.length = 0
  card = await addCard(dsh, { name: 'Mo', userName: 'Lin' })
})
afterAll(() => dsh.stop())

test("only what was typed counts as the user's words, and calls that hang time out", async () => {
  await dsh.add({ card, ...memory('Lin takes a walk each morning') })
  dsh.model.script.background = (request) => (reflections().length <= 3 ? never() : learnJars(request))
  const { fresh } = await dsh.say(await dsh.open(card), 'morning')
  expect(fresh).toContain('Lin takes a walk')
  for (let calls = 1; calls <= 3; calls++) {
    await learning(dsh)
    await dsh.advance(3 * MINUTE)
    await expect.poll(() => reflections().length).toBe(calls)
    await failOnce(2 * MINUTE)
  }
  expect(await problemsOf(dsh)).toEqual([expect.stringContaining('did not answer in time')])
  await goQuiet(dsh)
  expect(shownIn(reflections()[3]).lines.map(({ text }) => text)).toEqual(['morning', 'OK.'])
  expect(await textsOf(dsh, card, 'message')).toEqual(['OK.', 'morning'])
  expect(await problemsOf(dsh)).toEqual([])
})

test('input stays bounded in a big store, and bad answers are shown and retried a few times', async () => {
  await dsh.add(
    Array.from({ length: 2000 }, (_, i) => ({ card, ...memory(`Jar ${i} holds ${'plum jam '.repeat(50)}`) })),
  )
  const conversation = await dsh.open(card)
  const replies = [
    () => ({ reasoning: 'Let me think…' }),
    (request) => `Here:\n\`\`\`json\n${learnJars(request)}\n\`\`\``,
  ]
  dsh.model.script.background = (request) => replies.shift()?.(request) ?? learnJars(request).slice(0, -5)
  await dsh.say(conversation, 'a jar of quince')
  await failOnce(3 * MINUTE)
  await goQuiet(dsh)
  expect(await textsOf(dsh, card, 'memory')).toContain('Lin has a jar of quince')

  await dsh.say(conversation, 'a jar of figs')
  for (let tries = 0; tries < 4; tries++) await failOnce(3 * MINUTE)
  const status = await learning(dsh)
  expect([status.waiting, status.setAside, status.failures[0].reason]).toEqual([
    0,
    1,
    expect.stringContaining('cut off'),
  ])
  expect(Math.max(...reflections().map(({ text }) => text.length))).toBeLessThan(16_000)

  dsh.model.script.background = learnJars
  expect((await dsh.api('GET', 'health')).find(({ ok }) => !ok)).toMatchObject({ check: 'backlog' })
  await dsh.api('POST', 'health/backlog')
  await goQuiet(dsh)
  expect(await textsOf(dsh, card, 'memory')).toContain('Lin has a jar of figs')
})

test('a slip in the JSON costs no second call, and a retry is told its fault', async () => {
  const conversation = await dsh.open(card)
  const replies = [
    '{"memories":[{"text":"Lin calls the cat "Tofu" at home","quote":"tofu",},]}',
    '{"facts":["Lin has figs"]}',
    '{"memories":[{"text":"Lin has figs","quote":"figs"}]}',
  ]
  dsh.model.script.background = () => replies.shift()
  await dsh.say(conversation, 'Tofu is asleep')
  await goQuiet(dsh)
  await dsh.say(conversation, 'figs again')
  await failOnce(3 * MINUTE)
  await goQuiet(dsh)
  expect(await textsOf(dsh, card, 'memory')).toEqual(['Lin calls the cat "Tofu" at home', 'Lin has figs'])
  expect(reflections().map(({ text }) => /Avoid this: .*"memories"/.test(text))).toEqual([false, false, true])
})

test('a model that thinks its answer away gets more room, and half a sentence is never a memory', async () => {
  const half = '{"memories":[{"quote":"figs","text":"Lin has figs"},{"quote":"nuts","text":"Lin can eat nuts'
  const replies = [{ reasoning: 'Hmm…' }, { text: half }]
  dsh.model.script.background = () => ({ ...replies.shift(), finish: 'length' })
  await dsh.say(await dsh.open(card), 'figs, but no nuts')
  await failOnce(3 * MINUTE)
  await goQuiet(dsh)
  expect(await textsOf(dsh, card, 'memory')).toEqual(['Lin has figs'])
  const [first, second] = reflections()
  expect(second.body.max_tokens ?? Number.POSITIVE_INFINITY).toBeGreaterThan(first.body.max_tokens)
  expect(second.text).toMatch(/Avoid this: .*cut off/)
})

test('while every background call is rejected, replies are normal and there is one notice; then it catches up', async () => {
  dsh.model.script.background = () => ({ status: 400 })
  const conversation = await dsh.open(card)
  for (let turn = 1; turn <= 30; turn++) {
    await dsh.say(conversation, `jar ${turn}`)
    if (turn % 10 === 0) await failOnce(3 * MINUTE)
  }
  expect(await problemsOf(dsh)).toHaveLength(1)
  dsh.model.script.background = learnJars
  await goQuiet(dsh)
  expect(await textsOf(dsh, card, 'memory')).toHaveLength(30)
  expect(await problemsOf(dsh)).toEqual([])
})

test('a batch that the provider always rejects holds up no other, and is set aside', async () => {
  dsh.model.script.background = (request) => (request.text.includes('taboo') ? { status: 400 } : learnJars(request))
  const conversation = await dsh.open(card)
  await dsh.say(conversation, 'taboo')
  await failOnce(3 * MINUTE)
  for (let jar = 1; (await learning(dsh)).setAside === 0; jar++) {
    expect(jar).toBeLessThan(6)
    await dsh.say(conversation, `jar ${jar}`)
    await failOnce(3 * MINUTE)
    expect(await textsOf(dsh, card, 'memory')).toHaveLength(jar)
  }
  dsh.model.script.background = () => '{}'
  await dsh.api('POST', 'learning/retry')
})

test('eight chats each keep their fact through a brief lock on the store', async () => {
  const conversations = await Promise.all(Array.from({ length: 8 }, () => dsh.open(card)))
  for (const [i, conversation] of conversations.entries()) await dsh.say(conversation, `jar ${i}`)
  const other = new DatabaseSync(join(dsh.dataDir, 'keepsake.db'), { timeout: 5000 })
  dsh.model.script.background = (request) => {
    other.exec('BEGIN IMMEDIATE')
    setTimeout(150).then(() => other.exec('COMMIT'))
    return learnJars(request)
  }
  await goQuiet(dsh)
  other.close()
  await dsh.restart()
  expect(await textsOf(dsh, card, 'memory')).toHaveLength(8)
})

test('a kill during reflection loses nothing and repeats nothing', async () => {
  const reflect = reflecting({ Tofu: { text: "Lin's cat is Tofu" } }, () => ({ diary: `Take ${reflections().length}` }))
  dsh.model.script.background = (request) => (reflections().length === 1 ? never() : reflect(request))
  await dsh.say(await dsh.open(card), 'My cat is Tofu')
  await learning(dsh)
  await dsh.advance(MINUTE)
  await expect.poll(() => reflections().length).toBe(1)
  await dsh.halt('SIGKILL')
  await dsh.boot()
  await expect.poll(() => textsOf(dsh, card, 'memory')).toEqual(["Lin's cat is Tofu"])
  await dsh.halt('SIGKILL')
  await dsh.boot()
  await goQuiet(dsh)
  expect([reflections().length, await textsOf(dsh, card, 'diary')]).toEqual([2, ['Take 2']])
})

test('two DSH processes on one folder never do the same batch', async () => {
  const second = await Dsh.start({ env: { KEEPSAKE_DIR: dsh.dataDir, TEST_CLOCK_FILE: dsh.clockFile } })
  try {
    const slowly = (request) => setTimeout(600, learnJars(request))
    for (const [i, each] of [dsh, second, dsh, second, dsh, second].entries()) {
      each.model.script.background = slowly
      await each.say(await each.open(card), `jar ${i}`)
    }
    await learning(second)
    await goQuiet(dsh)
    const read = [...reflections(), ...second.model.of('background')].map((request) => shownIn(request).lines[0].text)
    expect(read.sort()).toEqual([0, 1, 2, 3, 4, 5].map((i) => `jar ${i}`))
    expect(await textsOf(second, card, 'memory')).toHaveLength(6)
  } finally {
    await second.stop()
  }
})
