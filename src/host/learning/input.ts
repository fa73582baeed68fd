import { isPerson, type Message, onTheRecord, partsToRead, shownLength } from '../../core/learning/batches.ts'
import type { ReflectionInput } from '../../core/learning/prompt.ts'
import { isWithin } from '../../core/memory/branches.ts'
import { projectName } from '../../core/memory/lines.ts'
import { currentRecap } from '../../core/memory/recaps.ts'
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
import type { Backlog, Batch } from './backlog.ts'

export interface InputNeeds extends Uses<'preferences' | 'cards' | 'folders' | 'shelves'> {
  masking: Masking
  backlog: Backlog
}

/** With the batch's own limit, these bound a call's input however large the store is. */
const SHOWN = { memory: 200, about: 2000, entries: 4, entry: 300, recap: 2000 }
const KNOWN = { characters: 10_000, perLine: 18, perMessage: 5, query: 500 }
const LEAD_IN = { messages: 6, threads: 3, characters: 800 }

const lengthOf = ({ text }: Memory): number => KNOWN.perLine + Math.min(text.length, SHOWN.memory)

/** Those that the messages bring to mind, best first. */
async function relatedMemories(moment: Moment, shelf: Shelf, messages: Message[]): Promise<Memory[]> {
  const found: { memory: Memory; rank: number }[] = []
  for (const message of messages) {
    await pace()
    const text = excerpt(message.text, KNOWN.query)
    const hits = shelf.search({ ...moment, text, limit: KNOWN.perMessage, kinds: ['memory'] }, 'reflection')
    for (const [rank, { record }] of hits.entries())
      found.push({ memory: record as Memory, rank: isPerson(message) ? rank : rank + 2 })
  }
  return [...new Set(found.sort((a, b) => a.rank - b.rank).map(({ memory }) => memory))]
}

function within(room: number, memories: Iterable<Memory>): Memory[] {
  let used = 0
  return [...memories].filter((memory) => {
    used += lengthOf(memory)
    return used <= room
  })
}

/** All of them if they fit. Otherwise half the room is kept for the foremost: "I've moved" shares no word with where they lived. */
async function knownMemories(moment: Moment, shelf: Shelf, messages: Message[]): Promise<Memory[]> {
  const all = shelf.seenBy('reflection', 'memory')
  if (within(KNOWN.characters, all).length === all.length) return all
  const related = within(KNOWN.characters / 2, await relatedMemories(moment, shelf, messages))
  await pace()
  const isLasting = ({ type, story }: Memory): number => Number(!story && (type === 'fact' || type === 'preference'))
  const foremost = top(
    all,
    Math.ceil(KNOWN.characters / KNOWN.perLine),
    (a, b) =>
      Number(b.pinned) - Number(a.pinned) ||
      isLasting(b) - isLasting(a) ||
      b.importance - a.importance ||
      newestFirst(a, b),
  )
  return within(KNOWN.characters, new Set([...related, ...foremost]))
}

/** What was last said before the batch in its conversations. Turns that were not kept are not on the shelf. */
function leadInTo(messages: Message[], shelf: Shelf): Message[] {
  const threads = [...Map.groupBy(messages, ({ thread }) => thread).values()].slice(0, LEAD_IN.threads)
  return threads.flatMap(([first]) => {
    if (!first) return []
    const path = shelf.branches.pathTo(first.thread)
    const before = shelf
      .all('message')
      .filter((said) => path.has(said.thread) && isWithin(path, said) && oldestFirst(said, first) < 0)
    // One more than is shown, since a reply is left out with the request that it answers.
    const latest = onTheRecord(top(before, LEAD_IN.messages + 1, newestFirst).reverse())
    return latest.slice(-LEAD_IN.messages).filter((said) => shelf.shows('asked', said))
  })
}

function aboutCharacter({ cards, folders, preferences }: InputNeeds, card: Card): string {
  const entries = cards.parts(card).entries.toSorted(byOrder)
  const texts = [card.title, ...entries.map((entry) => entry.text), folders.ownText(card).persona]
  return expandMacros(texts.filter(Boolean).join('\n'), macrosOf(card, preferences.t, card.id))
}

/**
 * The batch's messages, and the shelf as their conversation sees it. If it has been forked or has changed story since
 * they were queued, those past that point are left to a call of their own. A day's diary only goes by the line.
 */
function firstPart({ backlog }: InputNeeds, whole: Shelf, batch: Batch): { held: Message[]; shelf: Shelf } {
  const isNightly = batch.kind === 'night'
  const all = (JSON.parse(batch.messages) as string[])
    .map((id) => whole.get(id))
    .filter((said) => said?.kind === 'message')
  const partOf = isNightly ? (said: Message) => whole.lineOf(said) : partsToRead(whole)
  const [held = [], ...later] = Map.groupBy(all, partOf).values()
  if (later.length > 0) backlog.split(batch, held, later.flat())
  const [first] = held
  const viewpoint = first && { line: whole.lineOf(first) ?? '', thread: isNightly ? undefined : first.thread }
  return { held, shelf: whole.from(viewpoint ?? {}) }
}

/** What a batch's call is shown. There is none if all that the user said in it has been forgotten or erased. */
export async function inputFor(needs: InputNeeds, card: Card, batch: Batch): Promise<ReflectionInput | undefined> {
  const { preferences, shelves, masking } = needs
  const { held, shelf } = firstPart(needs, await shelves.of(card.id), batch)
  // Masked before it is cut, or half a secret could get through.
  const shown = (text: string, length: number): string => excerpt(masking.forModel(text, card.id), length)
  const messages: Message[] = []
  for (const { id } of held) {
    await pace()
    const message = shelf.get(id)
    if (message?.kind === 'message' && shelf.shows('asked', message))
      messages.push({ ...message, text: shown(message.text, shownLength(message)) })
  }
  const nightly = batch.kind === 'night'
  if (!messages.some(isPerson) || (nightly && !card.diary)) return undefined

  // Words that a provider's filter rejects would otherwise take the next batches down with them.
  const suspects = needs.backlog.suspects(card.id)
  const leadIn = nightly ? [] : leadInTo(messages, shelf).filter(({ id }) => !suspects.has(id))
  const known: Memory[] = []
  for (const memory of nightly
    ? []
    : await knownMemories(preferences.moment, shelf, [...leadIn.slice(-2), ...messages])) {
    await pace()
    known.push({ ...memory, text: shown(memory.text, SHOWN.memory) })
  }
  const written = shelf
    .all('diary')
    .filter((entry) => entry.day === batch.day && entry.by !== 'digest' && shelf.shows('asked', entry))
  const recap = card.voice && !nightly ? currentRecap(shelf, messages.at(-1)?.at) : undefined
  await pace()
  return {
    viewpoint: shelf.viewpoint,
    project: card.voice ? '' : shown(projectName(shelf.viewpoint.line ?? ''), SHOWN.memory),
    recap: recap && { record: recap, shown: shown(recap.text, SHOWN.recap) },
    character: {
      name: shown(characterName(card), SHOWN.memory),
      about: shown(aboutCharacter(needs, card), SHOWN.about),
      hasVoice: card.voice,
      userName: shown(card.userName, SHOWN.memory),
    },
    leadIn: leadIn.map((message) => ({ ...message, text: shown(message.text, LEAD_IN.characters) })),
    messages,
    // One call's list then begins the next one's, which the provider's cache rewards.
    known: known.sort((a, b) => (a.at === b.at ? Number(a.text > b.text) - 0.5 : oldestFirst(a, b))),
    written: card.diary ? top(written, SHOWN.entries, newestFirst).map((entry) => shown(entry.text, SHOWN.entry)) : [],
    wants: { memories: !nightly, diary: card.diary, recap: card.voice && !nightly },
    nightly,
    zone: preferences.moment.zone,
  }
}
