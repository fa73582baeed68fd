import { hash } from 'node:crypto'
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, onTestFinished, test } from 'vitest'
import { KINDS } from '../../src/core/records/schema.ts'
import { earlierVersions } from '../../src/core/records/versions.ts'
import { KINDS_SINCE_2 } from '../../src/formats/archive.ts'
import { MIGRATIONS, SQL_FUNCTIONS } from '../../src/host/store/migrations.ts'
import { Dsh } from '../support/dsh.ts'
import { PIXEL } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { archive, change, erase, fileFor, filesOf, importFile } from '../support/transfer.ts'

const fixture = (version, name = '') => join(import.meta.dirname, `../fixtures/v${version}`, name)
const VERSIONS = MIGRATIONS.map((_, i) => i + 1)
const CONVERSATION = 'session-00000000-0000-4000-8000-000000000001'
const picture = hash('sha256', PIXEL)
const FILES = { 'notes.md': '- 晚舟周三练琴\n', 'files/播种表.txt': '草莓 11-15' }

const RECORDS = [
  { id: 'mo', kind: 'card', name: '墨墨', greeting: '你来啦，{{user}}。', userName: '晚舟', picture },
  { id: 'habit', kind: 'entry', title: 'Habit', text: 'Hums while thinking.' },
  { id: 'teasing', kind: 'weight', key: 'teasing', title: '', value: 85 },
  { id: 'said', kind: 'message', speaker: 'user', thread: 'monday', text: 'We moved to Xiamen today!' },
  { id: 'suzhou', kind: 'memory', text: 'Wanzhou lives in Suzhou' },
  { id: 'xiamen', kind: 'memory', text: 'Wanzhou lives in Xiamen', supersedes: ['suzhou'], sources: ['said'] },
  { id: 'cat', kind: 'memory', text: '晚舟的猫叫板凳 🐈', pinned: true, tags: ['猫'], entities: ['板凳'] },
  { id: 'celery', kind: 'memory', text: 'Wanzhou dislikes celery', deleted: '2026-05-03T00:00:00.000Z' },
  { id: 'boxes', kind: 'diary', day: '2026-05-02', title: 'Moving day', text: 'Boxes everywhere.' },
  { id: 'tower', kind: 'library', type: 'lore', title: '钟楼', text: '旧钟楼只在雨天响。', keys: ['钟楼'] },
  { id: 'night', kind: 'sticker', name: '熄灯啦', tags: ['晚安'], picture },
  { id: 'mint', kind: 'note', type: 'task', text: 'Water the mint' },
  { id: 'voyage', kind: 'story', name: '远航' },
  { id: 'ashore', kind: 'recap', line: 'voyage', text: 'We have just come ashore.' },
].map((record) => ({ card: 'mo', at: '2026-05-02T04:00:00.000Z', ...record }))
RECORDS.push({ id: 'settings', kind: 'settings', reflect: false, recallCount: 5 })

const EARLIER = 'an earlier wording'
const proseOf = (record) => ['text', 'name', 'title'].find((field) => field in record)

async function start(options) {
  const dsh = await Dsh.start(options)
  onTestFinished(() => dsh.stop())
  return dsh
}

const schemaOf = (db) => db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all()

// After adding a migration: KEEPSAKE_WRITE_FIXTURE=1 npx vitest run --project e2e fixtures
test.runIf(process.env.KEEPSAKE_WRITE_FIXTURE)('the fixture of this version is written, once', async () => {
  const version = MIGRATIONS.length
  expect(existsSync(fixture(version))).toBe(false)
  const dsh = await start()
  const worded = RECORDS.filter(proseOf)
  const drafts = RECORDS.map((record) => (proseOf(record) ? { ...record, [proseOf(record)]: EARLIER } : record))
  const files = Object.entries(FILES).map(([path, text]) => fileFor('mo', path, text))
  await importFile(dsh, archive(drafts, { scope: {}, files, pictures: { [picture]: PIXEL.toString('base64') } }))
  for (const record of worded) await change(dsh, record.id, { [proseOf(record)]: record[proseOf(record)] })
  await dsh.add({ id: 'gone', kind: 'memory', card: 'mo', text: 'To be erased' })
  await erase(dsh, 'gone')
  await dsh.api('PUT', `conversations/${CONVERSATION}`, { card: 'mo' })
  await dsh.api('GET', 'health')
  const exported = await (await dsh.fetch('GET', 'export')).text()
  await dsh.halt()

  mkdirSync(fixture(version))
  writeFileSync(fixture(version, 'archive.json'), exported)
  const db = new DatabaseSync(join(dsh.dataDir, 'keepsake.db'))
  // The undo of the import names files by their path on this machine.
  db.exec("DELETE FROM undo; DELETE FROM state WHERE key = 'imports'; VACUUM")
  db.close()
  for (const name of ['keepsake.db', 'pictures'])
    cpSync(join(dsh.dataDir, name), fixture(version, name), { recursive: true })
})

describe.each(VERSIONS)('what version %i wrote', (version) => {
  const exported = () => readFileSync(fixture(version, 'archive.json'))

  const written = RECORDS.filter(({ kind }) => version > 1 || !KINDS_SINCE_2.includes(kind))

  async function expectEverything(dsh) {
    const held = new Map((await dsh.records()).map((record) => [record.id, record]))
    for (const record of [...written, ...JSON.parse(exported()).records])
      expect(held.get(record.id)).toMatchObject(record)
    for (const { id } of written.filter(proseOf))
      expect(earlierVersions(held.get(id))).toMatchObject([{ text: EARLIER }])
    expect(await dsh.api('GET', 'cards')).toMatchObject([{ id: 'mo' }])
    expect(Buffer.from(await (await dsh.fetch('GET', `pictures/${picture}`)).arrayBuffer())).toEqual(PIXEL)
    expect(await dsh.search('mo', '猫')).toMatchObject([{ id: 'cat' }])
    expect(await dsh.search('mo', 'celery')).toEqual([])
    expect((await dsh.api('GET', 'status')).problems).toEqual([])
  }

  test('is kept as a fixture, and its migrations have not been altered', () => {
    const copy = join(scratchFolder(), 'keepsake.db')
    copyFileSync(fixture(version, 'keepsake.db'), copy)
    const [kept, fresh] = [new DatabaseSync(copy), new DatabaseSync(':memory:')]
    for (const [name, run] of Object.entries(SQL_FUNCTIONS)) fresh.function(name, run)
    for (const migration of MIGRATIONS.slice(0, version)) fresh.exec(migration.sql)
    expect(kept.prepare('PRAGMA user_version').get().user_version).toBe(version)
    expect(schemaOf(kept)).toEqual(schemaOf(fresh))
    kept.close()
    expect(new Set(RECORDS.map(({ kind }) => kind))).toEqual(new Set(KINDS))
  })

  test('opens as a store, with its conversation still on and its erased record still gone', async () => {
    const dsh = await start({
      prepare: ({ dataDir }) => cpSync(fixture(version), dataDir, { recursive: true }),
    })
    await expectEverything(dsh)
    await dsh.add({ id: 'gone', kind: 'memory', card: 'mo', text: 'Back again' })
    expect(await dsh.records('erased')).toContainEqual({ id: 'gone', kind: 'erased' })

    const request = await dsh.say(await dsh.open(null, { sessionId: CONVERSATION }), '钟楼还在吗？')
    expect(request.system).toContain('Hums while thinking.')
    expect(request.fresh).toContain('晚舟的猫叫板凳 🐈')
    expect(request.fresh).toContain('旧钟楼只在雨天响。')
    expect(request.fresh).toContain('Boxes everywhere.')

    const { fresh } = await dsh.say(await dsh.open('mo'), 'New story: we move house, with boxes everywhere')
    expect(fresh).toContain('晚舟的猫叫板凳 🐈')
    expect(fresh).not.toMatch(/Boxes everywhere|Xiamen today/)
  })

  test('imports as an archive', async () => {
    const dsh = await start()
    expect(await importFile(dsh, exported())).toMatchObject({ cards: ['mo'], skipped: [] })
    await expectEverything(dsh)
    expect(await filesOf(dsh, 'mo')).toEqual(FILES)
  })
})
