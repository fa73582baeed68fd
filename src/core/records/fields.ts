import * as v from 'valibot'
import { LIMITS } from '../limits.ts'
import { iso } from '../time.ts'

export const Id = v.pipe(
  v.string(),
  v.nonEmpty(),
  v.maxLength(LIMITS.id),
  // SQLite would give these characters back changed.
  v.transform((id) => id.toWellFormed().replaceAll('\0', '\ufffd')),
)
export const Day = v.pipe(
  v.string(),
  v.check((day) => new Date(day).toJSON()?.slice(0, 10) === day, 'expected a date such as 2027-01-31'),
)
export const Time = v.pipe(v.string(), v.regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as 23:30'))
export const Instant = v.pipe(
  v.string(),
  v.check(
    (at) => /^(\d{4}|[+-]\d{6})-\d\d-\d\d/.test(at) && !Number.isNaN(Date.parse(at)),
    'expected an ISO 8601 time',
  ),
  // One spelling, so that times sort as strings.
  v.transform((at) => (at.length === 24 && at.endsWith('Z') ? at : iso(Date.parse(at)))),
)
export const Line = v.pipe(v.string(), v.maxLength(LIMITS.line))
export const Text = v.pipe(v.string(), v.maxLength(LIMITS.text))
/** JSON writes an infinite number as null. */
export const Amount = v.pipe(v.number(), v.toMinValue(-Number.MAX_VALUE), v.toMaxValue(Number.MAX_VALUE))
/** One that no clock could have reached counts as none, since no edit could follow it. */
const Count = v.pipe(
  v.number(),
  v.safeInteger(),
  v.transform((count) => (Math.abs(count) > LIMITS.stamp ? 0 : count)),
)
export const Stamp = v.tuple([Count, Count])
/** What an edit or the user made of a text. One that has none is current, or lost a conflict. */
export const Fate = v.picklist(['edited', 'cut', 'dismissed'])
export const Version = v.object({ field: v.string(), text: Text, stamp: Stamp, fate: v.optional(Fate) })

export const line = v.optional(Line, '')
export const text = v.optional(Text, '')
export const list = <Item extends v.GenericSchema>(item: Item) =>
  v.optional(v.pipe(v.array(item), v.maxLength(LIMITS.list)), () => [])
export const flag = (initial: boolean) => v.optional(v.boolean(), initial)
export const orNull = <Value extends v.GenericSchema>(value: Value) => v.optional(v.nullable(value), null)
export const between = (least: number, most: number, initial: number) =>
  v.optional(v.pipe(v.number(), v.minValue(least), v.maxValue(most)), initial)
export const order = v.optional(v.pipe(v.number(), v.finite()), 0)
/** The SHA-256 of a picture's bytes, in hex. */
export const picture = orNull(v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)))
export const by = v.optional(v.picklist(['user', 'model', 'digest']), 'user')

export const common = {
  id: Id,
  /** The owner. A card owns itself, and the settings have none. */
  card: Id,
  at: Instant,
  /** When it went to the trash; for a memory, when it was forgotten. */
  deleted: orNull(Instant),
  /** Equal to `deleted` when a restore or an undo put it there, which is not forgetting. */
  withdrawn: v.optional(Instant),
  /** It told of something that was forgotten and then erased: the user can still read it, and the model never will. */
  silenced: v.optional(v.boolean()),
  /** Per field, with `*` for every field not named. */
  stamps: v.record(v.string(), Stamp),
  /** The texts that the record has held, keyed by editing session. */
  versions: v.optional(v.record(v.string(), Version)),
}

/** Where a record came up: the conversation, its workspace and story, and the records that it was derived from. */
export const origin = {
  thread: line,
  project: line,
  /** The id of its story. Without one it is of the card's first. */
  line: v.optional(Id),
  sources: list(Id),
}
