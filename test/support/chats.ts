import { base64Of, CLOCKMAKER, folderOf, pngWith, sampleFile, sampleFolder, zipOf } from '../unit/formats/support.ts'

// All samples are invented. What must not be imported says LEFTOUT.
export const chatFile = (path) => sampleFile(`../chats/${path}`)
export const chatFolder = (path) => sampleFolder(`../chats/${path}`)

/** A chat in DeepSeek's current layout, whose texts take turns a minute apart. */
export const deepSeekChat = (id, texts, { title = id, day = '2026-06-01' } = {}) => ({
  id,
  title,
  current_message_id: texts.length,
  messages: texts.map((content, i) => ({
    id: i + 1,
    parent_id: i || null,
    role: i % 2 ? 'ASSISTANT' : 'USER',
    status: 'FINISHED',
    inserted_at: new Date(Date.parse(`${day}T02:00:00Z`) + i * 60_000).toISOString(),
    fragments: [{ type: i % 2 ? 'RESPONSE' : 'REQUEST', content }],
  })),
})

export const deepSeekZip = (chats, folder = new Map()) =>
  zipOf(
    new Map([...folder, ...folderOf(Object.fromEntries(chats.map((chat) => [`chat_sessions/${chat.id}.json`, chat])))]),
  )

export const jsonLines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

export const tavernRow = (name, minute, mes) => ({
  name,
  is_user: name === '阿远',
  send_date: `2024-01-05T10:${minute}:00.000Z`,
  mes,
})

export const cardPng = (card) => pngWith(['tEXt', 'chara\0', base64Of(card)])

export const linkedCard = (description = '在山脚下修钟。') => ({
  ...CLOCKMAKER,
  create_date: '2023-6-1 @10h 0m 0s 0ms',
  data: { ...CLOCKMAKER.data, description, extensions: { world: '山城' } },
})

/** SillyTavern's backup: two cards, a linked and a lone lorebook, a log with a branch, another log, and a group. */
export function tavernBackup(more = {}) {
  const log = chatFile('sillytavern/雨夜.jsonl').toString()
  const world = (content) => ({ entries: { 0: { uid: 0, key: ['钟楼'], content } } })
  return folderOf({
    'settings.json': { LEFTOUT: true },
    'secrets.json': { api_key_deepseek: 'LEFTOUT' },
    'backups/chat_青禾_20240105.jsonl': jsonLines(tavernRow('阿远', 10, 'LEFTOUT')),
    'characters/青禾.png': cardPng(linkedCard()),
    'characters/老周.png': cardPng({ name: '老周', description: '摆渡人。', first_mes: '过河吗？' }),
    'worlds/山城.json': world('钟楼去年重修过。'),
    'worlds/海港.json': world('海港的钟楼是白色的。'),
    'chats/青禾/雨夜.jsonl': log,
    'chats/青禾/B.jsonl':
      jsonLines({ chat_metadata: { main_chat: '雨夜' } }) +
      log.split('\n').slice(1, 3).join('\n') +
      `\n${jsonLines(tavernRow('青禾', 11, '这块表我修不了。'))}`,
    'chats/青禾/校园.jsonl': jsonLines(tavernRow('阿远', 20, '同桌，借块橡皮。'), tavernRow('青禾', 21, '自己拿。')),
    'groups/17.json': { id: '17', name: '渡口', members: ['青禾.png', '老周.png'], chats: ['2024-1-5@18h'] },
    'group chats/2024-1-5@18h.jsonl': jsonLines(tavernRow('阿远', 30, '都上船吧。'), tavernRow('老周', 31, '坐稳了。')),
    ...more,
  })
}
