import { deflateSync } from 'node:zlib'
import { unzipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { translator } from '../../../src/core/language.ts'
import { characterName } from '../../../src/core/prompt/macros.ts'
import { weightSentence } from '../../../src/core/prompt/weights.ts'
import { create, edit } from '../../../src/core/records/edit.ts'
import { sha256 } from '../../../src/formats/bytes.ts'
import { writeCard } from '../../../src/formats/cards/write-card.ts'
import {
  base64Of,
  CLOCKMAKER,
  context,
  folderOf,
  GIF,
  idsOf,
  OTHER_PICTURE,
  PICTURE,
  pngWith,
  read,
  readSample,
  recordsOf,
  refusalOf,
  textsOf,
  zipOf,
} from './support.ts'

function contentsOf(bundle) {
  const [card] = recordsOf(bundle, 'card')
  const of = (kind) => recordsOf(bundle, kind).filter((record) => record.card === card.id)
  return {
    card,
    entries: of('entry'),
    weights: of('weight'),
    lore: of('library'),
    stickers: of('sticker'),
    pictures: bundle.pictures,
    files: bundle.files,
  }
}
const exported = (contents, format = 'v3') => JSON.parse(writeCard(contents, format, context).toString())
const withData = (fields) => ({ ...CLOCKMAKER, data: { ...CLOCKMAKER.data, ...fields } })
const inPng = pngWith(['tEXt', 'ccv3\0', base64Of(CLOCKMAKER)])

describe('import', () => {
  test('fields become entries, the picture the avatar, emotions stickers and lore library records', () => {
    const bundle = read(
      pngWith(['tEXt', 'CCV3\0', base64Of(CLOCKMAKER)], ['tEXt', 'chara\0', base64Of({ name: 'old' })]),
    )
    const { card, entries, lore, stickers } = contentsOf(bundle)
    expect(card).toMatchObject({
      name: '青禾',
      nickname: '',
      picture: sha256(PICTURE),
      greetings: ['又是你。'],
      loreBudget: 500,
    })
    expect(entries.map((entry) => entry.title)).toEqual([
      'Description',
      'Personality',
      'Example dialogue',
      'Further instructions',
      "Character's note",
    ])
    expect(stickers).toMatchObject([{ name: '笑', picture: sha256(OTHER_PICTURE) }])
    expect(lore).toMatchObject([
      { keys: ['钟楼'], lore: { order: 9, wakesOthers: true } },
      { title: '天气', lore: { constant: true, position: 'before' } },
    ])
    expect(bundle.skipped.map(({ what }) => what)).toEqual(['shop', 'Scripts in regex_scripts'])
    expect(JSON.stringify(card.original)).not.toMatch(/燕子|修钟|看表|base64/)
    expect([characterName(card), characterName({ ...card, name: '改名' })]).toEqual(['小禾', '改名'])
  })

  test('two cards of one name share nothing, and one card keeps its ids under any file name', () => {
    const first = idsOf(read(CLOCKMAKER))
    expect(idsOf(read(withData({ scenario: '雨夜' }))).filter((id) => first.includes(id))).toEqual([])
    const reordered = { data: Object.fromEntries(Object.entries(CLOCKMAKER.data).reverse()) }
    expect(idsOf(read(reordered, 'other (1).txt'))).toEqual(first)
  })

  const baker = {
    spec: 'chara_card_v2',
    data: { name: '', description: 'a baker', character_book: null, alternate_greetings: 'hi' },
  }
  test.each([
    ['baker.json', baker],
    ['baker (1).png', pngWith(['zTXt', 'chara\0\0', deflateSync(base64Of(baker))])],
    ['baker.png', pngWith(['iTXt', 'chara\0\x01\0en\0\0', deflateSync(base64Of(baker))])],
    ['baker.apng', pngWith(['iTXt', 'chara\0\0\0\0\0', base64Of(baker)])],
  ])('an off-spec card is repaired and says so: %s', (name, file) => {
    const bundle = read(file, name)
    expect(recordsOf(bundle)).toMatchObject([{ name: 'baker', greetings: ['hi'] }, { text: 'a baker' }])
    expect(bundle.skipped.map(({ what }) => what)).toEqual(['name', 'alternate_greetings'])
  })

  test.each([
    { name: 'Bo', description: 'a cook', first_mes: 'hey', spec: 'tavern_ai' },
    { char_name: 'Bo', char_persona: 'a cook', char_greeting: 'hey' },
  ])('flat cards %#', (card) => {
    expect(recordsOf(read(card))).toMatchObject([{ name: 'Bo', greeting: 'hey' }, { text: 'a cook' }])
  })

  test('a CHARX behind a JPEG, whose unused files are kept and exported again', () => {
    const assets = [
      { type: 'icon', name: 'main', uri: 'embeded://a/i.gif' },
      { type: 'background', name: 'bg', uri: 'embedded://a/b.png' },
    ]
    const zip = zipOf(
      folderOf({ 'card.json': withData({ assets }), 'a/i.gif': GIF, 'a/b.png': PICTURE, 'module.risum': 'script' }),
    )
    const bundle = read(Buffer.concat([Buffer.from([0xff, 0xd8, 0xff, 0xe0, 1, 2, 0xff, 0xd9]), zip]))
    const contents = contentsOf(bundle)
    expect(contents.card.picture).toBe(sha256(GIF))
    expect(bundle.skipped.map(({ what }) => what)).toEqual(expect.arrayContaining(['a/b.png', 'module.risum']))
    contents.files.push({ card: contents.card.id, path: 'files/card/mine.txt', content: Buffer.from('private') })
    const paths = Object.keys(unzipSync(writeCard(contents, 'charx', context)))
    expect(paths.sort()).toEqual([
      'a/b.png',
      expect.stringMatching(/^assets\/icon\/images\/\w+\.gif$/),
      'card.json',
      'module.risum',
    ])
    expect(contentsOf(read(writeCard(contents, 'png', context))).card.picture).toBe(sha256(GIF))
  })

  test("a world file names the card that it lacks, and its settings reach a card's export", () => {
    const entry = {
      uid: 1,
      key: ['港'],
      keysecondary: ['夜'],
      selective: true,
      selectiveLogic: 2,
      content: '起雾',
      order: '5',
      disable: false,
      scanDepth: 4,
      caseSensitive: null,
    }
    const bundle = read({ entries: { 1: entry } }, '海港.json')
    const lore = recordsOf(bundle)
    expect(bundle.missingCards).toEqual([{ id: lore[0].card, name: '海港' }])
    const rule = { secondaryKeys: ['夜'], logic: 'none', order: 5, scanDepth: 4 }
    expect(lore).toMatchObject([{ keys: ['港'], text: '起雾', lore: rule }])
    expect(contentsOf(read(exported({ ...contentsOf(read(baker)), lore }))).lore).toMatchObject([{ lore: rule }])
  })

  test.each([
    { data: { name: 'Ada', description: 'A baker', tags: [] } },
    { name: 'Ada', description: 'A baker', avatar: 'none' },
  ])('a card with no spec and few fields is still a card %#', (file) => {
    expect(contentsOf(read(file))).toMatchObject({ card: { name: 'Ada' }, entries: [{ text: 'A baker' }] })
  })

  test('a comment too long for a title is kept, and the first key names the entry', () => {
    const comment = '长'.repeat(2500)
    const lore = recordsOf(read({ entries: { 0: { key: ['港'], content: '起雾', comment } } }))
    expect(lore).toMatchObject([{ title: '港', lore: { original: { comment } } }])
  })

  test.each([
    [PICTURE, /no character card/],
    [GIF, /no character card/],
    [Buffer.concat([GIF, zipOf(folderOf({ 'card.json': CLOCKMAKER })).subarray(0, -30)]), /cut short/],
    [inPng.subarray(0, -40), /cut short/],
    [pngWith(['tEXt', 'chara\0rcc||abc']), /unsupported/],
    [pngWith(['zTXt', 'chara\0\0junk']), /damaged/],
    [{ spec: 'lorebook_v3', data: { entries: [{ keys: ['/(a+)+$/'], content: 'x' }] } }, /\/\(a\+\)\+\$\/.*too slow/],
    [`{"spec":"chara_card_v2","data":{"x":${'['.repeat(9999)}${']'.repeat(9999)}}}`, /nested/],
  ])('refuses bad input %#', (file, message) => {
    expect(refusalOf(() => read(file))).toMatch(message)
  })
})

describe('export', () => {
  const contents = contentsOf(read(inPng))

  test.each(['v3', 'png', 'charx'])('%s comes back as it went', (format) => {
    const again = contentsOf(read(writeCard(contents, format, context)))
    expect(exported(again)).toEqual(exported(contents))
    expect(again.card.picture).toBe(sha256(PICTURE))
  })

  test('unknown fields stay, and private ones go', () => {
    const card = { ...contents.card, userName: '林私密', userAbout: '私密', nickname: '私密' }
    const learned = create({ kind: 'library', card: card.id, text: '私密' }, context.moment)
    const file = exported({ ...contents, card, lore: [...contents.lore, learned] })
    const { assets, ...data } = CLOCKMAKER.data
    expect(file).toMatchObject({ studio: { keep: 1 }, data: { ...data, modification_date: context.moment.now / 1000 } })
    expect(file.data.assets).toEqual(expect.arrayContaining(assets))
    expect(JSON.stringify(file)).not.toMatch(/私密|private/)
  })

  test('edits are laid over the original, and V2 loses its decorators', () => {
    const [tower, weather] = contents.lore
    const { data } = exported(
      {
        ...contents,
        card: edit(contents.card, { name: 'A/B: 青禾?' }, 2e12),
        entries: [
          edit(contents.entries[0], { text: '改行了' }, 2e12),
          { ...contents.entries[1], deleted: contents.card.at },
        ],
        lore: [
          { ...tower, keys: ['塔'] },
          { ...weather, title: '雨', lore: { ...weather.lore, constant: false, disabled: true } },
        ],
      },
      'v2',
    )
    expect(data).toMatchObject({
      name: 'A/B: 青禾?',
      description: '改行了',
      personality: '',
      extensions: { depth_prompt: { prompt: '' } },
    })
    expect(data.character_book.entries).toMatchObject([
      { keys: ['塔'], content: '钟楼住着燕子。', odd: 'kept' },
      { comment: '雨', constant: false, enabled: false },
    ])
  })

  test('free entries and weights are folded in, and come back unless another app edited them', () => {
    const ours = contentsOf(readSample('persona-memory/newest/store.json'))
    const file = exported(ours)
    expect(file.data.description).toContain('## 口癖\n想不起来时')
    expect(file.data.personality).toContain(weightSentence(ours.weights[0], translator('en')))

    const again = contentsOf(read(writeCard(ours, 'png', context)))
    expect(again.card.title).toBe(ours.card.title)
    expect(again.entries).toMatchObject(ours.entries.map(({ title, text }) => ({ title, text })))
    expect(again.weights).toMatchObject(ours.weights.map(({ key, title, value }) => ({ key, title, value })))

    const edited = read({ ...file, data: { ...file.data, description: '别处改的' } })
    expect(textsOf(edited, 'entry')).toEqual(['别处改的', file.data.personality])
    expect(edited.skipped).toHaveLength(1)
  })
})
