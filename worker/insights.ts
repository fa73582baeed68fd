import { transfer } from 'comlink'
import { activityOf, type DayCounts } from '../src/core/graph/activity.ts'
import { type EntityPage, entitiesOf, entityPage, nameKey, recount, type Tally } from '../src/core/graph/entities.ts'
import { graphFile } from '../src/core/graph/file.ts'
import { type Place, placeMemory } from '../src/core/graph/places.ts'
import { layOutSky, type Sky, starIdsOf, starsOf } from '../src/core/graph/sky.ts'
import type { Language } from '../src/core/language.ts'
import { firstMet } from '../src/core/memory/acquaintance.ts'
import { comingUp, type Occurrence } from '../src/core/memory/agenda.ts'
import { clarity } from '../src/core/memory/fading.ts'
import type { Shelf } from '../src/core/memory/shelf.ts'
import type { Shelves } from '../src/core/memory/shelves.ts'
import { CHAPTERS } from '../src/core/records/kinds.ts'
import { type Card, type Chapter, newestFirst, type Rec } from '../src/core/records/schema.ts'
import { top } from '../src/core/top.ts'
import type { Lines } from './lines.ts'
import type { Reads } from './reads.ts'

const STARS_AT_HOME = 240

export interface Overview {
  firstMet: string
  counts: DayCounts
  diary: Rec<'diary'> | undefined
  comingUp: Occurrence[]
  /** The latest memories, for a glimpse of the sky. */
  stars: { place: Place; chapter: Chapter; light: number }[]
}

export interface ChapterSummary {
  chapter: Chapter
  count: number
  latest: Rec<'memory'> | undefined
}

/** What is computed over a whole card: the sky, the calendar, entities. */
export class Insights {
  readonly #shelves: Shelves
  readonly #reads: Reads
  readonly #lines: Lines

  constructor(shelves: Shelves, reads: Reads, lines: Lines) {
    this.#shelves = shelves
    this.#reads = reads
    this.#lines = lines
  }

  /** How many diary entries each day has. */
  async diaryDays(card: string): Promise<Record<string, number>> {
    const shelf = await this.#listed(card)
    const days: Record<string, number> = {}
    for (const { day } of shelf.seenBy('user', 'diary')) days[day] = (days[day] ?? 0) + 1
    return days
  }

  async overview(card: Card): Promise<Overview> {
    const shelf = await this.#lines.showcase(card.id)
    const diary = shelf.seenBy('showcase', 'diary')
    const memories = shelf.seenBy('showcase', 'memory')
    return {
      firstMet: firstMet(card, shelf),
      counts: { diary: diary.length, memory: memories.length, message: shelf.seenBy('user', 'message').length },
      diary: top(diary, 1, newestFirst)[0],
      comingUp: comingUp(shelf, await this.#reads.viewing()),
      stars: top(memories, STARS_AT_HOME, newestFirst).map((memory) => ({
        place: placeMemory(memory),
        chapter: memory.chapter,
        light: clarity(memory, Date.now()),
      })),
    }
  }

  /** The book's contents, in order. */
  async chapters(card: string): Promise<ChapterSummary[]> {
    const shelf = await this.#listed(card)
    const chapters = Map.groupBy(shelf.seenBy('user', 'memory'), ({ chapter }) => chapter)
    return CHAPTERS.map((chapter) => {
      const memories = chapters.get(chapter) ?? []
      return { chapter, count: memories.length, latest: top(memories, 1, newestFirst)[0] }
    })
  }

  async activity(card: string): Promise<Record<string, DayCounts>> {
    return activityOf(await this.#listed(card), (await this.#reads.viewing()).zone)
  }

  /** A stretch of those whose name holds `text`. */
  async entities(card: string, text: string, from: number, to: number): Promise<{ total: number; entities: Tally[] }> {
    const memories = (await this.#listed(card)).seenBy('user', 'memory')
    const found = entitiesOf(memories).filter(({ name }) => nameKey(name).includes(nameKey(text)))
    return { total: found.length, entities: recount(found.slice(from, to), memories) }
  }

  async entity(card: string, name: string): Promise<EntityPage> {
    return entityPage((await this.#listed(card)).seenBy('user', 'memory'), name)
  }

  async sky(card: string): Promise<Sky> {
    const shelf = await this.#lines.showcase(card)
    const viewing = await this.#reads.viewing()
    const start = performance.now()
    const sky = layOutSky(shelf, viewing)
    performance.measure('keepsake-sky', { start })
    const buffers = Object.values(sky).flatMap((values) => (ArrayBuffer.isView(values) ? [values.buffer] : []))
    return transfer(sky, buffers)
  }

  /** The stars that stand for these records. */
  async starIds(card: string, ids: string[]): Promise<string[]> {
    return starIdsOf(await this.#lines.showcase(card), ids)
  }

  /** Every star that matches, best first. */
  async findStars(card: string, text: string): Promise<string[]> {
    const shelf = await this.#lines.showcase(card)
    const kinds = ['memory', 'diary'] as const
    const query = { ...(await this.#reads.viewing()), text, kinds, typing: true, limit: Number.MAX_SAFE_INTEGER }
    const hits = shelf.search(query, 'showcase')
    return starIdsOf(
      shelf,
      hits.map(({ record }) => record.id),
    )
  }

  /** `script` is the built graph.js. */
  async graphFile({ id, name }: Card, language: Language, script: string): Promise<Blob> {
    const shelf = await this.#lines.showcase(id)
    const viewing = await this.#reads.viewing()
    const texts = starsOf(shelf, viewing.zone).map(({ text }) => text)
    const sky = layOutSky(shelf, viewing)
    return new Blob([graphFile({ language, name, sky, texts }, script)], { type: 'text/html' })
  }

  async #listed(card: string): Promise<Shelf> {
    return this.#lines.listed(card, await this.#shelves.of(card))
  }
}
