import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import { chmodSync, copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { MINUTE } from '../../src/core/time.ts'
import { namesIn } from '../../src/host/files.ts'
import { Dsh } from '../support/dsh.ts'
import { bootDsh, spawnDsh } from '../support/dsh-process.ts'
import { seeded } from '../support/random.ts'
import { addCard, memory, PIXEL } from '../support/records.ts'

const KILLS = Number(process.env.KILLS ?? 8)
const isLinux = process.platform === 'linux'

let dsh
let card
let conversation
let path
beforeEach(async () => {
  dsh = await Dsh.start()
  card = await addCard(dsh, { name: 'Mo' }, memory('Lin plays the cello'))
  conversation = await dsh.open(card)
  path = join(dsh.dataDir, 'keepsake.db')
})
afterEach(() => dsh.stop())

async function expectChatToGoOnWith(problem) {
  expect((await dsh.say(conversation, 'Hello')).fresh).toContain('Hello')
  const response = await fetch(`${dsh.url}/keepsake/api/status`, { headers: { 'accept-language': 'en' } })
  const { message } = (await response.json()).error
  expect([response.status, message]).toEqual([503, expect.stringContaining(problem)])
  expect(message).toContain(path)
}

function sql(statement) {
  const db = new DatabaseSync(path)
  db.exec(statement)
  db.close()
}

test.each([
  ['its head', (bytes) => bytes.fill('x', 0, 100)],
  ['its middle', (bytes) => bytes.fill(0xff, 4096 + 4, 4096 * 3)],
  ['its end', (bytes) => bytes.subarray(0, bytes.length / 2)],
])(
  'a store damaged at %s is named and left untouched, and once it is moved away a new one opens',
  async (_, damage) => {
    await dsh.halt()
    sql('PRAGMA wal_checkpoint(TRUNCATE)')
    const damaged = damage(readFileSync(path))
    writeFileSync(path, damaged)
    await dsh.boot()
    await expectChatToGoOnWith('is damaged')
    expect(readFileSync(path).equals(damaged)).toBe(true)
    renameSync(path, join(dsh.scratch, 'damaged.db'))
    await expect.poll(async () => (await dsh.fetch('GET', 'cards')).status).toBe(200)
  },
)

test('a store from a newer version is named and left untouched', async () => {
  await dsh.halt()
  sql('PRAGMA user_version = 999')
  const newer = readFileSync(path)
  await dsh.boot()
  await expectChatToGoOnWith('from a newer Keepsake')
  expect(readFileSync(path).equals(newer)).toBe(true)
})

test.runIf(isLinux)('a read-only folder is named, and everything is there once it can be written again', async () => {
  await dsh.halt()
  chmodSync(path, 0o400)
  chmodSync(dsh.dataDir, 0o500)
  // Root ignores permissions unless it gives that power up.
  if (process.getuid() === 0) dsh.wrapper = ['setpriv', '--bounding-set=-dac_override']
  await dsh.boot()
  await expectChatToGoOnWith("can't be opened")
  chmodSync(dsh.dataDir, 0o700)
  chmodSync(path, 0o600)
  await expect.poll(() => dsh.search(card, 'cello').catch(() => [])).toHaveLength(1)
})

test.runIf(isLinux)(
  'on a full disk a write fails openly, the character still remembers, and nothing is lost',
  async () => {
    const limitFiles = (size) => execFileSync('prlimit', [`--pid=${dsh.process.child.pid}`, `--fsize=${size}:`])
    limitFiles(statSync(`${path}-wal`).size)
    await expect(dsh.add({ card, ...memory('No room for this') })).rejects.toThrow(
      "503 Writing to the data folder failed; check that the disk isn't full",
    )
    expect((await dsh.api('GET', 'status')).problems.join()).toContain("disk isn't full")
    expect(await dsh.tool(conversation, 'persona_memory', { action: 'remember', text: 'Nor this' })).toContain(
      'Error: Writing to the data folder failed',
    )
    expect(await dsh.tool(conversation, 'persona_memory', { action: 'recall', query: 'cello' })).toContain(
      'Lin plays the cello',
    )

    limitFiles('unlimited')
    await dsh.add({ card, ...memory('Room again') })
    expect((await dsh.api('GET', 'status')).problems.join()).not.toContain("disk isn't full")
    expect((await dsh.records('memory')).map((each) => each.text).sort()).toEqual(['Lin plays the cello', 'Room again'])
  },
)

test("two DSH processes on one folder keep and recall each other's writes", async () => {
  const second = await Dsh.start({ env: { KEEPSAKE_DIR: dsh.dataDir } })
  try {
    const writing = (each, name) =>
      Array.from({ length: 40 }, (_, i) => each.add({ card, ...memory(`${name} jar ${i}`) }))
    await Promise.all([...writing(dsh, 'plum'), ...writing(second, 'quince')])
    await dsh.say(conversation, 'Hello')
    await second.tool(await second.open(card), 'persona_memory', { action: 'remember', text: 'Lin is afraid of geese' })
    expect((await dsh.say(conversation, 'Am I afraid of geese?')).fresh).toContain('Lin is afraid of geese')
    expect(await dsh.records('memory')).toHaveLength(82)
  } finally {
    await second.stop()
  }
})

test(`after each of ${KILLS} kills the store opens, with every acknowledged write and no half of an import`, {
  timeout: 0,
}, async () => {
  const random = seeded('kills')
  const BATCH = 300
  dsh.model.script.background = () =>
    JSON.stringify({ diary: { text: `A quiet moment, number ${crypto.randomUUID()}.` } })
  const acknowledged = []
  let halfMigrated = 0
  const activities = {
    writing: async (name) => (await dsh.add({ card, ...memory(name) })).map((record) => record.id),
    async importing(name) {
      const records = Array.from({ length: BATCH }, (_, i) => ({
        id: `${name}/${i}`,
        kind: 'message',
        card,
        thread: name,
        text: `Line ${i}`,
      }))
      await dsh.api('POST', 'import?name=batch.json', { format: 'keepsake', version: 1, records })
      await setTimeout(40)
      return [records[0].id]
    },
    async reflecting(name) {
      await dsh.say(conversation, `I am learning something new, ${name}`)
      await dsh.advance(60 * MINUTE)
      return []
    },
  }

  for (let kill = 0; kill < KILLS; kill++) {
    const running = Object.entries(activities).map(async ([activity, act]) => {
      for (let round = 0; ; round++) acknowledged.push(...(await act(`${activity}-${kill}-${round}`)))
    })
    const ended = Promise.allSettled(running)
    await setTimeout(100 + random.below(900))
    await dsh.halt('SIGKILL')
    await ended
    if (kill % 4 === 3) await killWhileCreating(join(dsh.scratch, `fresh-${kill}`), random.below(12))
    if (kill % 2 === 0) halfMigrated += await killWhileMigrating(join(dsh.scratch, 'released'), random)
    await dsh.boot()
    conversation = await dsh.open(card)

    const db = new DatabaseSync(path, { readOnly: true, timeout: 10_000 })
    const missing = db
      .prepare('SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM records)')
      .all(JSON.stringify(acknowledged))
    const { n } = db.prepare("SELECT count(*) AS n FROM records WHERE id GLOB 'importing-*'").get()
    db.close()
    expect([missing, n % BATCH]).toEqual([[], 0])
  }
  console.log(
    `${KILLS} kills, ${acknowledged.length} acknowledged writes and imports, ${dsh.model.of('background').length} reflections, ${halfMigrated} migrations cut short`,
  )
  expect(acknowledged.length).toBeGreaterThan(KILLS)
  expect(halfMigrated).toBeGreaterThan(0)
})

/** Kills DSH a few milliseconds after a new store's file appears, which is while its first migration runs. */
async function killWhileCreating(folder, delay) {
  const env = { ...dsh.env, KEEPSAKE_DIR: folder }
  const child = spawnDsh({ env, cwd: dsh.workspace })
  while (!statSync(join(folder, 'keepsake.db'), { throwIfNoEntry: false })) await setTimeout(1)
  await setTimeout(delay)
  child.kill('SIGKILL')
  await once(child, 'exit')
  const again = await bootDsh({ env, cwd: dsh.workspace })
  const cards = await (await fetch(`${again.url}/keepsake/api/cards`)).json()
  await again.stop('SIGKILL')
  expect(cards).toMatchObject([{ name: '念念' }])
}

/** The released store, grown by enough stickers that moving their pictures out takes a while. Returns its records. */
function layReleasedStore(folder, stickers) {
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder)
  copyFileSync(join(import.meta.dirname, '../fixtures/v1/keepsake.db'), join(folder, 'keepsake.db'))
  const db = new DatabaseSync(join(folder, 'keepsake.db'))
  const night = JSON.parse(db.prepare("SELECT json FROM records WHERE id = 'night'").get().json)
  db.exec('BEGIN')
  for (let i = 0; i < stickers; i++) {
    const bytes = Buffer.concat([PIXEL, Buffer.alloc(100_000, i)])
    const sticker = { ...night, id: `sticker ${i}`, picture: hash('sha256', bytes) }
    db.prepare('INSERT INTO pictures VALUES (?, ?)').run(sticker.picture, bytes)
    db.prepare("INSERT INTO records VALUES (NULL, ?, 'mo', 'sticker', ?, ?)").run(
      sticker.id,
      sticker.picture,
      JSON.stringify(sticker),
    )
  }
  db.exec('COMMIT')
  const records = db
    .prepare('SELECT json FROM records')
    .all()
    .map(({ json }) => JSON.parse(json))
  db.close()
  return records
}

/** Kills DSH among the pictures, or in the backup, the SQL or the shrinking after them. Returns 1 if the migration was undone. */
async function killWhileMigrating(folder, { below }) {
  const STICKERS = 100
  const records = layReleasedStore(folder, STICKERS)
  const env = { ...dsh.env, KEEPSAKE_DIR: folder }
  const child = spawnDsh({ env, cwd: dsh.workspace })
  const moved = Math.min(STICKERS, 1 + below(2 * STICKERS))
  while (namesIn(join(folder, 'pictures')).length < moved) await setTimeout(1)
  if (moved === STICKERS) await setTimeout(below(300))
  child.kill('SIGKILL')
  await once(child, 'exit')
  const db = new DatabaseSync(join(folder, 'keepsake.db'), { readOnly: true })
  const version = db.prepare('PRAGMA user_version').get().user_version
  db.close()

  const again = await bootDsh({ env, cwd: dsh.workspace })
  const call = (route, init) => fetch(`${again.url}/keepsake/api/${route}`, init)
  const reply = await (await call('sync', { method: 'POST', body: '{"cursor":null}' })).json()
  const pictures = []
  for (const { picture } of records.filter((record) => record.picture))
    pictures.push(hash('sha256', await (await call(`pictures/${picture}`)).bytes()))
  const backups = await (await call('backups')).json()
  await again.stop('SIGKILL')
  expect(new Set(reply.records)).toEqual(new Set(records))
  expect(pictures).toEqual(records.flatMap(({ picture }) => picture ?? []))
  expect(backups).toContainEqual(expect.objectContaining({ reason: 'migration', damaged: false }))
  expect(statSync(join(folder, 'keepsake.db')).size).toBeLessThan(2 ** 20)
  return Number(version === 1)
}
