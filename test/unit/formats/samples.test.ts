import { describe, expect, test } from 'vitest'
import { clarity, isLasting } from '../../../src/core/memory/fading.ts'
import { readBundle, readFolder } from '../../../src/formats/read.ts'
import { countsOf, SAMPLES } from '../../support/samples.ts'
import {
  context,
  idsOf,
  isFolder,
  read,
  readFiles,
  readSample,
  recordsOf,
  sampleFile,
  sampleFolder,
  zipOf,
} from './support.ts'

const prose = (records) => records.flatMap((record) => Object.values(record)).join('\n')

describe.each(SAMPLES)('$path', (sample) => {
  const bundle = readSample(sample.path)
  const records = recordsOf(bundle)

  test('gives the expected counts', () => {
    // Tombstones leave no record of their own.
    const { tombstoneIds, tombstoneRows, ...counts } = sample.counts
    expect(bundle.format).toBe(sample.plugin)
    expect(countsOf(bundle, records, sample.plugin)).toMatchObject(counts)
    expect([...bundle.pictures.keys()]).toEqual(sample.stickerSha256 ?? [])
    for (const { id, name, ...own } of sample.perCard ?? []) {
      const card = records.find((record) => record.name === name)
      expect(
        countsOf(
          bundle,
          records.filter((record) => record.card === card.id),
          sample.plugin,
        ),
      ).toMatchObject(own)
    }
    if (sample.cardName) expect(bundle.missingCards).toEqual([{ id: records[0].card, name: sample.cardName }])
    if (sample.nickname) expect(records[0].nickname).toBe(sample.nickname)
  })

  test('keeps what must survive, and retires or leaves out the rest', () => {
    const replaced = new Set(records.flatMap((record) => record.supersedes ?? []))
    const files = bundle.files.map((file) => file.content.toString()).join('\n')
    const live = prose(records.filter((record) => !record.deleted && !replaced.has(record.id))) + files
    for (const text of [...sample.mustSurvive, ...(sample.rawMustSurvive ?? [])]) expect(live).toContain(text)
    for (const text of sample.mustNotBeActive ?? []) expect(live).not.toContain(text)
    for (const text of sample.mustNotImport ?? []) expect(prose(records) + files).not.toContain(text)
    expect(replaced.size).toBeGreaterThanOrEqual(Object.keys(sample.supersedes ?? {}).length)
  })

  test('does not depend on when it is read', () => {
    const later = { ...context, moment: { ...context.moment, now: Date.UTC(2031, 5) } }
    const again = isFolder(sample.path)
      ? readFolder(sampleFolder(sample.path), 'folder', later)
      : readBundle(sampleFile(sample.path), 'file.json', later)
    expect(again).toEqual(bundle)
  })

  test('gives the same from a zip as people make it', () => {
    const files = isFolder(sample.path)
      ? sampleFolder(sample.path)
      : new Map([['档案 (1).json', sampleFile(sample.path)]])
    const zip = new Map([
      ['__MACOSX/备份/._x.json', Buffer.from([0, 5])],
      ['备份/.DS_Store', Buffer.from([0])],
    ])
    for (const [path, bytes] of files) {
      const isText = !sample.path.endsWith('.dshpack') && !path.startsWith('inbox_files')
      zip.set(
        `备份\\Café\\${path.replaceAll('/', '\\')}`.normalize('NFD'),
        isText ? Buffer.from(`\ufeff${bytes.toString().replaceAll('\n', '\r\n')}`) : bytes,
      )
    }
    const again = read(zipOf(zip), 'x.bin')
    expect(again.drafts).toEqual(bundle.drafts)
    expect(again.skipped).toEqual(bundle.skipped)
    expect(again.files.map((file) => [file.path, `${file.content}`])).toEqual(
      bundle.files.map((file) => [file.path, `${file.content}`]),
    )
  })
})

test('a memory is as clear as it was in persona-memory, unless it is of those that last here', () => {
  const { memories } = JSON.parse(sampleFile('persona-memory/newest/store.json').toString())
  const ours = recordsOf(readSample('persona-memory/newest/store.json'), 'memory')
  const { now } = context.moment
  for (const { text, pinned, lastReviewedAt, stability } of memories) {
    const memory = ours.find((each) => each.text === text)
    const theirs = pinned ? 1 : Math.exp(-(now - lastReviewedAt) / 86_400_000 / stability)
    const lasts = isLasting(memory)
    expect(clarity(memory, now)).toBeCloseTo(lasts ? 1 : theirs, 12)
    expect(clarity({ ...memory, importance: 1 }, now)).toBeCloseTo(theirs, 12)
  }
})

test('a store and its exports name the same records, and so do a feiyu folder and its pack', () => {
  const store = idsOf(readSample('persona-memory/newest/store.json'))
  for (const { path } of SAMPLES.filter((sample) => sample.path.includes('/exports/'))) {
    expect(store).toEqual(expect.arrayContaining(idsOf(readSample(path))))
  }
  expect(readSample('feiyu/feiyu-diary-2026-12-20.dshpack').drafts).toEqual(readSample('feiyu/feiyu-diary').drafts)
})

test.each([
  ['feiyu/feiyu-diary', 'diary/2027-01.jsonl', '{"id":"d_20270101_01","text":"新年"}'],
  ['whale/workspace', 'memory/diary/2027-01-01.md', '- 新年'],
  ['xingxi/小满的档案', '日记/2027-01-01.md', '新年'],
  ['memory-graph/dsh-memory', 'episodes/2027-01-01.jsonl', '{"user":"新年"}'],
])('%s keeps its ids when it has grown', (path, file, text) => {
  const before = idsOf(readSample(path))
  const after = idsOf(readFiles(sampleFolder(path).set(file, Buffer.from(text))))
  expect(after).toEqual(expect.arrayContaining(before))
  expect(after).toHaveLength(before.length + 1)
})

test('the graph keeps its supersede link and the episodes behind a card', () => {
  const records = recordsOf(readSample('memory-graph/dsh-memory'))
  const find = (start) => records.find((record) => record.text.startsWith(start))
  expect(find('潮汐表改存 SQLite').supersedes).toEqual([find('潮汐表数据先存成 CSV').id])
  expect(find('唐叙希望').sources).toContain(find('时间都用').id)
  expect(find('博客打算').text).toBe('博客打算开评论区\n他随口提了一句想开评论。')
})
