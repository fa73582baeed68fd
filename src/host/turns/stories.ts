import { derivedId, messageId } from '../../core/ids.ts'
import { FIRST_STORY, playable, type Story, storyDraft, storyName, storyOn } from '../../core/memory/lines.ts'
import { isTrashed } from '../../core/memory/state.ts'
import { iso } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { Decisions } from './decisions.ts'

interface Needs extends Uses<'store' | 'preferences'> {
  decisions: Decisions
}

/** Which story a conversation follows. A new one is only an id until a turn of it is kept, so trying it leaves nothing. */
export class Stories extends Part<Needs> {
  /** The one that a new conversation continues comes first. */
  list(card: string): { id: string; name: string }[] {
    const stories = this.#all(card)
    return playable(stories).map((id) => ({ id, name: storyName(id, storyOn(id, stories), this.needs.preferences.t) }))
  }

  /** The one chosen, or else that of the last turn among `context`, or else the one last played. */
  followed(card: string, conversation: string, chosen: string | null, context: string[] = []): string {
    const isGone = (line: string): boolean => {
      const held = line === FIRST_STORY ? storyOn(line, this.#all(card)) : this.needs.store.get(line)
      return held !== undefined && (held.kind !== 'story' || held.card !== card || isTrashed(held))
    }
    let line = chosen ?? this.#lastIn(card, context) ?? playable(this.#all(card))[0] ?? FIRST_STORY
    // What its context holds of a deleted story must not spill into another.
    while (isGone(line)) line = derivedId(conversation, line)
    return line
  }

  /** Makes it the one that new conversations continue. A card that has only ever had its first story gets no record. */
  play(card: string, line: string, name?: string): void {
    const { store } = this.needs
    const stories = this.#all(card)
    const story = storyOn(line, stories)
    if (playable(stories)[0] === line) return
    const latest = Math.max(0, ...stories.map(({ playedAt }) => (playedAt ? Date.parse(playedAt) : 0)))
    const playedAt = iso(Math.max(Date.now(), latest + 1))
    if (story) store.update(story, { playedAt })
    else store.add({ ...storyDraft(card, line), name, playedAt })
  }

  #all(card: string): Story[] {
    return [...this.needs.store.each(card, ['story'])]
  }

  #lastIn(card: string, context: string[]): string | undefined {
    for (const id of context.toReversed()) {
      const decision = this.needs.decisions.get(id)
      if (decision?.card === card && decision.line) return decision.line
      const said = this.needs.store.find('message', messageId(card, id, 'user'))
      if (said) return said.line ?? FIRST_STORY
    }
    return undefined
  }
}
