import { FIRST_STORY, playable, type Story, storyOn, type Viewpoint } from '../src/core/memory/lines.ts'
import { currentRecap, type Recap, recapsOn } from '../src/core/memory/recaps.ts'
import type { Shelf } from '../src/core/memory/shelf.ts'
import type { Card } from '../src/core/records/schema.ts'
import type { Mirror } from './mirror.ts'

const RECAPS_LISTED = 30

export interface LineChoices {
  /** Story ids or project paths, the one last played first. */
  lines: string[]
  stories: Story[]
  /** The one that Home and the star map show while none is chosen. */
  current: string | undefined
  /** It has stories or recaps, which a friend who only chats never has. */
  hasStories: boolean
}

export interface StorySummary {
  line: string
  story: Story | undefined
  counts: Record<'memory' | 'diary' | 'message', number>
  /** What the model is told. */
  recap: Recap | undefined
  /** Newest first, that one included. */
  recaps: Recap[]
}

/** Which line this tab's views show. */
export class Lines {
  readonly #mirror: Mirror
  readonly #chosen = new Map<string, string | undefined>()
  #open: { card: string; viewpoint: Viewpoint } | undefined

  constructor(mirror: Mirror) {
    this.#mirror = mirror
  }

  choose(card: string, line: string | undefined): void {
    this.#chosen.set(card, line)
  }

  /** The conversation that is on screen. */
  follow(open: { card: string; viewpoint: Viewpoint } | undefined): void {
    this.#open = open
  }

  /** For the user's lists: the chosen line, or all. */
  listed(card: string, shelf: Shelf): Shelf {
    const line = this.#chosen.get(card)
    return line === undefined ? shelf : shelf.from({ line })
  }

  /** For showcases: what the model could recall in the open conversation, or else in a new one. */
  async showcase(card: string): Promise<Shelf> {
    const shelf = await this.#mirror.shelves.of(card)
    const open = this.#open?.card === card ? this.#open.viewpoint : {}
    const line = this.#chosen.get(card) ?? this.#current(shelf.get(card) as Card | undefined, shelf.all('story'))
    return shelf.from({ ...open, line })
  }

  /** A character's are known without waiting for its shelf. */
  async choices(card: Card): Promise<LineChoices> {
    const { replica, shelves } = this.#mirror
    if (!card.voice) {
      const shelf = await shelves.of(card.id)
      const projects = new Set(shelf.seenBy('user', 'memory').flatMap((memory) => shelf.lineOf(memory) ?? []))
      return { lines: [...projects].sort(), stories: [], current: undefined, hasStories: false }
    }
    const stories = await replica.all('story', card.id)
    const hasStories = stories.length > 0 || (await replica.newest('recap', card.id, 1)).length > 0
    return { lines: playable(stories), stories, current: this.#current(card, stories), hasStories }
  }

  async stories(card: string): Promise<StorySummary[]> {
    const shelf = await this.#mirror.shelves.of(card)
    const stories = shelf.all('story')
    const byLine = (kind: keyof StorySummary['counts']) =>
      Map.groupBy(shelf.seenBy('user', kind), (record) => shelf.lineOf(record))
    const [memory, diary, message] = [byLine('memory'), byLine('diary'), byLine('message')]
    return playable(stories).map((line) => {
      const [own, count] = [shelf.from({ line }), (all: typeof memory): number => all.get(line)?.length ?? 0]
      return {
        line,
        story: storyOn(line, stories),
        counts: { memory: count(memory), diary: count(diary), message: count(message) },
        recap: currentRecap(own),
        recaps: recapsOn(own, RECAPS_LISTED),
      }
    })
  }

  #current(card: Card | undefined, stories: Story[]): string | undefined {
    if (!card?.voice) return undefined
    return (this.#open?.card === card.id && this.#open.viewpoint.line) || (playable(stories)[0] ?? FIRST_STORY)
  }
}
