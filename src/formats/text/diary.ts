// Dated Markdown, as Obsidian, Logseq, a blog or a person keeps it: a file for each day, or a heading for each.
import { derivedId } from '../../core/ids.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { Collector } from '../collector.ts'
import { asText, asTexts, type Loose } from '../loose.ts'
import { BULLET, frontMatter, joinLines, type Line, linesOf } from '../plugins/markdown.ts'
import { dayIn } from './days.ts'

export interface Page {
  /** Absent for text that stands under no date. */
  day?: string
  title: string
  text: string
  tags: string[]
}

const DIARY = /日记|日志|diary|journal|daily/i

/** The day that a line opens: a heading that begins with it, or a line that is little else. */
function dayOpenedBy({ text, isFenced }: Line): { day: string; title: string } | undefined {
  const [, hashes, words = ''] = /^(#{1,6} )?\s*(.{6,200})$/.exec(text.replaceAll('**', '').trimEnd()) ?? []
  const found = !isFenced && !BULLET.test(words) && dayIn(words)
  if (!found || (found.before && !DIARY.test(found.before))) return undefined
  // Room for the weather, but not for a sentence.
  return hashes || found.after.length <= 4 ? { day: found.day, title: found.after } : undefined
}

function split(text: string): { fields: Loose; lines: Line[] } {
  const all = text.replaceAll('\xa0', ' ').trim().split('\n')
  const end = all[0]?.trim() === '---' ? all.findIndex((line, at) => at > 0 && line.trim() === '---') : -1
  return { fields: frontMatter(all.slice(1, Math.max(0, end))), lines: linesOf(all.slice(end + 1).join('\n')) }
}

/** The day in a path such as `2024-03-05 Title.md` or `2024/03/05.md`. An export's date after its name is none. */
function dayOfPath(path: string): { day: string; title: string } | undefined {
  const parts = path
    .replace(/\.[a-z]+$/i, '')
    .replace(/ ?[(（]\d+[)）]$/, '')
    .split('/')
  const [year, month, name = ''] = [parts.at(-3), parts.at(-2), parts.at(-1)]
  const joined = (...some: (string | undefined)[]): string => some.map((part) => part?.replace(/[年月]$/, '')).join('-')
  const found =
    dayIn(name) ?? dayIn(joined(month, name)) ?? dayIn(joined(year, month, name)) ?? dayIn(joined(year, name))
  return found && (!found.before || DIARY.test(path)) ? { day: found.day, title: found.after } : undefined
}

/** Empty unless the file's name, its front matter or its headings date it. */
export function pagesIn(path: string, text: string): Page[] {
  const { fields, lines } = split(text)
  const tags = asTexts(fields.tags)
  const named = dayOfPath(path)
  const day = dayIn(asText(fields.date))?.day ?? named?.day ?? dayIn(asText(fields.created))?.day
  const openings = lines.flatMap((line, at) => {
    const opened = dayOpenedBy(line)
    return opened ? { ...opened, at } : []
  })
  const [first] = openings
  // In a day's own file, another day's date is only something that it tells of.
  if (day && !(first?.at === 0 && openings.some((opening) => opening.day !== day))) {
    const start = lines.findIndex((line) => line.text.trim())
    const opened = first?.at === start && first.day === day ? first.title : undefined
    const heading = opened ?? /^# +(.{1,200})$/.exec(lines[start]?.text ?? '')?.[1]?.trim()
    const title = asText(fields.title) || heading || named?.title || ''
    const repeatsTitle = heading === '' || heading === title
    return [{ day, title, tags, text: joinLines(lines.slice(repeatsTitle ? start + 1 : 0)) }]
  }
  const preface = joinLines(lines.slice(0, first?.at).filter((line) => !line.text.startsWith('#')))
  // One date amid other text, such as a birthday in a list, makes no diary.
  if (!first || (preface && openings.length === 1)) return []
  const pages = openings.map(({ day, title, at }, index) => {
    // A rule, or the heading of the next month, belongs to no day.
    const body = lines.slice(at + 1, openings[index + 1]?.at)
    const end = body.findLastIndex((line) => !/^(?:#+ .*|[-*_ ]*)$/.test(line.text))
    return { day, title, tags, text: joinLines(body.slice(0, end + 1)) }
  })
  return preface ? [{ title: '', tags, text: preface }, ...pages] : pages
}

/** `files` holds every path, those with no pages too, so that the preview can name them. */
export function readDiary(files: Map<string, Page[]>, name: string, context: FormatContext): Bundle {
  const out = new Collector('diary', context)
  const card = derivedId('diary')
  out.bundle.missingCards.push({ id: card, name })
  const seen = new Set<string>()
  for (const [path, pages] of files) {
    if (pages.length === 0) out.skip(path, 'noDate')
    for (const { day, title, text, tags } of pages) {
      if (!day) out.skip(`${path}: ${text.slice(0, 30)}`, 'noDate')
      else if (!text && !title) out.skip(`${path}: ${day}`, 'empty')
      else if (!seen.has(day + title + text))
        out.addTo(card, [day, text || title], { kind: 'diary', at: out.instant(day), day, title, text, tags })
      seen.add(day + title + text)
    }
  }
  return out.bundle
}
