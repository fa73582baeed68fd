import { clarity } from '../memory/fading.ts'
import type { Shelf } from '../memory/shelf.ts'
import { type Memory, oldestFirst, type Rec } from '../records/schema.ts'
import { DAY, localDay, type Moment } from '../time.ts'
import { nameKey } from './entities.ts'
import { DIARY, GROUPS } from './groups.ts'
import { kinship } from './kinship.ts'
import { joinNeighbours } from './nearest.ts'
import { type Place, placeAhead, placeDay, placeMemory } from './places.ts'

const DIARY_LIGHT = 0.7
const SUPERSEDED_LIGHT = 0.3

/** Stars are numbered oldest first. Links are pairs of those numbers. */
export interface Sky {
  /** A memory's id, or that of a diary day's first entry. */
  ids: string[]
  /** Three numbers a star. */
  places: Float32Array
  /** Indexes into `GROUPS`. */
  groups: Uint8Array
  /** The local day, counted from 1970. */
  days: Int32Array
  /** Clarity, from 0 to 1. */
  light: Float32Array
  /** Importance, from 0 to 1. */
  weight: Float32Array
  /** How far away its neighbours are, so that a crowd can be drawn finer. */
  room: Float32Array
  near: Uint32Array
  /** By a shared entity or rare word, the rarest first. */
  kin: Uint32Array
  /** A superseded memory, then its successor. */
  trails: Uint32Array
}

/** A memory, or the entries of one diary day. */
interface Star {
  record: Rec<'memory' | 'diary'>
  day: string
  text: string
}

const diaryByDay = (shelf: Shelf): Map<string, Rec<'diary'>[]> =>
  Map.groupBy(shelf.seenBy('showcase', 'diary').sort(oldestFirst), (entry) => entry.day)

/** The ids of the stars that stand for these records, in the same order. */
export function starIdsOf(shelf: Shelf, ids: string[]): string[] {
  const days = diaryByDay(shelf)
  const stars = ids.flatMap((id) => {
    const record = shelf.get(id)
    if (!record || !shelf.shows('showcase', record)) return []
    if (record.kind === 'diary') return days.get(record.day)?.[0]?.id ?? []
    return record.kind === 'memory' ? id : []
  })
  return [...new Set(stars)]
}

export function starsOf(shelf: Shelf, zone: string): Star[] {
  const memories = shelf
    .seenBy('showcase', 'memory')
    .map((record): Star => ({ record, day: localDay(Date.parse(record.at), zone), text: record.text }))
  const days = [...diaryByDay(shelf)].map(
    ([day, entries]): Star => ({
      record: entries[0] as Rec<'diary'>,
      day,
      text: entries.flatMap(({ title, text }) => [title, text].filter(Boolean)).join('\n'),
    }),
  )
  return [...memories, ...days].sort((a, b) =>
    a.day === b.day ? oldestFirst(a.record, b.record) : a.day < b.day ? -1 : 1,
  )
}

/** Forgotten memories keep their places, so that forgetting one moves none that came after it. */
function placeMemories(memories: Memory[]): Map<string, { place: Place }> {
  const placed = new Map<string, { place: Place; first: Place; chapter: string; generation: number }>()
  for (const memory of memories.sort(oldestFirst)) {
    const { id, chapter, supersedes } = memory
    const before = supersedes.map((old) => placed.get(old)).find((old) => old?.chapter === chapter)
    const first = before?.first ?? placeMemory(memory)
    const generation = before ? before.generation + 1 : 0
    placed.set(id, { place: before ? placeAhead(first, generation, id) : first, first, chapter, generation })
  }
  return placed
}

export function layOutSky(shelf: Shelf, { now, zone }: Moment): Sky {
  const stars = starsOf(shelf, zone)
  const ids = stars.map(({ record }) => record.id)
  const numbers = new Map(ids.map((id, star) => [id, star]))
  const placed = placeMemories(shelf.all('memory'))
  const places = new Float32Array(stars.length * 3)
  const groups = new Uint8Array(stars.length).fill(DIARY)
  const light = new Float32Array(stars.length).fill(DIARY_LIGHT)
  const weight = new Float32Array(stars.length).fill(0.3)
  const room = new Float32Array(stars.length)
  const trails: number[] = []

  for (const [star, { record, day }] of stars.entries()) {
    places.set(placed.get(record.id)?.place ?? placeDay(day), star * 3)
    if (record.kind === 'diary') continue
    const successor = shelf.successorOf(record.id)
    const heir = numbers.get(successor?.id ?? '')
    if (heir !== undefined) trails.push(star, heir)
    groups[star] = GROUPS.indexOf(record.chapter)
    light[star] = clarity(record, now) * (successor ? SUPERSEDED_LIGHT : 1)
    weight[star] = record.pinned ? 1 : (record.importance - 1) / 5
  }

  const constellations = Map.groupBy(stars.keys(), (star) => groups[star])
  const near = [...constellations.values()].flatMap((members) => joinNeighbours(members, places, room))
  const kin = kinship(
    stars.map(({ text }) => text),
    stars.map(({ record }) => (record.kind === 'memory' ? record.entities.map(nameKey) : [])),
  )
  return {
    ids,
    places,
    groups,
    days: Int32Array.from(stars, ({ day }) => Date.parse(day) / DAY),
    light,
    weight,
    room,
    near: Uint32Array.from(near.flat()),
    kin: Uint32Array.from(kin.flat()),
    trails: Uint32Array.from(trails),
  }
}
