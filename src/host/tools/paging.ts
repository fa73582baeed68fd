import { frame, itemOf, pointerTo } from '../../core/prompt/items.ts'
import type { Rec } from '../../core/records/schema.ts'
import type { Query } from '../../core/search/search.ts'
import { type ArgsOf, type Call, whole } from './tool.ts'

export const PAGING = { offset: whole(0, 10_000_000), limit: whole(1, 1000) }
export const SIZED_PAGING = { ...PAGING, chars: whole(200, 50_000) }
export type Paging = ArgsOf<typeof SIZED_PAGING>

const DEFAULT_CHARS = 4000
const MOST_HITS = 40

/** Whole records, as many as fit, and a last line that says what was left out. */
export function listPage(
  call: Call,
  records: Rec[],
  { offset = 0, limit = records.length, chars = DEFAULT_CHARS }: Paging,
  lineFor = itemOf,
): string {
  const { t } = call
  const lines: string[] = []
  let room = chars
  for (let i = offset; i < Math.min(records.length, offset + limit); i++) {
    const record = records[i] as Rec
    const full = lineFor(record, call)
    const line = full.length > chars ? pointerTo(record, call) : full
    if (line.length > room && lines.length > 0) break
    room -= line.length + 1
    lines.push(line)
    call.shown.push(record)
  }
  if (lines.length === 0) return t('没有找到。', 'Nothing found.')
  const next = offset + lines.length
  const left = records.length - next
  const rest =
    left > 0
      ? t(
          `\n还有 ${left} 条没列出，用 offset=${next} 接着看。`,
          `\n${left} more left out; continue with offset=${next}.`,
        )
      : ''
  return frame(lines.join('\n')) + rest
}

/** A stretch of one long text; here `offset` counts characters. */
export function textPage({ t }: Call, text: string, { offset = 0, chars = DEFAULT_CHARS }: Paging): string {
  let next = offset + chars
  if (!text.slice(offset, next).isWellFormed()) next--
  const left = text.length - next
  const rest =
    left > 0
      ? t(`\n还有 ${left} 字，用 offset=${next} 接着读。`, `\n${left} more characters; continue with offset=${next}.`)
      : ''
  return frame(text.slice(offset, next).toWellFormed()) + rest
}

export function find({ shelf, now, zone }: Call, text: string, kinds: Query['kinds'], accept?: Query['accept']): Rec[] {
  return shelf.search({ text, now, zone, kinds, accept, limit: MOST_HITS }).map((hit) => hit.record)
}
