import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Refusal } from '../../../src/core/refusal.ts'
import type { Bundle } from '../../../src/formats/bundle.ts'
import { writeCard } from '../../../src/formats/cards/write-card.ts'
import { writeArchive } from '../../../src/formats/write-archive.ts'
import {
  base64Of,
  bytesOf,
  CLOCKMAKER,
  context,
  folderOf,
  idsOf,
  PICTURE,
  pngWith,
  read,
  readFiles,
  recordsOf,
  sampleFile,
  sampleFolder,
  zipOf,
} from './support.ts'

const RUNS = { seed: 7, numRuns: 300 }
const FOLDERS = ['feiyu/feiyu-diary', 'xingxi/小满的档案', 'whale/workspace', 'memory-graph/dsh-memory']
const store = (shape) => JSON.parse(sampleFile(`persona-memory/${shape}/store.json`).toString())
const ours = read(CLOCKMAKER)
const DOCUMENTS = {
  card: CLOCKMAKER,
  world: {
    entries: {
      0: { uid: 0, key: ['/a+b/i'], keysecondary: ['c'], selective: true, content: 'x', order: 1, group: 'g' },
    },
  },
  newest: store('newest'),
  oldest: store('oldest'),
  archive: JSON.parse([...writeArchive({ records: recordsOf(ours), pictures: ours.pictures })].join('')),
}
const FILES = {
  png: pngWith(['tEXt', 'ccv3\0', base64Of(CLOCKMAKER)]),
  charx: zipOf(folderOf({ 'card.json': CLOCKMAKER, 'a.png': PICTURE })),
  pack: sampleFile('feiyu/feiyu-diary-2026-12-20.dshpack'),
  json: bytesOf(CLOCKMAKER),
}

/** Either a refusal, or a bundle of valid records with distinct ids, each with an owner. */
function expectSound(work) {
  let bundle: Bundle
  try {
    bundle = work()
  } catch (error) {
    return expect(error).toBeInstanceOf(Refusal)
  }
  expect(new Set(idsOf(bundle)).size).toBe(bundle.drafts.length)
  if (bundle.format === 'keepsake') return
  const records = recordsOf(bundle)
  const owners = new Set(['', ...[...records, ...bundle.missingCards].map(({ id }) => id)])
  expect(records.filter((record) => !owners.has(record.card))).toEqual([])
  if (bundle.format !== 'character-card') return
  const [entries, weights, lore, stickers] = ['entry', 'weight', 'library', 'sticker'].map((kind) =>
    recordsOf(bundle, kind),
  )
  const file = writeCard({ ...bundle, card: records[0], entries, weights, lore, stickers }, 'v3', context)
  expect(recordsOf(read(file), 'library')).toHaveLength(lore.length)
}

const piece = fc.oneof(
  fc.uint8Array({ maxLength: 4 }),
  fc.constantFrom('\n', '\n## ', '```', '<!--', '---\n', '"', '9999', '- ', '__proto__', '\n', '[').map(bytesOf),
)
const splices = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(12), piece), { minLength: 1, maxLength: 4 })
const spliced = (bytes, changes, keepsLength = false) =>
  changes.reduce((held, [place, length, added]) => {
    const at = place % (held.length + 1)
    return Buffer.concat([held.subarray(0, at), added, held.subarray(at + (keepsLength ? added.length : length))])
  }, bytes)

test.each(Object.keys(FILES))('damaged bytes: %s', async (name) => {
  await fc.assert(
    fc.property(
      splices,
      fc.boolean(),
      (changes, keepsLength) => void expectSound(() => read(spliced(FILES[name], changes, keepsLength))),
    ),
    RUNS,
  )
})

test.each(FOLDERS)('damaged files: %s', async (path) => {
  const clean = [...sampleFolder(path)]
  const damage = fc.array(fc.tuple(fc.nat(clean.length - 1), fc.option(splices)), { maxLength: 4 })
  const holds = (changes) => {
    const folder = new Map(clean)
    for (const [index, change] of changes) {
      const [file, bytes] = clean[index]
      if (change) folder.set(file, Buffer.from(spliced(bytes, change).toString()))
      else folder.delete(file)
    }
    expectSound(() => readFiles(folder))
  }
  await fc.assert(fc.property(damage, holds), RUNS)
})

const placesIn = (value) =>
  typeof value === 'object' && value ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]) : []
const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom('constructor', '', '2026-02-31', 1e300, -1, { toString: 1 }, [[]]),
)

test.each(Object.keys(DOCUMENTS))('values of the wrong type: %s', async (name) => {
  const holds = (changes) => {
    const document = structuredClone(DOCUMENTS[name])
    const places = placesIn(document)
    for (const [place, value] of changes) Reflect.set(...places[place % places.length], value)
    expectSound(() => read(document))
  }
  await fc.assert(fc.property(fc.array(fc.tuple(fc.noBias(fc.nat()), junk), { maxLength: 8 }), holds), RUNS)
})

test.each([' ', '\n', '<!--', '```\n', '- ', '*', '#', '[', '—— 来源：', '\n---', '（'])(
  'a long run of %j ends',
  (run) => {
    const flood = Buffer.from(`${run.repeat(150_000)}x`)
    for (const path of FOLDERS) {
      const files = [...sampleFolder(path)].filter(([file]) => file.endsWith('.md'))
      const flooded = new Map(sampleFolder(path))
      // One file of each folder within is enough to reach every reader.
      for (const [file, bytes] of new Map(
        files.map((file) => [file[0].replace(/\/.*\d.*|long\/.*|entities.*/, ''), file]),
      ).values()) {
        flooded.set(file, Buffer.concat([bytes, flood]))
      }
      expectSound(() => readFiles(flooded))
    }
  },
)
