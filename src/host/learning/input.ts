import { type Message, shownLength } from '../../core/learning/batches.ts'
import type { ReflectionInput } from '../../core/learning/prompt.ts'
import type { Shelf } from '../../core/memory/shelf.ts'
import { excerpt } from '../../core/memory/wording.ts'
import { macrosOf } from '../../core/prompt/card.ts'
import { characterName, expandMacros } from '../../core/prompt/macros.ts'
import { byOrder, type Card, type Memory, newestFirst, oldestFirst } from '../../core/records/schema.ts'
import type { Moment } from '../../core/time.ts'
import { top } from '../../core/top.ts'
import type { Uses } from '../base.ts'
import { pace } from '../jobs/pace.ts'
import type { Masking } from '../privacy/masking.ts'
import type { Batch } from './backlog.ts'

export interface InputNeeds extends Uses<'preferences' | 'cards' | 'folders' | 'shelves'> {
  masking: Masking
}

/** With the batch's own limit, these bound a call's input however large the store is. */
const SHOWN = { related: 30, perMessage: 5, foremost: 12, memory: 200, about: 2000, entries: 4, entry: 300, query: 500 }

/** Those that each message brings to mind, then the most important: "I've moved" shares no word with where they lived. */
async function relatedMemories(moment: Moment, shelf: Shelf, messages: Message[]): Promise<Memory[]> {
  const found: { memory: Memory; rank: number }[] = []
  for (const { text, speaker } of messages) {
    await pace()
    const hits = shelf.search(
      {
        ...moment,
        text: excerpt(text, SHOWN.query),
        limit: SHOWN.perMessage,
        kinds: ['memory'],
      },
      'believed',
    )
    for (const [rank, { record }] of hits.entries())
      found.push({ memory: record as Memory, rank: speaker === 'assistant' ? rank + 2 : rank })
  }
  const related = new Set(found.sort((a, b) => a.rank - b.rank).map(({ memory }) => memory))
  await pace()
  const foremost = top(
    shelf.seenBy('believed', 'memory').filter((memory) => !related.has(memory)),
    SHOWN.foremost,
    (a, b) => Number(b.pinned) - Number(a.pinned) || b.importance - a.importance || newestFirst(a, b),
  )
  return [...[...related].slice(0, SHOWN.related), ...foremost].sort(oldestFirst)
}

function aboutCharacter({ cards, folders, preferences }: InputNeeds, card: Card): string {
  const entries = cards.parts(card).entries.toSorted(byOrder)
  const texts = [card.title, ...entries.map((entry) => entry.text), folders.ownText(card).persona]
  return expandMacros(texts.filter(Boolean).join('\n'), macrosOf(card, preferences.t, card.id))
}

/** What a batch's call is shown. There is none if all that the user said in it has been forgotten or erased. */
export async function inputFor(needs: InputNeeds, card: Card, batch: Batch): Promise<ReflectionInput | undefined> {
  const { preferences, shelves, masking } = needs
  const shelf = await shelves.of(card.id)
  // Masked before it is cut, or half a secret could get through.
  const shown = (text: string, length: number): string => excerpt(masking.forModel(text, card.id), length)
  const messages: Message[] = []
  for (const id of JSON.parse(batch.messages)) {
    await pace()
    const message = shelf.get(id)
    if (message?.kind === 'message' && shelf.shows('asked', message))
      messages.push({ ...message, text: shown(message.text, shownLength(message)) })
  }
  const nightly = batch.kind === 'night'
  if (messages.every((message) => message.speaker === 'assistant') || (nightly && !card.diary)) return undefined

  const known = nightly ? [] : await relatedMemories(preferences.moment, shelf, messages)
  const written = shelf
    .all('diary')
    .filter((entry) => entry.day === batch.day && entry.by !== 'digest' && shelf.shows('asked', entry))
  await pace()
  return {
    character: {
      name: shown(characterName(card), SHOWN.memory),
      about: shown(aboutCharacter(needs, card), SHOWN.about),
      hasVoice: card.voice,
      userName: shown(card.userName, SHOWN.memory),
    },
    messages,
    known: known.map((memory) => ({ ...memory, text: shown(memory.text, SHOWN.memory) })),
    written: card.diary ? top(written, SHOWN.entries, newestFirst).map((entry) => shown(entry.text, SHOWN.entry)) : [],
    wants: { memories: !nightly, diary: card.diary },
    nightly,
    zone: preferences.moment.zone,
  }
}
