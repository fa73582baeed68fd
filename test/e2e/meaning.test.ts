import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { edit } from '../../src/core/records/edit.ts'
import { tombstone } from '../../src/core/records/schema.ts'
import { DAY, iso } from '../../src/core/time.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { startHub, tinyModel } from '../support/hub.ts'

const FILES = tinyModel([
  ['penicillin', 'antibiotics'],
  ['cello', 'strings'],
  ['lisbon', 'portugal'],
  ['beagle', 'puppy'],
])
const HALF = FILES['model.safetensors'].length >> 1
const [ALLERGY, CELLO, LISBON] = ['Lin is allergic to penicillin', 'Lin plays the cello', 'Lin once lived in lisbon']

let hub
let dsh
let card
let memories

const state = () => dsh.api('GET', 'meaning')
const reaches = (stage) => expect.poll(async () => (await state()).stage).toBe(stage)
const sync = (...records) => dsh.api('POST', 'sync', { cursor: null, records })

async function turnOn(source = hub.url, stage = 'on') {
  await dsh.api('PUT', 'meaning', { source, isOn: true })
  await reaches(stage)
}

async function told(message) {
  const conversation = await dsh.open()
  await dsh.api('PUT', `conversations/${conversation}`, { card, incognito: true })
  return (await dsh.say(conversation, message)).text
}

/** On a busy machine the model may miss a turn. */
const recalls = (message, text) => expect.poll(() => told(message)).toContain(text)

function vectors() {
  using db = new DatabaseSync(join(dsh.dataDir, 'keepsake.db'), { readOnly: true, timeout: 5000 })
  const rows = db.prepare('SELECT record, vector FROM vectors').all()
  return new Map(rows.map(({ record, vector }) => [record, Buffer.from(vector)]))
}

beforeEach(async () => {
  hub = await startHub(FILES)
  dsh = await Dsh.start({ env: hub.env })
  card = await dsh.starter()
  // Long faded, so that only recall can bring them.
  const at = iso(Date.now() - 700 * DAY)
  const faded = { kind: 'memory', card, importance: 1, at, reviewedAt: at }
  memories = await dsh.add([ALLERGY, CELLO, LISBON].map((text) => ({ ...faded, text })))
})
afterEach(async () => {
  await dsh.stop()
  hub.stop()
})

test('nothing is fetched before the click; after it a memory is found by meaning, until that is turned off', async () => {
  await dsh.api('PUT', 'meaning', { source: hub.url })
  expect(await told('they gave me antibiotics')).not.toContain(ALLERGY)
  await dsh.restart()
  await setTimeout(1500)
  expect(hub.requests).toEqual([])
  expect(existsSync(join(dsh.dataDir, 'model'))).toBe(false)

  await turnOn()
  await recalls('they gave me antibiotics', ALLERGY)
  expect(await told('they gave me antibiotics')).not.toContain(CELLO)
  expect(await told('the printer jammed')).not.toContain('Lin ')

  const built = vectors()
  await dsh.restart()
  await recalls('flying to portugal', LISBON)
  expect(vectors()).toEqual(built)
  expect(hub.requests).toHaveLength(2)

  await dsh.api('PUT', 'meaning', { isOn: false })
  await expect.poll(() => told('flying to portugal')).not.toContain(LISBON)
  expect(await dsh.api('DELETE', 'meaning')).toMatchObject({ stage: 'off', bytes: { done: 0 }, memories: { done: 0 } })
  expect(existsSync(join(dsh.dataDir, 'model'))).toBe(false)
})

test('a vector follows its memory through rewording, forgetting and erasing, and is in no backup or export', async () => {
  await turnOn()
  const [allergy, cello, lisbon] = memories
  await sync(
    edit(cello, { text: 'Lin has a beagle' }, Date.now()),
    edit(lisbon, { deleted: iso(Date.now()) }, Date.now()),
  )
  await recalls('what a cute puppy', 'Lin has a beagle')
  expect(await told('new strings arrived')).not.toContain('Lin ')
  expect(await told('flying to portugal')).not.toContain(LISBON)

  const vector = vectors().get(allergy.id)
  await dsh.api('POST', 'backups', {})
  const holders = dsh.filesHolding(vector)
  expect(holders.length).toBeGreaterThan(0)
  for (const path of holders) expect(path).toContain(join(dsh.dataDir, 'keepsake.db'))
  expect(JSON.stringify(await dsh.records())).not.toContain('vector')

  await dsh.api('PUT', 'meaning', { isOn: false })
  await sync(tombstone(allergy.id))
  expect(dsh.filesHolding(vector)).toEqual([])
  await sync(tombstone(card))
  expect(vectors().size).toBe(0)
})

test('a download goes on from where a break, a pause or a crash left it', async () => {
  hub.fault = 'break'
  await turnOn(hub.url, 'off')
  expect((await state()).failure).toContain(hub.url)

  hub.fault = 'hang'
  const stalls = async () => {
    const { done } = (await state()).bytes
    await turnOn(hub.url, 'downloading')
    await expect.poll(async () => (await state()).bytes.done).toBeGreaterThan(done)
  }
  await stalls()
  expect(await told('my cello is out of tune')).toContain(CELLO)
  expect(await dsh.api('PUT', 'meaning', { isOn: false })).toMatchObject({ stage: 'off', failure: '' })
  await stalls()
  await dsh.halt('SIGKILL')
  hub.fault = undefined
  await dsh.boot()
  await reaches('on')
  const starts = hub.requests.filter(({ name }) => name === 'model.safetensors').map(({ from }) => from)
  expect(starts).toEqual([0, HALF, expect.any(Number), expect.any(Number)])
  expect(new Set(starts).size).toBe(4)
})

test('wrong bytes and wrong places are refused in plain words, and a mirror that cannot resume starts over', async () => {
  await expect(dsh.api('PUT', 'meaning', { source: 'my models' })).rejects.toThrow("a folder's full path")
  for (const [fault, reason] of [
    ['missing', 'HTTP 404'],
    ['alter', 'model.safetensors is not the expected file'],
  ]) {
    hub.fault = fault
    await turnOn(hub.url, 'off')
    expect((await state()).failure).toContain(reason)
  }
  expect(readdirSync(join(dsh.dataDir, 'model'))).toEqual(['tokenizer.json'])
  hub.fault = 'break'
  await turnOn(hub.url, 'off')
  const { bytes } = await state()
  hub.fault = 'sign-in'
  await turnOn(hub.url, 'off')
  expect((await state()).bytes).toEqual(bytes)
  hub.fault = 'no ranges'
  await turnOn(`${hub.url}/`)
})

test('it comes from a folder too, and words still work when the model is damaged', async () => {
  const folder = join(dsh.scratch, '下载')
  mkdirSync(folder)
  await turnOn(folder, 'off')
  expect((await state()).failure).toContain('tokenizer.json')
  for (const [name, bytes] of Object.entries(FILES)) writeFileSync(join(folder, name), bytes)
  await turnOn('"~/下载"')
  rmSync(folder, { recursive: true })
  await recalls('they gave me antibiotics', ALLERGY)
  expect(hub.requests).toEqual([])

  await dsh.halt()
  writeFileSync(join(dsh.dataDir, 'model/tokenizer.json'), Buffer.alloc(FILES['tokenizer.json'].length))
  await dsh.boot()
  const problems = async () => (await dsh.api('GET', 'status')).problems.join()
  await expect.poll(problems).toContain('words alone')
  expect(await told('my cello is out of tune')).toContain(CELLO)
  await dsh.api('DELETE', 'meaning')
  await expect.poll(problems).toBe('')
})

test('the settings show its size and progress, and take a mirror', async () => {
  await using browser = await launchChromium()
  await dsh.api('PUT', 'locale', { language: 'zh', zone: 'Asia/Shanghai' })
  // Were the typed mirror lost, the click must still stay on this machine.
  await dsh.api('PUT', 'meaning', { source: join(dsh.scratch, 'nowhere') })
  const tab = await Tab.open(browser, dsh, { language: 'zh' })
  await tab.openSettings()
  const area = await tab.go('settings')
  const click = (name) => area.getByRole('button', { name }).click()

  await click(/^下载并开启（\d+ MB）$/)
  await expect.poll(() => area.getByRole('alert').textContent()).toContain('没能从')
  await tab.screenshot('meaning-failed')
  hub.fault = 'hang'
  await tab.field('从哪里取得').fill(hub.url)
  await click(/^下载并开启/)
  await expect.poll(() => area.getByRole('progressbar').evaluate((bar) => bar.position)).toBeGreaterThan(0.4)
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.screenshot('meaning-downloading')
  await click('暂停')
  hub.fault = undefined
  await click(/^继续下载/)
  await area.getByText('已开启。').waitFor()
  await click(/^关闭$/)
  await tab.screenshot('meaning-off')
  await click('删除模型')
  await area.getByRole('button', { name: /^下载并开启/ }).waitFor()
})
