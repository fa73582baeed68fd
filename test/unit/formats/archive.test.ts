import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { edit } from '../../../src/core/records/edit.ts'
import { writeArchive } from '../../../src/formats/archive.ts'
import { parseJson } from '../../../src/formats/json.ts'
import { folderOf, read, readFiles, readSample, recordsOf, refusalOf, zipOf } from './support.ts'

const archive = (records, more = {}) => ({ format: 'keepsake', version: 1, records, ...more })
const card = { id: 'c', kind: 'card', name: '岚' }

describe('our archive', () => {
  const source = readSample('persona-memory/newest/store.json')
  const records = recordsOf(source).map((record) =>
    record.text ? edit(record, { text: '改过\n"了"', later: [1] }, 2e12) : record,
  )
  const files = [
    { card: records[0].id, path: 'files/图/a.bin', bytes: Buffer.from([0, 255]) },
    { card: records[0].id, path: 'notes.md', bytes: Buffer.alloc(0) },
  ]
  const text = [...writeArchive({ records, pictures: source.pictures, files, scope: {} })].join('')

  test.each([
    ['as written', text],
    ['pretty, with a BOM and CRLF', `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`],
    ['zipped', zipOf(folderOf({ 'a/备份.txt': text }))],
  ])('gives back stamps, versions, unknown fields, pictures and files: %s', (_, file) => {
    expect(read(file)).toEqual({ ...source, format: 'keepsake', drafts: records, files, conversations: [], scope: {} })
  })

  test('a file too large for one string comes back whole', () => {
    const bytes = Buffer.alloc(49 * 2 ** 20, 'abcdefg')
    const written = [...writeArchive({ records: [], files: [{ card: 'c', path: 'files/a', bytes }] })].join('')
    expect(bytes.equals(read(written).files[0].bytes)).toBe(true)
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
    [archive([], { version: 2 }), /newer version/],
    [archive([], { files: [{ card: 'c', path: 'files/../../x', base64: '' }] }), /outside/],
    [archive([], { files: [{ card: 'c', path: 'keepsake.db', base64: '' }] }), /damaged/],
    [archive([], { pictures: { abc: 'AAAA' } }), /damaged/],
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

test('JSON parsed in pieces equals JSON parsed whole', async () => {
  const sameInPieces = fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), fc.nat(2), (value, indent) => {
    const text = JSON.stringify([value, { 'a,":\\': value }], null, indent)
    expect(parseJson(Buffer.from(`\ufeff${text}\r\n`), 'x', 1)).toEqual(JSON.parse(text))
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
    const latin = zipOf(folderOf({ 'XXXX/2026-05-01.md': '起雾了' })).toString('latin1')
    expect(read(Buffer.from(latin.replaceAll('XXXX', '\xc8\xd5\xbc\xc7'), 'latin1')).drafts[1]).toMatchObject({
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
    const files = { 'p/store.json': [{ text: '新', stability: 1 }], 'p/store.json.tmp-1': '{', 'p/old.json': '{}' }
    expect(readFiles(files).drafts).toMatchObject([{ text: '新' }])
  })
})
