// Each turn's one decision, and what follows from it when the disk, the process or the clock fails.
import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { DAY, MINUTE } from '../../src/core/time.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard } from '../support/records.ts'
import { goQuiet, learning, reflecting } from '../support/reflection.ts'
import { liveTexts } from '../support/transfer.ts'

let dsh
let card
let chat
beforeEach(async () => {
  dsh = await Dsh.start()
  card = await addCard(dsh, { name: 'Mo' })
  chat = await dsh.open(card)
})
afterEach(() => dsh.stop())

const said = () => liveTexts(dsh, card, 'message')

/** Plays a turn, and does something while the model is thinking. */
async function during(text, act, ...replies) {
  dsh.model.script.chat = async () => {
    dsh.model.script.chat = () => 'OK.'
    await act()
    dsh.model.queue.push(...replies.slice(1))
    return replies[0] ?? 'OK.'
  }
  return dsh.say(chat, text)
}

test.runIf(process.platform === 'linux')(
  'a turn spoken on a full disk is kept once there is room, and a refused one is not',
  async () => {
    await dsh.say(chat, 'Morning')
    await expect.poll(said).toContain('Morning')
    // DSH's own log is far smaller than ours, and can still grow.
    const limitFiles = (size) => execFileSync('prlimit', [`--pid=${dsh.process.child.pid}`, `--fsize=${size}:`])
    limitFiles(statSync(join(dsh.dataDir, 'keepsake.db-wal')).size)
    await dsh.say(chat, 'I passed my exam', 'Well done!')
    await dsh.say(chat, "Don't remember this: I cheated")
    expect(await said()).not.toContain('I passed my exam')
    limitFiles('unlimited')
    await expect.poll(said).toEqual(['I passed my exam', 'Morning', 'OK.', 'Well done!'])
  },
)

test('what the user said in a turn that DSH was killed in is kept at the next start', async () => {
  await dsh.say(chat, 'Morning')
  await during('My sister had a baby', async () => {
    await learning(dsh)
    await dsh.halt('SIGKILL')
  }).catch(() => {})
  await dsh.process.exited
  await dsh.boot()
  await expect.poll(said).toContain('My sister had a baby')
})

test('a turn stays with its card when the user switches during the reply', async () => {
  const other = await addCard(dsh, { name: 'Yun' })
  const remember = { calls: [['persona_memory', { action: 'remember', text: 'Lin has a parrot' }]] }
  await during('I have a parrot', () => dsh.api('PUT', `conversations/${chat}`, { card: other }), remember)
  await expect.poll(said).toContain('I have a parrot')
  expect([await liveTexts(dsh, card), await liveTexts(dsh, other), await liveTexts(dsh, other, 'message')]).toEqual([
    ['Lin has a parrot'],
    [],
    [],
  ])
})

test.each([
  ['unticked', true, [false]],
  ['ticked and unticked', false, [true, false]],
])('incognito that is %s during the reply still holds for that turn', async (_, incognito, changes) => {
  const tick = (value) => dsh.api('PUT', `conversations/${chat}`, { card, incognito: value })
  await tick(incognito)
  const remember = { calls: [['persona_memory', { action: 'remember', text: 'Lin keeps a ferret' }]] }
  const change = async () => {
    for (const value of changes) await tick(value)
  }
  expect((await during('I keep a ferret', change, remember)).toolResults[0]).toContain('incognito')
  await dsh.say(chat, 'Anyway')
  await expect.poll(said).toContain('Anyway')
  expect(dsh.filesHolding('ferret')).toEqual([])
})

test('a take-back after a turn that was not kept spares the one before', async () => {
  for (const text of ['我养了一只猫', '别记：我挂科了', '刚才说的别记', '晚安']) await dsh.say(chat, text)
  await expect.poll(said).toEqual(['OK.', 'OK.', '我养了一只猫', '晚安'])
})

test('after the clock ran ahead and was put back, order still goes by what came last', async () => {
  dsh.model.script.background = reflecting({ cello: { text: 'The user plays the cello' } })
  await dsh.advance(400 * DAY)
  await dsh.say(await dsh.open(card), 'Greetings from the future')
  await dsh.say(chat, 'I play the cello')
  await learning(dsh)
  await dsh.advance(-400 * DAY)

  await dsh.say(chat, 'I owe Wen money')
  await dsh.say(chat, 'forget what I just said')
  await expect.poll(said).not.toContain('I owe Wen money')
  expect(await said()).toContain('I play the cello')

  await dsh.say(await dsh.open(card), 'Back in the present')
  const opening = (await dsh.say(await dsh.open(card), 'Hi')).fresh
  expect(opening).toMatch(/How the last conversation ended:\n.*Back in the present/)
  expect(opening).not.toContain('from the future')
  await goQuiet(dsh, 3 * MINUTE)
  expect(await liveTexts(dsh, card)).toEqual(['The user plays the cello'])
})
