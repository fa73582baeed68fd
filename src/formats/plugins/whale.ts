import { derivedId } from '../../core/ids.ts'
import type { Draft } from '../../core/records/schema.ts'
import { iso } from '../../core/time.ts'
import { type Collector, type Folder, pathsIn, textIn } from '../collector.ts'
import { asDay, asFlag, asImportance, asInstant, asNumber, asTexts, lookUp } from '../loose.ts'
import { baseName, titleOf } from '../paths.ts'
import { handNotesIn, joinLines, linesOf, marked, nameIn, RULE, sectionsOf, stripComments } from './markdown.ts'

const TYPES: Record<string, Partial<Draft<'memory'>>> = {
  soul: { chapter: 'self' },
  user: { chapter: 'you' },
  fact: { chapter: 'you' },
  project: { chapter: 'works' },
  lesson: { chapter: 'together', type: 'lesson' },
  topic: { chapter: 'story' },
  rules: { chapter: 'together', type: 'preference' },
  promise: { chapter: 'promises', type: 'promise' },
  event: { chapter: 'moments', type: 'moment' },
}
/** For an entry that names no type. */
const FILE_TYPES = { context: 'rules', promises: 'promise', lessons: 'lesson', topics: 'topic', projects: 'project' }
const ENTRY_FILES = /^memory\/(?:long\/(?!index\.md).+|persona\/(?:user|context))\.md$/
const DIARY_FILES = /^memory\/diary\/(?:.+\/)?\d{4}-\d\d?-\d\d?[^/]*\.md$/

interface Entry {
  key: string
  path: string
  fields: Record<string, string | undefined>
  body: string
}

/** Sections headed by an id such as `mem-20261210-001`, with `- key: value` lines and then a body. */
function entriesIn(folder: Folder, path: string, prefix: string): Entry[] {
  const id = new RegExp(`^${prefix}-\\d{8}-\\w+`)
  return sectionsOf(stripComments(textIn(folder, path)), 2).flatMap(({ heading, lines }) => {
    const [key] = id.exec(heading) ?? []
    if (!key) return []
    let at = lines.findIndex((line) => line.text.trim())
    const fields = new Map<string, string>()
    for (; lines[at]; at++) {
      const [, field, value = ''] = /^\s*[-*]\s*\**([a-z_]+)\**\s*[:：](.*)/i.exec(lines[at]?.text ?? '') ?? []
      if (!field) break
      fields.set(field.toLowerCase(), value.trim())
    }
    const body = joinLines(lines.slice(at).filter((line) => line.isFenced || !RULE.test(line.text)))
    return { key, path, fields: Object.fromEntries(fields), body: body || heading.slice(key.length).trim() }
  })
}

/** The cells of a table's rows, header included. */
const tableRows = (text: string): string[][] =>
  linesOf(text)
    .filter(({ text, isFenced }) => !isFenced && /^\s*\|/.test(text) && !/^[\s|:-]*$/.test(text))
    .map(({ text }) => text.split('|').slice(1))
    .map((cells) => cells.map((cell) => cell.trim()))

const dayInKey = (key: string): string => key.replace(/^\w+-(\d{4})(\d\d)(\d\d).*/, '$1-$2-$3')

function readPersona(out: Collector, folder: Folder, core: string, outside: string, card: string, at?: string): void {
  // Quotes are the template's advice on how to fill a section in.
  const sections = sectionsOf(stripComments(outside), 2).map(({ heading, lines }) => ({
    key: `#${heading}`,
    title: heading.replace(/^[一二三四五六七八九十]+、/, ''),
    text: joinLines(lines.filter(({ text, isFenced }) => !isFenced && !RULE.test(text) && !text.startsWith('>'))),
  }))
  const looks = tableRows(stripComments(textIn(folder, 'memory/persona/appearance.md')))
    .slice(1)
    .filter(([, look]) => look)
    .map(([part, ...look]) => `${part}：${look.filter(Boolean).join('，')}`)
  out.entries(card, at, [
    { key: 'core', title: out.t('核心人格', 'Core persona'), text: core },
    ...sections,
    { key: 'looks', title: out.t('外观', 'Appearance'), text: looks.join('\n') },
  ])
}

function readMemories(out: Collector, folder: Folder, entries: Entry[], card: string): void {
  // Ids can repeat across files, so an entry is known by both.
  const keyOf = ({ key, path }: Entry): string[] => [key, baseName(path)]
  const byKey = Map.groupBy(entries, (entry) => entry.key)
  const keysIn = (text = ''): string[] => text.match(/mem-\d{8}-\w+/g) ?? []
  const tombstoned = new Set(
    tableRows(textIn(folder, 'memory/tombstones.md')).flatMap(([, keys, place = '']) =>
      keysIn(keys).flatMap((key) => {
        const named = byKey.get(key) ?? []
        const placed = named.filter((entry) => place.includes(baseName(entry.path)))
        return placed.length > 0 ? placed : named
      }),
    ),
  )
  for (const entry of entries) {
    const { key, path, fields, body } = entry
    if (!body || /^[（(]已删除[）)]$/.test(body)) {
      out.skip(key, body ? 'deleted' : 'empty')
      continue
    }
    const at = out.instant(fields.created) ?? out.instant(dayInKey(key))
    const isLive = /^(?:$|["'`]?active\b)/i.test(fields.status ?? '') && !tombstoned.has(entry)
    const replaced = keysIn(fields.supersedes).flatMap((old) => (old === key ? [] : (byKey.get(old)?.[0] ?? [])))
    out.addTo(card, keyOf(entry), {
      ...(lookUp(TYPES, fields.type) ?? lookUp(TYPES, lookUp(FILE_TYPES, titleOf(path)))),
      kind: 'memory',
      at,
      text: body,
      tags: asTexts([fields.domain, fields.sub]).filter((tag) => tag !== 'misc' && tag !== 'null'),
      cue: fields.goal,
      importance: asImportance(fields.salience),
      confidence: asNumber(fields.confidence, 0, 1),
      supersedes: replaced.map((old) => derivedId(card, ...keyOf(old))),
      by: 'model',
      deleted: isLive ? undefined : (out.instant(fields.updated) ?? at ?? iso(0)),
    })
  }
}

/** A list's items. One runs on over further lines until `isComplete` says that it has ended, or `start` begins another. */
function itemsIn(text: string, start: RegExp, isComplete: (line: string) => boolean): string[] {
  const items: string[][] = []
  let open: string[] | undefined
  for (const { text: line, isFenced } of linesOf(stripComments(text))) {
    if (!isFenced && (start.test(line) || (!open && /^[-*] /.test(line)))) {
      open = [line.slice(2)]
      items.push(open)
    } else if (!isFenced && /^#{1,6} /.test(line)) open = undefined
    else open?.push(line)
    if (isComplete(line)) open = undefined
  }
  return items.map((lines) => lines.join('\n').trim()).filter((item) => !/^(?:\[.\] )?\[?YYYY-MM-DD/.test(item))
}

function readDesk(out: Collector, folder: Folder, card: string): void {
  const add = (type: 'inbox' | 'task' | 'idea', key: string, text: string, at?: string, done?: boolean): void => {
    if (text) out.addTo(card, [type, key, text], { kind: 'note', at, type, text, done, by: 'model' })
  }
  const signature = /—— ?来源[：:][^—\n]*$/
  const isSigned = (line: string): boolean => signature.test(line)
  for (const item of itemsIn(textIn(folder, 'memory/inbox.md'), /^[-*] \[(?:\d{4}|YYYY)-/, isSigned)) {
    const [head = '', day = ''] = /^\[([\d-]+)[^\]\n]{0,20}\]\s*(?:\([^)\n]*\)\s*)?(?:\[[a-z]+\])?/.exec(item) ?? []
    add('inbox', day, item.slice(head.length).replace(signature, '').trim(), out.instant(day))
  }
  for (const path of pathsIn(folder, /^tasks\/(?!README)[^/]+\.md$/)) {
    for (const item of itemsIn(textIn(folder, path), /^[-*] \[.\]/, (line) => !line.trim())) {
      const [head, box, time = ''] =
        /^\[(.)\]\s*(?:(\d{4}-\d\d-\d\d(?: \d\d?:\d\d)?)\s*(?:\([^)\n]*\))?)?/.exec(item) ?? []
      if (head) add('task', time, item.slice(head.length).trim(), asInstant(time, 'UTC'), box !== ' ')
    }
  }
  for (const { key, fields, body } of entriesIn(folder, 'memory/inspiration.md', 'insp')) {
    add('idea', key, body, out.instant(dayInKey(key)), asFlag(fields.used))
  }
  for (const [path, bytes] of folder) {
    const [, name] = /^inbox_files\/([^.].*)$/.exec(path) ?? []
    if (name) out.bundle.files.push({ card, path: `files/${name}`, content: bytes })
  }
}

export function readWhale(out: Collector, picked: Folder): void {
  // People also pick the memory folder itself.
  const isWorkspace = pathsIn(picked, /^memory\//).length > 0
  const folder: Folder = isWorkspace ? picked : new Map([...picked].map(([path, bytes]) => [`memory/${path}`, bytes]))

  const { inside = '', outside } = marked(textIn(folder, 'memory/persona/core.md'), 'inject')
  const core = stripComments(inside)
    .replace(/^#{1,3} .*\n?/gm, '')
    .trim()
  const entries = pathsIn(folder, ENTRY_FILES).flatMap((path) => entriesIn(folder, path, 'mem'))
  const diary = pathsIn(folder, DIARY_FILES).map((path) => ({
    key: titleOf(path),
    day: asDay(baseName(path)),
    text: stripComments(textIn(folder, path))
      .trim()
      .replace(/^# +[\d-]+ *(?:\n|$)/, '')
      .trim(),
  }))

  // A workspace has no id. Its name and its oldest line stay the same while it grows.
  const name = nameIn(core) ?? nameIn(stripComments(outside))
  const first = diary.find((page) => page.text)
  const [oldest] = entries.toSorted((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
  const origin = first ? first.key + first.text.split('\n', 1)[0] : oldest ? oldest.key + oldest.body : core
  const card = derivedId('whale', name ?? core.split('\n', 1)[0] ?? '', origin)
  const at = out.instant([first?.day, oldest && dayInKey(oldest.key)].filter(Boolean).sort()[0])
  const title = name ?? out.t('小鲸鱼', 'Whale')
  if (core) out.add({ kind: 'card', id: card, at, name: title })
  else out.bundle.missingCards.push({ id: card, name: title })

  readPersona(out, folder, core, outside, card, at)
  readMemories(out, folder, entries, card)
  for (const { key, day, text } of diary) {
    if (text && day) out.addTo(card, ['diary', key], { kind: 'diary', at: out.instant(day), day, text, by: 'model' })
    else out.skip(key, text ? 'badDate' : 'empty')
  }
  out.handNotes(card, handNotesIn(textIn(folder, 'memory/diary/notes.md')))
  readDesk(out, folder, card)
}
