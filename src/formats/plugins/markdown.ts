// The plugins read their files line by line, so these do too: a Markdown parser would see other entries than they did.
import type { Loose } from '../loose.ts'

export interface Line {
  text: string
  isFenced: boolean
}

export interface Section {
  /** 0 for the text above the first heading. */
  level: number
  heading: string
  lines: Line[]
}

export const BULLET = /^(?:[-*+•]\s+|\d{1,3}(?:[.)]\s+|、))/
export const RULE = /^(?:-{3,}|\*{3,}|_{3,})\s*$/

export const stripComments = (text: string): string => text.replace(/<!--(?:(?!<!--)[\s\S])*?-->/g, '')

/** A fence that never closes is taken as text, so that it cannot swallow the rest of the file. */
export function linesOf(text: string): Line[] {
  const lines = text.split('\n').map((text) => ({ text, isFenced: false }))
  let open: { at: number; fence: string } | undefined
  for (const [at, { text }] of lines.entries()) {
    const [, fence, rest = ''] = /^\s*(`{3,}|~{3,})(.*)/.exec(text) ?? []
    if (!fence || rest.includes('`')) continue
    if (!open) open = { at, fence }
    else if (fence.startsWith(open.fence) && !rest.trim()) {
      for (const line of lines.slice(open.at, at + 1)) line.isFenced = true
      open = undefined
    }
  }
  return lines
}

export const joinLines = (lines: Line[]): string =>
  lines
    .map((line) => line.text)
    .join('\n')
    .trim()

/** Splits at headings down to level `deepest`. */
export function sectionsOf(text: string, deepest = 6): Section[] {
  let section: Section = { level: 0, heading: '', lines: [] }
  const sections = [section]
  for (const line of linesOf(text)) {
    const [, hashes = '', heading = ''] = /^(#{1,6})\s(.*)/.exec(line.text) ?? []
    if (hashes && hashes.length <= deepest && !line.isFenced) {
      section = { level: hashes.length, heading: heading.trim(), lines: [] }
      sections.push(section)
    } else section.lines.push(line)
  }
  return sections
}

/** Splits a text at a pair of comments such as `<!-- name:begin -->`; `inside` is undefined without them. */
export function marked(text: string, name: string): { inside?: string; outside: string } {
  const begin = new RegExp(`<!--\\s*${name}:begin\\s*-->`).exec(text)
  if (!begin) return { outside: text }
  const rest = text.slice(begin.index + begin[0].length)
  const end = new RegExp(`<!--\\s*${name}:end\\s*-->`).exec(rest)?.index ?? rest.length
  return { inside: rest.slice(0, end), outside: `${text.slice(0, begin.index)}\n${rest.slice(end)}` }
}

/** The `- ` lines that the user wrote, without the examples in fences and comments. */
export const handNotesIn = (text: string): string[] =>
  linesOf(stripComments(text))
    .map((line) => (line.isFenced ? '' : line.text.trim()))
    .filter((line) => /^[-*]\s/.test(line) && /[\p{L}\p{N}]/u.test(line))
    .map((line) => line.slice(2).trim())

/** The name in a self-introduction, for sources that have no field for it. */
export function nameIn(text: string): string | undefined {
  const [, zh, en] =
    /(?:[我你](?:的名字)?叫做?|[我你]的名字是|(?:名字|姓名)[：:]) ?[「“"*]{0,3}([\p{L}\p{N}·]{1,12})(?![\p{L}\p{N}])|(?:[Mm]y|[Yy]our) name is (\p{Lu}[\p{L}-]{0,30})/u.exec(
      text,
    ) ?? []
  return zh ?? en
}

/** JSON, or the same without its quotes. */
function fieldValue(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    const unquote = (word: string): string => word.trim().replace(/^(['"])(.*)\1$/, '$2')
    return /^\[[^\]]*\]$/.test(text) ? text.slice(1, -1).split(/[,，]/).map(unquote) : unquote(text)
  }
}

/** It only looks like YAML: a value may hold `: ` or ` #` without quotes, which a YAML parser would refuse or cut. */
export function frontMatter(lines: string[]): Loose {
  const fields = new Map<string, unknown>()
  let list: unknown[] = []
  for (const line of lines) {
    const [, key, value = ''] = /^(\w+)\s*:(.*)/.exec(line) ?? []
    // Editors such as Obsidian rewrite a list with one item to a line.
    if (line.trimStart().startsWith('- ')) list.push(fieldValue(line.trim().slice(2)))
    if (!key) continue
    list = []
    fields.set(key, value.trim() ? fieldValue(value.trim()) : list)
  }
  return Object.fromEntries(fields)
}
