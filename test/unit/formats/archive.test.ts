import * as fc from 'fast-check'
import { unzipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { edit } from '../../../src/core/records/edit.ts'
import { readArchive, spoolBase64 } from '../../../src/formats/archive.ts'
import { paced } from '../../../src/formats/bytes.ts'
import { streamJson } from '../../../src/formats/json.ts'
import { writeArchive, writeZip } from '../../../src/formats/write-archive.ts'
import { folderOf, read, readFiles, readSample, recordsOf, refusalOf, spool, upload, zipOf } from './support.ts'

const archive = (records, more = {}) => ({ format: 'keepsake', version: 1, records, ...more })
const card = { id: 'c', kind: 'card', name: '岚' }

function inChunks(file, size) {
  const bytes = Buffer.from(file)
  return paced(
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size)),
  )
}

async function streamed(file) {
  const into = spool()
  return readArchive(await streamJson(inChunks(file, 100), 'file', spoolBase64(into)), 'file', into.contents)
}

describe('our archive', () => {
  const source = readSample('persona-memory/newest/store.json')
  const records = recordsOf(source).map((record) =>
    record.text ? edit(record, { text: '改过\n"了"', later: [1] }, 2e12) : record,
  )
  const files = [
    { card: records[0].id, path: 'files/图/a.bin', content: Buffer.from([0, 255]) },
    { card: records[0].id, path: 'notes.md', content: Buffer.alloc(0) },
  ]
  const text = [...writeArchive({ records, pictures: source.pictures, files, scope: {} })].join('')

  test.each([
    ['as written', text],
    ['pretty, with a BOM and CRLF', `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`],
    ['zipped', zipOf(folderOf({ 'a/备份.txt': text }))],
  ])('gives back stamps, versions, unknown fields, pictures and files: %s', (_, file) => {
    expect(read(file)).toEqual({ ...source, format: 'keepsake', drafts: records, files, conversations: [], scope: {} })
  })

  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value
  const inPieces = (key, value) => (key === 'base64' ? [value, ''] : value)
  test.each([
    ['as written', text],
    ['with its keys in another order', JSON.stringify(JSON.parse(text), reversed)],
    ['with a BOM, tabs and pieces', `\ufeff${JSON.stringify(JSON.parse(text), inPieces, '\t')}`],
  ])('is the same when read as a stream: %s', async (_, file) => {
    expect(await streamed(file)).toEqual(read(text))
  })

  test.each([
    [text.slice(0, -9), /cut short/],
    [`${text}]`, /damaged/],
    [Buffer.from(text.replace('notes', 'é'), 'latin1'), /not UTF-8/],
  ])('as a stream, refuses bad input %#', (file, message) => expect(streamed(file)).rejects.toThrow(message))

  test('comes back from its zip, also when that is packed again in a folder, and misses what is missing', async () => {
    const zip = await new Response(writeZip({ records, pictures: source.pictures, files, scope: {} })).bytes()
    expect(await upload(zip)).toEqual(read(text))
    const unpacked = Object.entries(unzipSync(zip))
    expect(await upload(zipOf(unpacked.map(([path, bytes]) => [`备份/${path}`, bytes])))).toEqual(read(text))
    await expect(upload(zipOf(unpacked.slice(0, -1)))).rejects.toThrow(/lacks files\/.*notes.md/)
    await expect(upload(unpacked[0][1])).rejects.toThrow(/import the whole zip/)
    zip[Buffer.from(zip).indexOf('IHDR')]++
    await expect(upload(zip)).rejects.toThrow(/damaged \(pictures/)
  })

  test('a file too large for one string comes back whole', async () => {
    const content = Buffer.alloc(49 * 2 ** 20, 'abcdefg')
    const written = Buffer.concat([...writeArchive({ records: [], files: [{ card: 'c', path: 'files/a', content }] })])
    expect(content.equals((await upload(written)).files[0].content)).toBe(true)
  })

  test('one kind of one card names the card that it lacks', () => {
    const scope = { card: records[0].id, kind: 'entry' }
    const bundle = read([...writeArchive({ records: [records[1]], scope, cardName: '阿岚' })].join(''))
    expect(bundle).toMatchObject({ scope, missingCards: [{ id: scope.card, name: '阿岚' }] })
  })

  test('a hand-written one needs only a few fields', () => {
    const said = (id) => ({ id, kind: 'message', card: 'c', text: id, speaker: 'Lin', thread: 't' })
    const bundle = read(archive([card, said('z'), said('a')]))
    expect(recordsOf(bundle)).toMatchObject([card, { id: 'z', order: 1 }, { id: 'a', order: 2 }])
    expect(bundle.scope).toBeUndefined()
  })

  test.each([
    [archive([card, card]), /Record 2 \(c\).*repeated/],
    [archive([{ kind: 'memory', card: 'c', text: 'x' }]), /Record 1.*id is missing/],
    [archive([{ id: 'm', kind: 'memory', card: 'c', txet: 'x' }]), /Record 1 \(m\).*text is missing/],
    [archive([{ id: 'c', kind: 'erased' }]), /kind/],
    [archive([], { version: 3 }), /newer version/],
    [archive([], { files: [{ card: 'c', path: 'files/../../x', base64: '' }] }), /outside/],
    [archive([], { files: [{ card: 'c', path: 'keepsake.db', base64: '' }] }), /damaged/],
    [{ name: 'pkg', description: 'a package', version: '1.0.0' }, /not a format/],
    ['hello', /not a format/],
    ['', /empty/],
    ['{"a" 1}', /damaged/],
    [Buffer.from(`\ufeff${text}`, 'utf16le'), /not UTF-8/],
  ])('refuses bad input %#', (file, message) => {
    expect(refusalOf(() => read(file))).toMatch(message)
  })

  test('is called cut short wherever it is cut', () => {
    const bytes = Buffer.from(text.trim())
    for (let end = 1; end < bytes.length; end += 7)
      expect(refusalOf(() => read(bytes.subarray(0, end)))).toMatch(/cut short/)
  })
})

test('JSON read as a stream equals JSON parsed whole', async () => {
  const sameInPieces = fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(2), async (value, indent) => {
    const text = JSON.stringify([value, { '\ufeffa,":\\': '\n\ufeff\ud83d' }], null, indent)
    expect(await streamJson(inChunks(`\ufeff${text}\r\n`, 7 + indent), 'x', () => {})).toEqual(JSON.parse(text))
  })
  await fc.assert(sameInPieces, { seed: 1, numRuns: 500 })
})

describe('zips', () => {
  const zip = () => zipOf(folderOf({ 'a.json': archive([card], { padding: ' '.repeat(5000) }) }))
  const withField = (offset, value) => {
    const bytes = zip()
    bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02') + offset)
    return bytes
  }

  test.each([
    [zip().subarray(0, -30), /cut short/],
    [withField(24, 2 ** 31), /unpacks past the limit of 1024 MB/],
    [withField(24, 100), /more than the size/],
    [withField(16, 1), /damaged/],
    [withField(8, 0x80001), /password/],
    [zipOf(folderOf({ '../a.json': '{}' })), /outside itself: \.\.\/a.json/],
    [zipOf(folderOf({ 'C:\\a.json': '{}' })), /outside itself/],
    [zipOf(folderOf({ [`${'a/'.repeat(999)}b`]: '{}' })), /100 levels deep/],
    [zipOf(folderOf({ 'README.md': '# hi', 'a.txt': '' })), /not a format/],
  ])('refuses bad input %#', (bytes, message) => {
    expect(refusalOf(() => read(bytes))).toMatch(message)
  })

  test('reads names that Windows wrote in GBK', () => {
    const latin = zipOf(folderOf({ '2026-05-01 XXXX.md': '起雾了' })).toString('latin1')
    expect(read(Buffer.from(latin.replaceAll('XXXX', '\xc8\xd5\xbc\xc7'), 'latin1')).drafts[0]).toMatchObject({
      title: '日记',
      kind: 'diary',
      text: '起雾了',
    })
  })

  test('reads Zip64, which tools write for many files or when streaming', () => {
    const plain = zip()
    const end = plain.length - 22
    const end64 = Buffer.alloc(76)
    end64.write('PK\x06\x06')
    end64.writeUInt32LE(plain.readUInt32LE(end + 12), 40)
    end64.writeUInt32LE(plain.readUInt32LE(end + 16), 48)
    const wide = Buffer.concat([plain.subarray(0, end), end64, plain.fill(0xff, end + 8, end + 20).subarray(end)])
    expect(read(wide).drafts).toEqual([card])
  })

  test('prefers store.json to the files beside it', () => {
    const store = { activeCardId: 'a', memories: [{ text: '新' }] }
    const files = { 'p/store.json': store, 'p/store.json.tmp-1': '{', 'p/old.json': '{}' }
    expect(readFiles(files).drafts).toMatchObject([{ text: '新' }])
  })
})
