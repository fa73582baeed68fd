import { derivedId } from '../../core/ids.ts'
import { CHAPTERS } from '../../core/records/kinds.ts'
import { chapterLabels } from '../../core/records/labels.ts'
import type { Chapter, Memory } from '../../core/records/schema.ts'
import { type Collector, type Folder, pathsIn, textIn } from '../collector.ts'
import { asDay, asInstant, asObject, asText } from '../loose.ts'
import { baseName, titleOf } from '../paths.ts'
import { BULLET, joinLines, type Line, nameIn, RULE, sectionsOf, stripComments } from './markdown.ts'

const NUMERALS = '一二三四五六七八'
const CHAPTER_NUMBER = /^第?([一二三四五六七八])章? *[｜|丨│、.．·:：\-—]/
/** For the older layout, where a file's name is all that tells its chapter. */
const CHAPTER_WORDS = [
  /我是谁|身份|自我/,
  /说话|语气|口癖/,
  /对方|[你他她]是谁/,
  /走到今天|来路|经历/,
  /约定|承诺/,
  /难忘|时刻/,
  /相处/,
  /一起做|作品/,
]
const TYPES: Partial<Record<Chapter, Memory['type']>> = { promises: 'promise', moments: 'moment' }
const GUIDE = /^[\s>*_（(-]*这一章讲什么/
const PLACEHOLDER = /^(?:[（(].*[）)]|[^\p{L}\p{N}]*)$|待写|待补|待整理|占位|还没写|暂无|^todo/isu
const SHORTEST_DIARY = 40

/** Folders and files that the plugin itself passes over. */
export const NOT_DATA = /(?:^|\/)(?:\.[^/]*|_?备份|backup|bak|旧|旧版|历史|归档|图片|素材|附件)\/|\.bak-/i

const namedChapter = (heading: string): Chapter | undefined =>
  CHAPTERS[CHAPTER_WORDS.findIndex((words) => words.test(heading))]

export const hasChapters = (text: string): boolean =>
  sectionsOf(text, 2).some(({ heading }) => CHAPTER_NUMBER.test(heading) && namedChapter(heading))

interface Passage {
  chapter: Chapter
  topic: string
  lines: Line[]
}

function passagesIn(path: string, text: string): Passage[] {
  const isCard = hasChapters(text) || titleOf(path).includes('记忆卡')
  const usual = namedChapter(titleOf(path)) ?? 'you'
  let chapter = usual
  return sectionsOf(text).map(({ level, heading, lines }) => {
    const numeral = isCard && CHAPTER_NUMBER.exec(heading)?.[1]
    const named = level > 2 ? undefined : numeral ? CHAPTERS[NUMERALS.indexOf(numeral)] : namedChapter(heading)
    if (level <= 2) chapter = named ?? usual
    const topic = named || level < 2 ? (isCard ? '' : titleOf(path)) : heading.replace(/^[\d.]+\s*/, '')
    return { chapter, topic, lines: lines.filter(({ text }) => !GUIDE.test(text) && !RULE.test(text)) }
  })
}

/** Each list item with what is indented under it, and each paragraph. A bold label alone says nothing. */
function blocksIn(lines: Line[]): string[] {
  const blocks: Line[][] = []
  let isOpen = false
  for (const line of lines) {
    const { text, isFenced } = line
    if (!isFenced && (!text.trim() || /^\*\*[^*]+(?:[：:]\*\*|\*\*[：:])\s*$/.test(text))) isOpen = false
    else if (!isFenced && BULLET.test(text)) isOpen = blocks.push([{ text: text.replace(BULLET, ''), isFenced }]) > 0
    else if (blocks.length > 0 && (isOpen || /^\s/.test(text))) blocks.at(-1)?.push(line)
    else isOpen = blocks.push([line]) > 0
  }
  return blocks
    .map(joinLines)
    .filter((text) => /[\p{L}\p{N}]/u.test(text) && !/^[（(](?:空|无|暂无|待.)[）)]$/.test(text))
}

const DAY_BULLET = /^[-*] +\*\*(\d\d?)-(\d\d?)(?!\d)([^*]*)\*\* *[：:]? */

/** Pairs of day and text, from one day's file or from the older single file with a heading for each month. */
function diaryIn(out: Collector, path: string, text: string): [string, string][] {
  const fileDay = asDay(baseName(path))
  if (fileDay) {
    const body = text.trim().replace(/^(?:【[\d-]+】|#+ +[\d-]+ *(?:\n|$))\s*/, '')
    return [[fileDay, body.replace(DAY_BULLET, '')]]
  }
  const pages: [string, string[]][] = []
  let year = /\d{4}/.exec(baseName(path))?.[0]
  for (const { heading, lines } of sectionsOf(text)) {
    year = /^\d{4}/.exec(heading)?.[0] ?? year
    let day = asDay(heading)
    if (day) pages.push([day, []])
    for (const { text: line } of lines.filter(({ text }) => !RULE.test(text))) {
      const [head, month, date, label = ''] = DAY_BULLET.exec(line) ?? []
      if (head) {
        day = asDay(`${year}-${month}-${date}`)
        const title = label.replace(/(?:周|星期).|[：:]/g, '').trim()
        if (day) pages.push([day, [(title && `${title}：`) + line.slice(head.length)]])
      } else if (day) pages.at(-1)?.[1].push(line)
      if (!day && line.trim()) out.skip(`${path}: ${line.slice(0, 30)}`, 'noDate')
    }
  }
  return pages.map(([day, lines]) => [day, lines.join('\n').trim()])
}

function messagesIn(path: string, text: string): { at?: string; speaker: string; text: string }[] {
  const parts = text.replace(/^─+ *之后 *─+ *$/gm, '').split(/^\[(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) (USER|ASSISTANT)\]/m)
  const thread = `xingxi-${titleOf(path)}`
  return Array.from({ length: (parts.length - 1) / 3 }, (_, order) => {
    const [time, speaker = '', said] = parts.slice(3 * order + 1, 3 * order + 4)
    const at = asInstant(`${time?.replace(' ', 'T')}+08:00`, 'UTC')
    return { at, speaker: speaker.toLowerCase(), text: asText(said), thread, order }
  }).filter((message) => message.text)
}

function readChapters(out: Collector, passages: Passage[], card: string, at?: string): void {
  // Who the character is and how it talks must be in every prompt, so these two chapters also make the card.
  const entries = (['self', 'voice'] as const).map((key) => {
    const parts = passages.filter(({ chapter }) => chapter === key).map(({ lines }) => joinLines(lines))
    return { key, title: chapterLabels(out.t)[key], text: parts.join('\n\n') }
  })
  out.entries(card, at, entries)
  for (const { chapter, topic, lines } of passages) {
    for (const text of blocksIn(lines)) {
      out.addTo(card, [chapter, text], {
        kind: 'memory',
        at: out.instant(asDay(text.replace(/^\*+/, ''))) ?? at,
        text,
        chapter,
        type: TYPES[chapter],
        tags: topic ? [topic] : [],
        // Picked by hand, and nothing faded there.
        importance: 4,
        by: 'model',
      })
    }
  }
}

/** Returns the card's id, unless the folder holds nothing. */
function readSession(out: Collector, folder: Folder, fallbackName: string): string | undefined {
  const dataIn = (pattern: RegExp): string[] => pathsIn(folder, pattern).filter((path) => !NOT_DATA.test(path))
  const passages: Passage[][] = []
  const days = new Map<string, Set<string>>()
  for (const path of dataIn(/^(?!原始对话\/|README\.md|AGENTS\.md).+\.md$/i)) {
    const text = stripComments(textIn(folder, path))
    const hasDays = /^[-*] +\*\*\d\d-\d\d|^#+ +\d{4}-\d\d-\d\d/m.test(text) && !hasChapters(text)
    const isDiary = asDay(baseName(path)) || (hasDays && (/日记|diary/i.test(path) || /^## +\d{4}-\d\d *$/m.test(text)))
    if (!isDiary) passages.push(passagesIn(path, text))
    for (const [day, page] of isDiary ? diaryIn(out, path, text) : []) {
      if (page.length < SHORTEST_DIARY && PLACEHOLDER.test(page)) out.skip(path, 'placeholder')
      else days.set(day, (days.get(day) ?? new Set<string>()).add(page))
    }
  }
  const diary = [...days]
    .map(([day, pages]) => ({ day, text: [...pages].join('\n\n') }))
    .sort((a, b) => (a.day < b.day ? -1 : 1))
  const messages = dataIn(/^原始对话\/.+\.(?:txt|md)$/).flatMap((path) => {
    const said = messagesIn(path, textIn(folder, path))
    if (said.length === 0) out.skip(path, 'empty')
    return said
  })
  const written = passages.flat().filter(({ lines }) => blocksIn(lines).length > 0)

  // A folder has no id. The character's name and the oldest line stay the same while it grows.
  const [said, page] = [messages[0], diary[0]]
  const oldestPage = page && page.day + page.text.split('\n', 1)[0]
  const origin = said ? said.at + said.text : (oldestPage ?? blocksIn(written[0]?.lines ?? [])[0])
  if (!origin) return undefined
  const name = nameIn(joinLines(written.flatMap(({ chapter, lines }) => (chapter === 'self' ? lines : []))))
  const at = [said?.at, out.instant(page?.day)].filter(Boolean).sort()[0]
  const card = out.add({ kind: 'card', id: derivedId('xingxi', name ?? '', origin), at, name: name ?? fallbackName })

  readChapters(out, written, card, at)
  for (const { day, text } of diary) {
    out.addTo(card, ['diary', day], { kind: 'diary', at: out.instant(day), day, text, by: 'model' })
  }
  for (const message of messages) {
    out.addTo(card, [message.at ?? '', message.speaker, message.text], { kind: 'message', ...message })
  }
  return card
}

/** Each of `sessions`, keyed by its folder's path, becomes a card. `whole` is all that was picked, for config.json. */
export function readXingxi(out: Collector, sessions: Map<string, Folder>, whole: Folder, name: string): void {
  const [configPath = ''] = pathsIn(whole, /(?:^|\/)config\.json$/).sort((a, b) => a.length - b.length)
  const config = out.objectIn(whole, configPath)
  const bound = new Map(Object.entries(asObject(config.绑定)).map(([id, path]) => [id, asText(path).normalize('NFC')]))
  const boundTo = Map.groupBy(bound.keys(), (id) => baseName(bound.get(id) ?? ''))
  for (const [root, folder] of sessions) {
    const folderName = baseName(root) || titleOf(name)
    const isSession = /(?:^|\/)会话\/[^/]+\/$/.test(root) || /^session-[\da-f-]+$/.test(folderName)
    const card = readSession(out, folder, asText(config.中心) || (isSession ? '星汐' : folderName))
    const ids = boundTo.get(folderName) ?? []
    if (isSession && !bound.has(folderName)) ids.push(folderName)
    for (const id of ids) if (card) out.bundle.conversations.push({ id, card })
    boundTo.delete(folderName)
  }
  for (const folder of boundTo.keys()) if (folder) out.skip(folder, 'elsewhere')
}
