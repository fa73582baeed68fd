import type { Rec } from '../../records/schema.ts'
import { zoneOffset } from '../../time.ts'
import { type Catalog, dayNumber, namedDay } from '../index/catalog.ts'
import { IMPACT_BITS } from '../index/postings.ts'
import type { Span } from '../query/dates.ts'

function isIn([from, to]: Span, record: Rec, zone: string): boolean {
  const holds = (time: number): boolean => dayNumber(time) >= from && dayNumber(time) < to
  const named = namedDay(record)
  if (named && holds(Date.parse(named))) return true
  const at = Date.parse(record.at)
  return record.kind !== 'diary' && holds(at + zoneOffset(at, zone))
}

/** The records of some days. They are filed by the day in UTC, which is the user's day give or take one. */
export function slotsIn(span: Span, zone: string, { lexicon, postings, records }: Catalog): number[] {
  const [from, to] = span
  const slots: number[] = []
  for (let day = from - 1; day <= to; day++) {
    const term = lexicon.label(day)
    if (postings.count(term) === 0) continue
    const isEdge = day <= from || day >= to - 1
    for (const posting of postings.list(term)) {
      const record = records[posting >>> IMPACT_BITS]
      if (record && (!isEdge || isIn(span, record, zone))) slots.push(posting >>> IMPACT_BITS)
    }
  }
  return slots
}
