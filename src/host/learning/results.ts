// Turns one answer of reflection's into writes.
import type { Answer } from '../../core/learning/answer.ts'
import { isPerson, type Message } from '../../core/learning/batches.ts'
import { checkProposal, type Finding, isNickname, knownCopy } from '../../core/learning/checks.ts'
import type { ReflectionInput } from '../../core/learning/prompt.ts'
import { withdraw } from '../../core/memory/forgetting.ts'
import { currentRecap, isInStory } from '../../core/memory/recaps.ts'
import { joined, remember } from '../../core/memory/remember.ts'
import type { Shelf } from '../../core/memory/shelf.ts'
import { restates } from '../../core/memory/wording.ts'
import { create } from '../../core/records/edit.ts'
import type { Card, Memory } from '../../core/records/schema.ts'
import { essence } from '../../core/search/text.ts'
import type { Backlog, Batch } from './backlog.ts'
import { type JustLearnedNeeds, noteLearned } from './just-learned.ts'

interface Reflection extends JustLearnedNeeds {
  backlog: Backlog
  shelf: Shelf
  card: Card
  batch: Batch
  input: ReflectionInput
  mask: (text: string) => string
}

const idsOf = (records: { id: string }[]): string[] => records.map(({ id }) => id)

/** False if the user forgot or erased one of them while the model was thinking. */
const stillStand = (messages: Message[], shelf: Shelf): boolean =>
  messages.map(({ id }) => shelf.get(id)).every((message) => message && shelf.shows('asked', message))

/** The tool remembered it from these very words, and the user undid that before reflection came to read them. */
const wasUndone = ({ fields: { text }, sources }: Finding, shelf: Shelf): boolean =>
  sources
    .flatMap(({ id }) => shelf.links.drawnFrom(id))
    .some((memory) => shelf.stateOf(memory) === 'withdrawn' && restates(memory.text)(text))

function keepMemory({ fields, sources, contradicts }: Finding, reflection: Reflection): boolean {
  const { store, shelf, card, batch, input, mask } = reflection
  const held = (memory: Memory | undefined): Memory[] => [store.find('memory', memory?.id ?? '') ?? []].flat()
  const { at, thread, project, line } = sources.at(-1) as Message
  const {
    guesses = [],
    later = [],
    older = [],
  } = Object.groupBy(contradicts.flatMap(held), (memory) => {
    if (memory.unsure) return 'guesses'
    // Old conversations are read late, so it is the later of two that stands, whichever was learned first.
    return memory.at > at && Date.parse(memory.at) <= Date.now() ? 'later' : 'older'
  })
  const memory = create({
    ...{ ...fields, kind: 'memory', card: card.id, by: 'model', at, thread, project, line },
    cue: mask(fields.cue),
    entities: fields.entities.filter((entity) => !entity.startsWith('[') && mask(entity) === entity),
    pinned: !fields.story && older.some(({ pinned }) => pinned),
    sources: idsOf(sources),
    supersedes: idsOf(older),
  })
  const { outcome, id, isNews, changes } = remember(memory, shelf, {
    how: 'found',
    now: Date.now(),
    alike: held(knownCopy(fields.text, input)),
  })
  store.apply(changes)
  // The model has just had its chance to give it a cue.
  if (outcome === 'new' && !memory.cue) reflection.backlog.markBatched([memory])
  // A guess that the talk has settled, either way, was never true enough to stay as history.
  const settled = guesses.filter((guess) => guess.id !== id && !memory.unsure && guess.story === memory.story)
  for (const guess of outcome === 'refused' ? [] : settled) store.update(guess, withdraw(Date.now()))
  if (isNews && batch.kind === 'live') noteLearned(reflection, thread, [id])
  if (outcome !== 'new') return isNews
  for (const newer of later) store.update(newer, { supersedes: joined(newer.supersedes, [memory.id]) })
  return true
}

function keepDiary(
  written: NonNullable<Answer['diary']>,
  { store, shelf, card, batch, input, mask }: Reflection,
): boolean {
  const { at, thread, project, line } = input.messages.at(-1) as Message
  const entry = create({
    ...{ kind: 'diary', card: card.id, by: 'model', day: batch.day, at, thread, project, line },
    ...{ text: mask(written.text), title: mask(written.title), cue: mask(written.cue) },
    // It may tell of any of them, so forgetting any must silence it.
    sources: idsOf(input.messages.filter(isPerson)),
  })
  return (
    shelf.copiesOf(entry).length === 0 &&
    stillStand([...input.leadIn, ...input.messages], shelf) &&
    store.write([entry]).length > 0
  )
}

/** `isPlayed` if this very answer has a memory of a role-play. */
function keepRecap(written: NonNullable<Answer['recap']>, isPlayed: boolean, reflection: Reflection): boolean {
  const { store, shelf, card, input, mask } = reflection
  const { at, thread, project, line } = input.messages.at(-1) as Message
  // Meanwhile the user may have corrected the recap that it builds on, or had something in it forgotten.
  const isOnTheLatest = currentRecap(shelf, at)?.text === input.recap?.record.text
  const isUnchanged = input.known.every(({ id }) => [shelf.get(id)].some((held) => held && shelf.shows('user', held)))
  if (!(isPlayed || isInStory(shelf)) || !isOnTheLatest || !isUnchanged) return false
  if (!stillStand([...input.leadIn, ...input.messages], shelf)) return false
  const origin = { at, thread, project, line, sources: idsOf(input.messages) }
  store.add({ kind: 'recap', card: card.id, by: 'model', text: mask(written.text), ...origin })
  const story = store.find('story', line ?? '')
  if (story && !story.name) store.update(story, { name: mask(written.title) })
  return true
}

/** Call inside the transaction that finishes the batch. */
export function keepResults(
  { memories, malformed, diary, recap, nickname }: Answer,
  given: Reflection,
): { kept: number; dropped: number } {
  const reflection = { ...given, shelf: given.shelf.from(given.input.viewpoint) }
  const { store, shelf, card, batch, input, mask } = reflection
  // The shelf hears of new records only after the commit.
  const seen = new Set<string>()
  const outcomes = (input.wants.memories ? memories : []).map((proposal) => {
    const finding = checkProposal({ ...proposal, text: mask(proposal.text) }, input)
    if (!finding || !stillStand(finding.sources, shelf) || seen.has(essence(finding.fields.text))) return false
    if (batch.kind === 'live' && wasUndone(finding, shelf)) return false
    seen.add(essence(finding.fields.text))
    return keepMemory(finding, reflection)
  })
  if (diary && input.wants.diary && card.diary) outcomes.push(keepDiary(diary, reflection))
  if (recap && input.wants.recap)
    outcomes.push(
      keepRecap(
        recap,
        memories.some(({ story }) => story),
        reflection,
      ),
    )
  const mayRename = batch.kind === 'live' || (batch.kind === 'old' && !card.nickname)
  if (nickname && mayRename && isNickname(nickname, input)) store.update(card, { nickname })
  const kept = outcomes.filter(Boolean).length
  return { kept, dropped: outcomes.length - kept + malformed }
}
