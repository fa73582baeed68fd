// A list of facts as people and other assistants write one: bullets, numbers, a table, or just a line for each.
import { derivedId } from '../../core/ids.ts'
import { LIMITS } from '../../core/limits.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { Collector } from '../collector.ts'
import { asDay } from '../loose.ts'
import { linesOf, RULE, stripComments } from '../plugins/markdown.ts'

interface Row {
  role: 'label' | 'item' | 'plain'
  text: string
  /** A label holds for the deeper rows that follow. Headings are below zero, and other rows count their indent. */
  depth: number
}

const MARK =
  /^(?:[-*+–—](?: |(?=\p{sc=Han}))|[•·●○▪◦①-⑳]|\d{1,4}(?:[.．](?!\d)|[)）、])|[(（]\d{1,4}[)）]) *(?:\[[ x]\] +)?/u
/** ChatGPT writes `[2025-03-01]. `, and Claude asks for `[date or unknown] - `. */
const STAMP = /^[[【]([12]\d{3}[^\]】]{0,20}|unknown[^\]]{0,9}|no date|[^\]】]{0,4}未知.{0,4}?)[\]】] *[-–—.:：]? */i
const NOT_PROSE = /[^\P{Cc}\t]|^\s*<[!?a-z]|(?:\{|\);)$|^\s*"[^"]*"\s*:|^#!/iu
/** A row of a spreadsheet or a log. */
const COLUMNS = /\S[,;]\S.*[,;]\S|\S\t+\S/
/** A sentence says whom it is about, while a fragment such as "peanuts" needs the label above it. */
const STANDS_ALONE =
  /^(?:用户|[我你您他她]|(?:the )?user\b|(?:i|my|you|your|he|she|they)\b)|[。.!！]$|^[^：:]{1,20}[：:]/i
const LIST_TITLE = /记[忆得住]|关于|了解|memor|remember|about|facts|context/i
const LONGEST = { label: 30, plain: 500 }

function rowsOf(lines: string[]): Row[] {
  const rows: Row[] = []
  for (const line of lines) {
    const [bare, depth] = [line.trim(), line.replaceAll('\t', '    ').search(/\S/)]
    const last = rows.at(-1)
    // The row above a table's rule is its head.
    if (/^\|[-:| ]+$/.test(bare)) rows.pop()
    if (!/[\p{L}\p{N}]/u.test(bare) || RULE.test(bare)) continue
    const [hashes = ''] = /^#{1,6}(?= )/.exec(bare) ?? []
    const isCells = bare.startsWith('|')
    const cells = isCells ? bare.split('|').flatMap((cell) => (/^\d*$/.test(cell.trim()) ? [] : cell.trim())) : [bare]
    const unmarked = cells
      .join(/\p{sc=Han}/u.test(bare) ? '：' : ': ')
      .slice(hashes.length)
      .trim()
      .replace(MARK, '')
    const text = unmarked.replaceAll('**', '').trim()
    const isItem = isCells || MARK.test(bare) || STAMP.test(bare)
    if (hashes) rows.push({ role: 'label', text, depth: hashes.length - 8 })
    else if (isItem) rows.push({ role: 'item', text, depth })
    else if (last?.role === 'item' && depth > last.depth) last.text += `\n${text}`
    else if (/[：:]$/.test(text) || /^(?:\*\*[^*]+\*\*|【[^】]+】)$/.test(bare))
      rows.push({ role: 'label', text, depth: -1 })
    else rows.push({ role: 'plain', text, depth })
  }
  // An item that only introduces those under it.
  for (const [at, row] of rows.entries()) {
    const isParent = row.role === 'item' && (rows[at + 1]?.depth ?? 0) > row.depth
    if (isParent && row.text.length <= LONGEST.label && !/[：:]./.test(row.text) && !/^.{5,}[。.]$/.test(row.text))
      row.role = 'label'
  }
  return rows
}

/** Undefined for a text that is no list. */
export function readFacts(text: string, name: string, context: FormatContext): Bundle | undefined {
  const lines = linesOf(stripComments(text).replaceAll('\xa0', ' '))
  if (lines.some((line) => line.text.length > LIMITS.line || NOT_PROSE.test(line.text))) return undefined
  // Asked for all that it remembers, an assistant often puts the list in a code block and talks around it.
  const rows = rowsOf(lines.filter((line) => !/^\s*(?:```|~~~)/.test(line.text)).map((line) => line.text))
  const fenced = new Set(lines.flatMap((line) => (line.isFenced ? line.text.trim() : [])))
  const { item = [], plain = [] } = Object.groupBy(rows, ({ role }) => role)
  const isBare = plain.length > Math.max(2, item.length) || item.length === 0
  const isFact = (row: Row): boolean => row.role === 'item' || (fenced.size > 0 ? fenced.has(row.text) : isBare)
  if (isBare && (plain.length < 2 || plain.some((row) => row.text.length > LONGEST.plain))) return undefined
  if (isBare && plain.every((row) => COLUMNS.test(row.text))) return undefined

  const out = new Collector('facts', context)
  const card = derivedId('facts')
  out.bundle.missingCards.push({ id: card, name })
  const seen = new Set<string>()
  let labels: Row[] = []
  for (const row of rows) {
    labels = labels.filter(({ depth }) => depth < row.depth)
    if (row.role === 'label') labels.push(row)
    else if (!isFact(row)) out.list(row.text, out.t('不像是列表里的一条', 'It does not look like part of the list'))
    if (row.role === 'label' || !isFact(row)) continue
    const tags = labels
      .map((label) => label.text.replace(/^[一二三四五六七八九十]+、|^【|[】：:]+$/g, ''))
      .filter((label) => label.length <= LONGEST.label && !LIST_TITLE.test(label))
    const [stamp = '', day] = STAMP.exec(row.text) ?? []
    const said = row.text.slice(stamp.length)
    const colon = /\p{sc=Han}/u.test(tags + said) ? '：' : ': '
    const fact = STANDS_ALONE.test(said) ? said : [...tags, said].join(colon)
    if (!said || seen.has(fact)) continue
    seen.add(fact)
    // Somebody chose to keep these, and nothing faded where they were.
    out.addTo(card, [fact], { kind: 'memory', at: out.instant(asDay(day)), text: fact, tags, importance: 4 })
  }
  return seen.size > 0 ? out.bundle : undefined
}
