import { type Language, type Translate, translator } from '../../core/language.ts'
import type { LinkIndex } from '../../core/memory/links.ts'
import { isFor, stateOf } from '../../core/memory/state.ts'
import { chapterLabels, dueLabel, memoryTypeLabels } from '../../core/records/labels.ts'
import { type Card, dayOf, isRecord, type Memory, oldestFirst, type Rec } from '../../core/records/schema.ts'
import { localTime } from '../../core/time.ts'
import type { Uses } from '../base.ts'
import { pace } from '../jobs/pace.ts'
import { entityPage } from './layout.ts'
import { block, headerOf, inline } from './markdown.ts'

interface Needs extends Uses<'store'> {
  links: LinkIndex
  language: Language
  zone: string
}

const frontPage = (card: Card, t: Translate): string =>
  t(
    `# ${inline(card.name)}

这个文件夹是这张人物卡所记得的一切的只读副本，可以随便翻看、搜索，或者放进 git。
它是单向的：念念只往这里写，不会读回。想改记忆或日记，请到面板里改。

- \`diary/\`：日记，每月一页
- \`memories/\`：记忆，每章一页，连同被取代的旧说法
- \`entities/\`：每个人、地方或事物一页，按时间排列
- \`conversations/\`：原话，每天一页

下面这些是你的，念念不会覆盖：

- \`persona.md\`：对角色的补充设定
- \`notes.md\`：手记，你想让角色一直记着的话
- \`files/\`：和角色共享的文件

这两个 .md 文件里，代码块以外的内容会随下一条消息发给模型，不用重启。
`,
    `# ${inline(card.name)}

This folder is a read-only copy of what this card remembers. Read it, search it or put it under git.
It is a one-way view: Keepsake writes here and reads nothing back. To change a memory or the diary, use the panel.

- \`diary/\`: the diary, a page per month
- \`memories/\`: a page per chapter, with what each memory replaced
- \`entities/\`: a page per person, place or thing, with its timeline
- \`conversations/\`: the words that were said, a page per day

These are yours, and Keepsake never overwrites them:

- \`persona.md\`: more about the character
- \`notes.md\`: what you want the character always to have in mind
- \`files/\`: files that you share with the character

What the two .md files hold outside code fences goes to the model with your next message, with no restart.
`,
  )

function memoryItem({ store, links, zone }: Needs, memory: Memory, t: Translate): string {
  const labels = [
    memoryTypeLabels(t)[memory.type],
    stateOf(memory, links) === 'superseded' && t('已过时', 'no longer true'),
    stateOf(memory) === 'unsure' && t('待确认', 'unconfirmed'),
    memory.story && t('剧情里', 'in a role-play'),
    memory.pinned && t('钉住', 'pinned'),
    dueLabel(memory, t),
  ]
  const replaced = memory.supersedes
    .flatMap((id) => store.find('memory', id) ?? [])
    .filter((older) => isFor('user', stateOf(older)) && links.replaces(memory, older))
    .map((older) => `  - ${t('取代了：', 'Replaced: ')}${inline(older.text)}\n`)
  const lead = `${dayOf(memory, zone)} *${labels.filter(Boolean).join(' · ')}*`
  return `- ${lead} ${block(memory.text, '  ')}\n${replaced.join('')}`
}

function itemOf(needs: Needs, record: Rec, t: Translate): string {
  if (record.kind === 'memory') return memoryItem(needs, record, t)
  if (record.kind === 'diary')
    return `## ${`${record.day} ${inline(record.title)}`.trim()}\n\n${block(record.text)}\n\n`
  if (record.kind === 'card') return frontPage(record, t)
  if (record.kind !== 'message') return ''
  const { speaker, at, text } = record
  const who = speaker === 'user' ? t('你', 'You') : speaker === 'assistant' ? t('角色', 'Character') : inline(speaker)
  return `**${`${localTime(Date.parse(at), needs.zone)} ${who}`.trim()}**\n\n> ${block(text, '> ')}\n\n`
}

function titleOf(page: string, first: Rec, t: Translate): string {
  const [folder, name = ''] = page.split('/')
  if (first.kind !== 'memory') return name
  if (folder === 'memories') return chapterLabels(t)[first.chapter]
  return first.entities.find((entity) => entityPage(entity) === page) ?? ''
}

/** A page's bytes and title; nothing if none of its records is left. */
export async function renderPage(
  needs: Needs,
  page: string,
  ids: string[],
): Promise<{ title: string; bytes: Buffer } | undefined> {
  const t = translator(needs.language)
  const items: { record: Rec; bytes: Buffer }[] = []
  for (const id of ids) {
    await pace()
    const record = needs.store.get(id)
    // Encoded one by one, so that a long page never holds the thread.
    if (isRecord(record)) items.push({ record, bytes: Buffer.from(itemOf(needs, record, t)) })
  }
  const [first] = items.sort((a, b) => oldestFirst(a.record, b.record))
  if (!first) return undefined
  const title = titleOf(page, first.record, t)
  const head = Buffer.from(headerOf(page, t) + (title && `# ${inline(title)}\n\n`))
  return { title, bytes: Buffer.concat([head, ...items.map(({ bytes }) => bytes)]) }
}
