import * as v from 'valibot'
import { localDay } from '../time.ts'
import { common, Id, type Stamp as StampSchema } from './fields.ts'
import { KIND_TABLE, type KindRules, type Output } from './kinds.ts'

export type Kind = keyof typeof KIND_TABLE
export const KINDS = Object.keys(KIND_TABLE) as Kind[]

type ByKind = { [K in Kind]: { kind: K } & Output<typeof common> & Output<(typeof KIND_TABLE)[K]['fields']> }

export type Rec<K extends Kind = Kind> = ByKind[K]
export type Card = Rec<'card'>
export type Memory = Rec<'memory'>
export type Chapter = Memory['chapter']
export type Stamp = v.InferOutput<typeof StampSchema>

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
  ...KINDS.map(
    (kind) => [kind, v.looseObject({ kind: v.literal(kind), ...common, ...KIND_TABLE[kind].fields })] as const,
  ),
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

export const rulesOf = ({ kind }: { kind: Kind }): KindRules<Rec> => KIND_TABLE[kind] as KindRules<Rec>

export const CHARACTER_KINDS = KINDS.filter((kind) => rulesOf({ kind }).isCharacter)

export const textOf = (record: Rec): string => rulesOf(record).text?.(record) ?? ''

export const dayOf = (record: Rec, zone: string): string =>
  rulesOf(record).day?.(record) ?? localDay(Date.parse(record.at), zone)

/** Equal for two records of one kind that say the same; undefined for a kind that has no duplicates. */
export const duplicateKey = (record: Rec): string | undefined => JSON.stringify(rulesOf(record).duplicate?.(record))

export const byOrder = (a: { order: number; id: string }, b: { order: number; id: string }): number =>
  a.order - b.order || (a.id < b.id ? -1 : 1)

export function oldestFirst(a: Rec, b: Rec): number {
  if (a.kind === 'diary' && b.kind === 'diary' && a.day !== b.day) return a.day < b.day ? -1 : 1
  if (a.at !== b.at) return a.at < b.at ? -1 : 1
  if (a.kind === 'message' && b.kind === 'message') return byOrder(a, b)
  return a.id < b.id ? -1 : 1
}

export const newestFirst = (a: Rec, b: Rec): number => oldestFirst(b, a)
