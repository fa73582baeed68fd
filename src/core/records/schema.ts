import * as v from 'valibot'
import { LIMITS } from '../limits.ts'
import { LoreRule } from '../lore/rule.ts'
import { SettingsPatch } from './settings.ts'

export const MEMORY_TYPES = ['fact', 'preference', 'promise', 'decision', 'question', 'lesson', 'moment'] as const
export const CHAPTERS = ['self', 'voice', 'you', 'story', 'promises', 'moments', 'together', 'works'] as const
export const LIBRARY_TYPES = ['meme', 'knowledge', 'reference', 'note', 'lore'] as const
export const NOTE_TYPES = ['inbox', 'task', 'idea'] as const
export const WEIGHT_KEYS = ['humanness', 'memes', 'emotion', 'actions', 'initiative', 'teasing'] as const

export const Id = v.pipe(v.string(), v.nonEmpty(), v.maxLength(LIMITS.id))
export const Day = v.pipe(
  v.string(),
  v.check((day) => new Date(day).toJSON()?.slice(0, 10) === day, 'expected a date such as 2027-01-31'),
)
const Instant = v.pipe(
  v.string(),
  v.check((at) => /^\d{4}-\d\d-\d\d/.test(at) && !Number.isNaN(Date.parse(at)), 'expected an ISO 8601 time'),
  // One spelling, so that times sort as strings.
  v.transform((at) => (at.length === 24 && at.endsWith('Z') ? at : new Date(at).toISOString())),
)
const Line = v.pipe(v.string(), v.maxLength(LIMITS.line))
const Text = v.pipe(v.string(), v.maxLength(LIMITS.text))
const Stamp = v.tuple([v.pipe(v.number(), v.safeInteger()), v.pipe(v.number(), v.safeInteger())])

const line = v.optional(Line, '')
const text = v.optional(Text, '')
const list = <Item extends v.GenericSchema>(item: Item) =>
  v.optional(v.pipe(v.array(item), v.maxLength(LIMITS.list)), () => [])
const flag = (initial: boolean) => v.optional(v.boolean(), initial)
const orNull = <Value extends v.GenericSchema>(value: Value) => v.optional(v.nullable(value), null)
const between = (least: number, most: number, initial: number) =>
  v.optional(v.pipe(v.number(), v.minValue(least), v.maxValue(most)), initial)
const order = v.optional(v.pipe(v.number(), v.finite()), 0)
/** The SHA-256 of a picture's bytes, in hex. */
const picture = orNull(v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)))
const by = v.optional(v.picklist(['user', 'model', 'digest']), 'user')

const common = {
  id: Id,
  /** The owner. A card owns itself, and the settings have none. */
  card: Id,
  at: Instant,
  /** When it went to the trash; for a memory, when it was forgotten. */
  deleted: orNull(Instant),
  /** Per field, with `*` for every field not named. */
  stamps: v.record(v.string(), Stamp),
  /** The texts that the record has held, keyed by spell of editing. */
  versions: v.optional(v.record(v.string(), v.object({ field: v.string(), text: Text, stamp: Stamp }))),
}

/** It told of something that was forgotten and then erased: the user can still read it, and the model never will. */
const silenced = v.optional(v.boolean())

/** Where a record came up: the conversation, its workspace, and the messages or diary entry behind it. */
const origin = { thread: line, project: line, sources: list(Id) }

const FIELDS = {
  card: {
    name: line,
    title: line,
    /** What the user calls the character. */
    nickname: line,
    picture,
    greeting: text,
    /** Other openings to choose from. */
    greetings: list(Text),
    userName: line,
    userAbout: text,
    voice: flag(true),
    recall: flag(true),
    learning: flag(true),
    diary: flag(true),
    digest: flag(false),
    stickers: flag(true),
    /** The object that an imported character card came as, so that an export loses nothing. */
    original: v.optional(v.record(v.string(), v.unknown())),
    loreBudget: orNull(v.number()),
  },
  entry: { title: line, text, order },
  weight: { key: orNull(v.picklist(WEIGHT_KEYS)), title: line, value: between(0, 100, 50), order },
  memory: {
    text,
    type: v.optional(v.picklist(MEMORY_TYPES), 'fact'),
    chapter: v.optional(v.picklist(CHAPTERS), 'you'),
    tags: list(Line),
    entities: list(Line),
    cue: line,
    importance: between(1, 5, 3),
    confidence: between(0, 1, 1),
    pinned: flag(false),
    /** It happened inside a role-play. */
    story: flag(false),
    due: orNull(Day),
    /** Days for clarity to fall to 1/e; null until a first review, while importance decides. */
    strength: orNull(v.pipe(v.number(), v.gtValue(0))),
    /** When fading last began; null means `at`. */
    reviewedAt: orNull(Instant),
    /** The latest reviews, oldest first, each with the strength that it gave. */
    reviews: list(v.object({ at: Instant, strength: v.number() })),
    supersedes: list(Id),
    by,
    ...origin,
  },
  diary: { day: Day, title: line, text, tags: list(Line), cue: line, by, silenced, ...origin },
  library: {
    title: line,
    text,
    type: v.optional(v.picklist(LIBRARY_TYPES), 'note'),
    tags: list(Line),
    url: line,
    keys: list(Line),
    lore: v.optional(LoreRule),
    by,
  },
  sticker: { name: line, tags: list(Line), picture },
  message: {
    /** `user`, `assistant`, or a name in imported history. */
    speaker: v.optional(Line, 'user'),
    text,
    thread: line,
    project: line,
    /** Orders the messages of a thread that share one `at`. */
    order,
    /** For a reply, the records that its turn brought to mind, so that forgetting one also silences its echo. */
    sources: list(Id),
    silenced,
  },
  note: { type: v.optional(v.picklist(NOTE_TYPES), 'inbox'), text, done: flag(false), by },
  settings: { ...SettingsPatch.entries, card: v.literal('') },
}

export type Kind = keyof typeof FIELDS
export const KINDS = Object.keys(FIELDS) as Kind[]

type Output<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>
type ByKind = { [K in Kind]: { kind: K } & Output<typeof common> & Output<(typeof FIELDS)[K]> }

export type Rec<K extends Kind = Kind> = ByKind[K]
export type Card = Rec<'card'>
export type Memory = Rec<'memory'>
export type Chapter = Memory['chapter']
export type Stamp = v.InferOutput<typeof Stamp>

/** All that remains of an erased record. */
export interface Tombstone {
  id: string
  kind: 'erased'
}
export type Stored = Rec | Tombstone

/** A record before it is stored: whatever it leaves out has a default. */
export type Draft<K extends Kind = Kind> = { [P in K]: { kind: P } & Partial<Rec<P>> }[K]
export type Patch<K extends Kind = Kind> = {
  [P in K]: Partial<Omit<Rec<P>, 'id' | 'kind' | 'card' | 'stamps' | 'versions'>>
}[K]

export const SETTINGS_ID = 'settings'

/** Loose, so that fields written by a later version survive. */
const SCHEMAS = new Map<unknown, v.GenericSchema>([
  ...KINDS.map((kind) => [kind, v.looseObject({ kind: v.literal(kind), ...common, ...FIELDS[kind] })] as const),
  ['erased', v.object({ id: Id, kind: v.literal('erased') })],
])
const UnknownKind = v.object({ kind: v.picklist(KINDS) })

/** Looked up by kind, which is a third faster than letting `v.variant` try each. */
export const StoredSchema = v.lazy((input) => SCHEMAS.get(Object(input).kind) ?? UnknownKind) as v.GenericSchema<
  unknown,
  Stored
>

export const tombstone = (id: string): Tombstone => ({ id, kind: 'erased' })

export const isRecord = (stored: Stored | undefined): stored is Rec => stored !== undefined && stored.kind !== 'erased'

export const pictureOf = (stored: Stored | undefined): string | null =>
  stored?.kind === 'card' || stored?.kind === 'sticker' ? stored.picture : null

/** A record's prose, or its name where it has none. */
export function textOf(record: Rec): string {
  if (record.kind === 'card' || record.kind === 'sticker') return record.name
  if (record.kind === 'weight') return record.title
  return record.kind === 'settings' ? '' : record.text
}

export const byOrder = (a: { order: number; id: string }, b: { order: number; id: string }): number =>
  a.order - b.order || (a.id < b.id ? -1 : 1)

export function oldestFirst(a: Rec, b: Rec): number {
  if (a.kind === 'diary' && b.kind === 'diary' && a.day !== b.day) return a.day < b.day ? -1 : 1
  if (a.at !== b.at) return a.at < b.at ? -1 : 1
  if (a.kind === 'message' && b.kind === 'message') return byOrder(a, b)
  return a.id < b.id ? -1 : 1
}

export const newestFirst = (a: Rec, b: Rec): number => oldestFirst(b, a)
