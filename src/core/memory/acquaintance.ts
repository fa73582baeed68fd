import type { Card } from '../records/schema.ts'
import { daysBetween, localDay, type Moment } from '../time.ts'
import type { Shelf } from './shelf.ts'

/** Whole calendar days from an instant until now. */
export const daysSince = (at: string, { now, zone }: Moment): number =>
  Math.max(0, daysBetween(localDay(Date.parse(at), zone), localDay(now, zone)))

/** When the two first met: the card's creation, or earlier if history was brought in. */
export const firstMet = (card: Card, { since = card.at }: Shelf): string => (since < card.at ? since : card.at)
