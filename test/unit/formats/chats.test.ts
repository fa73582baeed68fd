import { zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { LIMITS } from '../../../src/core/limits.ts'
import { Refusal } from '../../../src/core/refusal.ts'
import { readUpload } from '../../../src/formats/upload.ts'
import {
  cardPng,
  chatFile,
  chatFolder,
  deepSeekChat,
  deepSeekZip,
  jsonLines,
  linkedCard,
  tavernBackup,
  tavernRow,
} from '../../support/chats.ts'
import { CLOCKMAKER, context, folderOf, PICTURE, spool, textsOf, upload, zipOf } from './support.ts'

const saidIn = (chat) => chat.pages.flatMap((read) => read())
const transcript = ({ chats }) =>
  chats.flatMap((chat) => [
    `# ${chat.title}`,
    ...saidIn(chat).map(({ at, speaker, text }) => `${at?.slice(0, 19)} ${speaker}: ${text}`),
  ])
const whole = ({ chats }) => chats.map(({ pages, ...chat }) => ({ ...chat, said: saidIn({ pages }) }))
const textsIn = ({ chats }) => chats.flatMap(saidIn).map(({ text }) => text)
const keysIn = ({ chats }) => chats.flatMap(({ keys }) => keys)

const DEEPSEEK = [
  '# 猫不爱喝水',
  '2026-03-08T13:00:00 user: 我家的猫叫年糕，三岁了，最近不爱喝水',
  '2026-03-08T13:00:00 assistant: 给年糕换个流动的饮水机试试。\n\n水碗离猫砂远一点。',
  '2026-03-09T01:30:00 user: 换了饮水机，它喝了！',
  '2026-03-09T01:30:04 assistant: 太好了。',
  '# 泉州三日行程',
  '2026-05-01T02:00:00 user: 我六月要去泉州看外婆，帮我排三天行程',
  '2026-05-01T02:00:09 assistant: 第一天去开元寺，第二天陪外婆，第三天看海。',
]
const SAMPLES = {
  deepseek: DEEPSEEK,
  'deepseek-older': DEEPSEEK,
  chatgpt: [
    '# Sourdough in winter',
    '2026-01-01T10:00:00 user: My starter, Gerald, stopped rising.',
    '2026-01-01T10:00:00 assistant: Keep Gerald warmer, as they do in Tromsø.',
    '2026-01-01T10:01:00 user: On the fridge, then?',
    '2026-01-01T10:01:04 assistant: Yes.',
  ],
  claude: [
    '# Cello practice',
    '2026-02-01T09:00:00 user: I took up the cello at forty.',
    '2026-02-01T09:01:00 assistant: Start with open strings.',
    '# A limerick',
    '2024-07-01T10:00:00 user: A limerick about otters, please.',
    '2024-07-01T10:00:00 assistant: Here it is.',
  ],
  sillytavern: [
    '# 雨夜',
    '2023-06-19T06:20:00 assistant: 进来避避雨吧。',
    '2023-06-19T06:21:05 user: 我的怀表停了。',
    '2023-06-19T06:22:37 assistant: *她接过怀表。*\n发条断了。',
    '2023-06-19T06:24:00 user: 这是我爷爷留下的。',
    '2023-06-19T06:25:00 assistant: 旁白: 雨停了。',
  ],
  risuai: [
    '# 灯塔',
    '2026-01-01T10:00:00 user: 我提着灯爬上塔顶。',
    '2026-01-01T10:00:05 assistant: 守塔人回过头。',
    '2026-01-01T10:00:05 user: 今晚有船吗？',
  ],
}

const sortedKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value
const reprinted = (print) => (text, path) =>
  path.endsWith('l') ? text.replace(/.+/g, (line) => print(JSON.parse(line), 0)) : print(JSON.parse(text), 4)
const SAVED_AS = {
  'by Windows': (text) => `\ufeff${text.replaceAll('\n', '\r\n').replaceAll('\\n', '\\r\\n')}`,
  'between blank lines': (text) => `\n\n${text}\n \n`,
  'without a last line end': (text) => text.trimEnd(),
  'on one line': reprinted((json) => JSON.stringify(json)),
  'with sorted keys': reprinted((json, indent) => JSON.stringify(json, sortedKeys, indent)),
  'in ASCII': (text) => text.replace(/[^ -~\n]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
}

describe.each(Object.entries(SAMPLES))('%s', (sample, expected) => {
  const folder = chatFolder(sample)

  test('gives the chosen branch, with its dates and nothing else', async () => {
    const bundle = await upload(zipOf(folder))
    expect(bundle.format).toBe(sample.replace('-older', ''))
    expect(transcript(bundle)).toEqual(expected)
    expect(bundle.chats.every(({ story }) => Boolean(story) === /tavern|risu/.test(sample))).toBe(true)
  })

  test.each(Object.entries(SAVED_AS))('reads the same when saved %s, in a zip or out of it', async (_, save) => {
    const original = whole(await upload(zipOf(folder)))
    const saved = [...folder].map(([path, bytes]) => [path, Buffer.from(save(bytes.toString(), path))])
    const packed = saved.map(([path, bytes]) => [`下载\\导出 (1)\\${path.replaceAll('/', '\\')}`, bytes])
    expect(whole(await upload(zipOf([...packed, ['__MACOSX/._conversations.json', Buffer.from([0])]])))).toEqual(
      original,
    )
    const loose = saved.filter(([path]) => !/user|manifest|index/.test(path))
    const alone = await Promise.all(loose.map(([path, bytes]) => upload(bytes, path.replace(/\.\w+$/, ' (2).txt'))))
    expect(alone.flatMap(whole)).toEqual(expect.arrayContaining(original))
  })
})

test("DeepSeek's two layouts name the same messages", async () => {
  expect(whole(await upload(zipOf(chatFolder('deepseek'))))).toEqual(
    whole(await upload(chatFile('deepseek-older/conversations.json'))),
  )
})

test("DeepSeek's chosen branch need not be the last, and what it filtered or never finished stays out", async () => {
  const chat = deepSeekChat('c', ['一', '二', '被拦下的问题', '被拦下', '三', '说到一半', '没选的分支'])
  chat.messages[3].status = 'CONTENT_FILTER'
  chat.messages[5].status = 'INCOMPLETE'
  expect(textsIn(await upload({ ...chat, current_message_id: 6 }))).toEqual(['一', '二', '三'])
  expect(textsIn(await upload({ ...chat, current_message_id: 99 })).at(-1)).toBe('没选的分支')
  chat.messages[0].parent_id = 2
  expect(textsIn(await upload({ ...chat, current_message_id: 2 }))).toEqual(['一', '二'])
})

test('an export in parts, or in zips within a folder, is one source', async () => {
  const [first, second] = JSON.parse(chatFile('claude/conversations.json').toString())
  const parts = { 'conversations-000.json': [first], 'conversations-001.json': [second, first], 'chat.html': 'LEFTOUT' }
  expect(transcript(await upload(zipOf(folderOf(parts))))).toEqual(SAMPLES.claude)
  const folder = zipSync({ 'export/conversations-000.zip': zipOf(folderOf(parts)) }, { level: 0 })
  expect(transcript(await upload(folder))).toEqual(SAMPLES.claude)
})

test("RisuAI's file of all chats gives a copied chat only what it adds", async () => {
  const { data } = JSON.parse(chatFile('risuai/灯塔.json').toString())
  const copy = { name: '灯塔 Copy', message: [...data.message, { role: 'char', data: '没有船。' }] }
  const { chats } = await upload({ type: 'risuAllChats', ver: 2, data: [data, copy] })
  expect(chats.map(({ keys }) => keys.length)).toEqual([3, 1])
  expect(chats[1]).toMatchObject({ story: chats[0].story, after: chats[0].keys.at(-1) })
})

describe('a SillyTavern log', () => {
  const rows = ['好', '嗯', '好', '走吧'].map((text, i) => tavernRow(i % 2 ? '青禾' : '阿远', 10, text))

  test('keeps its keys through a rename, a deletion, growth and another time zone', async () => {
    const before = keysIn(await upload(jsonLines(...rows), 'a.jsonl'))
    expect(new Set(before).size).toBe(4)
    const after = keysIn(await upload(jsonLines(...rows.toSpliced(1, 1), tavernRow('阿远', 12, '到了')), 'b.jsonl'))
    expect(after.slice(0, 3)).toEqual(before.toSpliced(1, 1))
    const log = chatFile('sillytavern/雨夜.jsonl')
    const abroad = { ...context, moment: { now: 0, zone: 'Europe/Oslo' } }
    expect(keysIn(await readUpload(log, 'x', abroad, spool()))).toEqual(keysIn(await upload(log)))
  })

  test("goes to a card with its character's name, and loses only a line that is torn", async () => {
    const torn = Buffer.from(
      `{"user_na\n${jsonLines(...rows, { ...rows[1], mes: { message: '来自 Chub' } })}{"mes":"断`,
    ).subarray(0, -1)
    const bundle = await upload(torn, 'log.jsonl')
    expect(textsIn(bundle)).toEqual(['好', '嗯', '好', '走吧', '来自 Chub'])
    expect(bundle.missingCards.map(({ name }) => name)).toEqual(['青禾'])
    expect(bundle.skipped.map(({ what }) => what)).toEqual(['log.jsonl:1', 'log.jsonl:7'])
  })
})

describe("SillyTavern's backup", () => {
  test.each(['', 'SillyTavern/data/default-user/'])(
    'under "%s" gives cards, lore and each card\'s chats',
    async (root) => {
      const files = tavernBackup({ 'characters/photo.png': PICTURE })
      const bundle = await upload(zipOf([...files].map(([path, bytes]) => [root + path, bytes])))
      const names = new Map([...bundle.drafts, ...bundle.missingCards].map(({ id, name }) => [id, name]))
      const owned = (items, words) => items.map((item) => `${names.get(item.card)}: ${words(item)}`).sort()
      expect(owned(bundle.chats, (chat) => `${chat.title} ${saidIn(chat).at(-1).text} ${chat.keys.length}`)).toEqual([
        '渡口: 2024-1-5@18h 老周: 坐稳了。 2',
        '青禾: B 这块表我修不了。 1',
        '青禾: 校园 自己拿。 2',
        '青禾: 雨夜 旁白: 雨停了。 5',
      ])
      const lore = bundle.drafts.filter(({ kind }) => kind === 'library')
      expect(owned(lore, ({ text }) => text)).toEqual(['海港: 海港的钟楼是白色的。', '青禾: 钟楼去年重修过。'])
      expect(textsOf(bundle, 'entry')).toContain('摆渡人。')
      expect(bundle.skipped.map(({ what }) => what)).toContain('characters/photo.png')
      expect(JSON.stringify([bundle, whole(bundle)])).not.toContain('LEFTOUT')
    },
  )

  test('keeps the ids of a card that was edited since', async () => {
    const ids = async (more) => (await upload(zipOf(tavernBackup(more)))).drafts.map(({ id }) => id)
    expect(await ids({ 'characters/青禾.png': cardPng(linkedCard('搬到了河边。')) })).toEqual(await ids({}))
  })
})

test.each([
  ['user.json', chatFolder('deepseek')],
  ['user.json', chatFolder('deepseek-older')],
  ['users.json', new Map([['renamed.json', chatFile('claude/conversations.json')]])],
  ['secrets.json', tavernBackup()],
  ['settings.json', tavernBackup()],
])('no byte of %s in a zip is read', async (account, folder) => {
  // Far from both ends, which are read to find out what the upload is.
  const padding = Buffer.alloc(1 << 17)
  const secret = Buffer.from('{"mapping":"the account"}')
  const others = [...folder].filter(([path]) => path !== account)
  const files = Object.fromEntries([['a.dat', padding], [account, secret], ['b.dat', padding], ...others])
  const zip = Buffer.from(zipSync(files, { level: 0 }))
  const at = zip.indexOf(secret)
  const reads = []
  const watched = { length: zip.length, subarray: (from, to) => reads.push([from, to]) && zip.subarray(from, to) }
  expect((await readUpload(watched, 'x.zip', context, spool())).chats.length).toBeGreaterThan(0)
  expect(reads.filter(([from, to]) => from < at + secret.length && to > at)).toEqual([])
})

test('a turn that asked not to be kept stays out, with its reply, its title and later echoes', async () => {
  const texts = [
    '我和阿澜分手了，这件事别记',
    '好，抱抱你。',
    '晚饭吃什么',
    '吃面吧。阿澜的事别想了。',
    '我辞职了',
    '啊？',
    '忘掉我刚才说的',
    '好',
  ]
  const bundle = await upload(deepSeekChat('c', texts, { title: '和阿澜分手' }))
  expect(textsIn(bundle)).toEqual(['晚饭吃什么', '吃面吧。[not kept]'])
  expect(bundle.chats[0]).toMatchObject({ title: '晚饭吃什么', takenBack: [expect.any(String)] })
  expect(bundle.skipped).toMatchObject([{ what: '6 of the messages' }])
})

describe('refusals', () => {
  const older = chatFile('deepseek-older/conversations.json')
  test.each([
    ['is cut short', older.subarray(0, 2000)],
    ['is cut short', deepSeekZip([deepSeekChat('c', ['早'])]).subarray(0, -30)],
    ['is damaged', zipOf(folderOf({ 'conversations.json': `[{"mapping":}${' '.repeat(3e6)}]` }))],
    ['is damaged', older.toString().replace('"1": {', '"1" {')],
    ['is not UTF-8', Buffer.from(older.toString(), 'utf16le')],
    [
      'is not UTF-8',
      Buffer.concat([Buffer.from('{"is_user":true,"mes":"'), Buffer.from([0xd4, 0xe7]), Buffer.from('"}\n')]),
    ],
    ['holds no chats', zipOf(folderOf({ 'conversations.json': [], 'user.json': {} }))],
    ['holds no chats', [{ uuid: 'blank', chat_messages: [] }]],
  ])('a file that %s says so', (words, file) => expect(upload(file)).rejects.toThrow(words))

  test('an export past the limit is refused unread', async () => {
    const huge = {
      length: LIMITS.unpackedSize + 1,
      subarray: (from, to) => (from === 0 && to <= 1 << 16 ? older : expect.unreachable()),
    }
    await expect(readUpload(huge, 'big.json', context, spool())).rejects.toThrow(
      'big.json is over the limit of 1024 MB',
    )
  })

  test("a card with a chat's keys in it is still a card", async () => {
    const { spec, ...card } = { ...CLOCKMAKER, mapping: {}, character_name: 'x', message: [] }
    expect((await upload(card)).format).toBe('character-card')
  })
})

test.each([
  'deepseek-older/conversations.json',
  'chatgpt/conversations.json',
  'claude/conversations.json',
  'risuai/灯塔.json',
])('a value of the wrong type anywhere in %s is passed over or refused', async (path) => {
  const json = JSON.parse(chatFile(path).toString())
  const wrong = [null, 1e300, '__proto__', [[]], { toString: 1 }]
  for (let place = 1, count = 2; place < count; place++) {
    count = 0
    const broken = JSON.stringify(json, (_, value) => (count++ === place ? wrong[place % wrong.length] : value))
    const outcome = await upload(broken).catch((error) => error)
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(Refusal)
    else for (const text of textsIn(outcome)) expect(text).toMatch(/\S/)
  }
})
