import * as v from 'valibot'
import { LIMITS } from '../limits.ts'
import { Amount, Line } from '../records/fields.ts'

/** What the secondary keys must do, in the order of SillyTavern's `selectiveLogic`. */
export const SECONDARY_LOGIC = ['any', 'not-all', 'none', 'all'] as const

/** How a library record's trigger keys fire, beyond a plain match. */
export const LoreRule = v.partial(
  v.looseObject({
    disabled: v.boolean(),
    /** Needs no key. */
    constant: v.boolean(),
    secondaryKeys: v.pipe(v.array(Line), v.maxLength(LIMITS.list)),
    logic: v.picklist(SECONDARY_LOGIC),
    caseSensitive: v.boolean(),
    /** False lets a key match inside a word in spaced scripts too. */
    wholeWords: v.boolean(),
    /** How many of the latest messages are searched for keys. */
    scanDepth: Amount,
    order: Amount,
    /** Over budget, the lowest goes first. */
    priority: Amount,
    /** Where constant lore stands in relation to the card's entries. */
    position: v.picklist(['before', 'after']),
    /** Once it fires, its own text is searched for other entries' keys. */
    wakesOthers: v.boolean(),
    /** Only messages, or only other lore, can make it fire. */
    wokenBy: v.picklist(['messages', 'lore']),
    /** Percent. */
    probability: Amount,
    /** Comma-separated names; one entry of each group fires at a time. */
    group: Line,
    /** It waits until the conversation has this many messages. */
    delay: Amount,
    /** Its place in the book that it came with. */
    index: Amount,
    /** The rest of the entry as it was imported, so that an export loses nothing. */
    original: v.record(v.string(), v.unknown()),
  }),
)

export type LoreRule = v.InferOutput<typeof LoreRule>
