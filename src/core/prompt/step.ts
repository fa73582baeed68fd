// Which notes one step of a turn gets. A function of plain values: the host gathers them and logs the result.
import { derivedId, messageId } from '../ids.ts'
import type { Translate } from '../language.ts'
import type { Guard } from '../lore/finder.ts'
import type { AgendaItem } from '../memory/agenda.ts'
import { lineField } from '../memory/lines.ts'
import { derivedFrom } from '../memory/links.ts'
import type { Shelf } from '../memory/shelf.ts'
import type { Rec } from '../records/schema.ts'
import type { Settings } from '../records/settings.ts'
import type { Hit } from '../search/search.ts'
import { HOUR, iso, MINUTE, type Moment } from '../time.ts'
import { type CardParts, farewellText, greetingText, macrosOf, returnText } from './card.ts'
import { catchUp, hasMovedOn } from './catch-up.ts'
import { type LoreNote, loreNotes, type Said } from './lore.ts'
import type { Mode } from './mode.ts'
import { isPart, type Note, type NoteItem, partOf } from './note.ts'
import { portrait } from './portrait.ts'
import { hasProjectNotes, projectNotes } from './project-notes.ts'
import { bringToMind, type NoteContext, recallNote } from './recall.ts'
import { reminder } from './reminder.ts'

export interface ChosenNote extends Note {
  /** The portrait is stored as `opening`. */
  kind: 'farewell' | 'return' | 'card' | 'greeting' | 'opening' | 'catch-up' | 'recall' | 'reminder' | LoreNote['kind']
  /** For its row in the chat. */
  summary: string
  /** Tells when it must be sent again: for the card a hash of its text, and for the portrait its story. */
  digest?: string
}

/** Where a note goes, as seen from the user's message. One without text goes only into our log. */
export const placeOf = ({ kind, text }: Pick<ChosenNote, 'kind' | 'text'>): 'before' | 'after' | undefined =>
  text ? (kind === 'greeting' ? 'before' : 'after') : undefined

export interface StepFacts extends Moment {
  t: Translate
  settings: Settings
  conversation: string
  turn: number
  /** Absent when the conversation is off. `text` is given under a preset that replaces the system prompt. */
  card?: CardParts & { text?: string; mode?: Mode }
  /** Absent while it is still filling. */
  shelf?: Shelf
  /** The card that spoke in the last turn. */
  spoke: string | null
  /** The context tells the model to drop a character. */
  wasDropped: boolean
  isBlank: boolean
  /** What the user has just typed; absent in the later steps of a turn. */
  asked?: string
  /** A later step of a turn that a person began. */
  isMidTurn: boolean
  /** The last things said before it, oldest first. */
  earlier: string[]
  /** The same with their speakers, and as far back as the card's lore looks. */
  said: Said[]
  /** The memories that are closest to `asked` in meaning, if the sentence model is on and answered in time. */
  likeness?: Map<string, number>
  /** DSH's ids of the messages in the context that the user typed. */
  typed: string[]
  /** This card's notes that are in the context, oldest first. */
  inContext: { kind: string; digest?: string; turn: number; at: number; seq: number; items: NoteItem[] }[]
  /** When the last turn in the context began; 0 if that is not known. */
  lastTurnAt: number
  /** The agenda's items that have not been raised yet. */
  unraised: (shelf: Shelf) => AgendaItem[]
  /** The ids of the card's memories that were written after the store's `seq`. */
  writtenAfter: (seq: number) => string[]
  /** The portrait goes even if the context has one. */
  reread: boolean
  /** The ids of the card's latest messages, newest first. */
  latestSaid: () => string[]
  nudgedAt: number
  guard: Guard
}

export interface Choice {
  notes: ChosenNote[]
  /** The ids of the records that the message brought to mind, told now or earlier. */
  evoked: string[]
  /** Those of them that the model has before it, which counts as a weak review. */
  recalled: Rec[]
  nudged: boolean
}

type Facts = StepFacts & Required<Pick<StepFacts, 'card'>>

const idsIn = (notes: Pick<Note, 'items'>[]): Set<string> =>
  new Set(notes.flatMap((note) => note.items.map(({ id }) => id)))

/** One line about a waiting inbox, when the diary has been idle and the last nudge is long enough ago. */
function dueNudge({ settings, t, now, nudgedAt }: Facts, shelf: Shelf): string | undefined {
  if (!settings.nudge || !settings.tools || Math.abs(now - nudgedAt) < settings.nudgeGapMinutes * MINUTE)
    return undefined
  const waiting = shelf.seenBy('unprompted', 'note').filter((item) => item.type === 'inbox' && !item.done).length
  const [idleSince, present] = [iso(now - settings.nudgeIdleHours * HOUR), iso(now)]
  if (waiting === 0 || shelf.seenBy('user', 'diary').some(({ at }) => at > idleSince && at <= present)) return undefined
  return t(
    `收件箱里有 ${waiting} 条便签还没整理，得空时用 persona_desk 看看。`,
    `${waiting} notes wait in the inbox; sort them with persona_desk when there is a moment.`,
  )
}

function introduction({
  t,
  card: { card, text },
  conversation,
  spoke,
  wasDropped,
  isBlank,
  inContext,
}: Facts): ChosenNote[] {
  const notes: ChosenNote[] = []
  const digest = text && derivedId(text)
  const isCurrent = spoke === card.id && inContext.findLast(({ kind }) => kind === 'card')?.digest === digest
  if (text && !isCurrent) notes.push({ kind: 'card', text, items: [], summary: card.name, digest })
  if (card.voice && spoke !== card.id && (spoke || wasDropped))
    notes.push({
      kind: 'return',
      text: returnText(card, t),
      items: [],
      summary: t(`${card.name} 登场`, `${card.name} enters`),
    })
  const greeting = isBlank && greetingText(card, t, conversation)
  if (!greeting) return notes
  const lead = t('你刚才的开场白：\n', 'You opened this conversation by saying:\n')
  return [...notes, { kind: 'greeting', text: lead + greeting, items: [], summary: t('开场白', 'Greeting') }]
}

/** The portrait if the context has none, or else a catch-up once time has moved on or something is to be raised. */
function bearings(facts: Facts, context: NoteContext): ChosenNote[] {
  const { t, inContext, asked } = facts
  const lastActive = Math.max(facts.lastTurnAt, inContext.at(-1)?.at ?? 0)
  // An opening note from before there were portraits has no time.
  const opening = inContext.findLast(({ kind, at }) => kind === 'opening' && at > 0)
  const digest = (facts.card.card.voice && lineField(context.shelf.viewpoint.line)) || ''
  const hasPortrait = opening !== undefined && (opening.digest ?? '') === digest
  const last = inContext.findLast(({ kind }) => kind === 'opening' || kind === 'catch-up')
  if (hasPortrait && facts.isMidTurn && !facts.reread) return []
  const unraised = facts.unraised(context.shelf)
  const meeting = () => ({ lastActive, unraised, latestSaid: facts.latestSaid() })
  if (facts.reread || !hasPortrait || !last) {
    const note = portrait(context, facts.card.card, { ...meeting(), isSwitch: opening !== undefined && !hasPortrait })
    return [{ ...note, kind: 'opening', digest, summary: t('开场回忆', 'Portrait') }]
  }
  // In the middle of a talk only a reminder can't wait: they may have told of the rest a minute ago.
  const isPressing = unraised.some(({ stage }) => stage === 'now' || asked === undefined)
  if (!isPressing && !hasMovedOn(facts, lastActive, last.at)) return []
  const missed = { told: inContext.flatMap(({ items }) => items), written: facts.writtenAfter(last.seq) }
  return [{ ...catchUp(context, { ...meeting(), ...missed }), kind: 'catch-up', summary: t('时间与近况', 'Catch-up') }]
}

function projectOpening({ t, inContext, isMidTurn, reread }: Facts, context: NoteContext): ChosenNote[] {
  const isDue = reread || (!isMidTurn && !inContext.some(({ kind }) => kind === 'opening'))
  const note = isDue && projectNotes(context)
  return note ? [{ ...note, kind: 'opening', summary: t('项目笔记', 'Project notes') }] : []
}

function memories(facts: Facts, shelf: Shelf): Choice {
  const { t, settings, now, zone, asked, inContext } = facts
  const { card } = facts.card
  const said = new Set(
    facts.typed.flatMap((id) => [messageId(card.id, id, 'user'), messageId(card.id, id, 'assistant')]),
  )
  const nudge = dueNudge(facts, shelf)
  const context: NoteContext = { t, settings, now, zone, shelf, nudge, isKnown: ({ id }) => said.has(id) }
  if (!card.recall) return { notes: projectOpening(facts, context), evoked: [], recalled: [], nudged: false }
  const notes = bearings(facts, context)
  const hits = asked === undefined ? [] : bringToMind(context, asked, facts.earlier, facts.likeness)
  const found = hits.flatMap(({ record, isFiller }) => (isFiller ? [] : record.id))

  // A message adds nothing to the memory that was drawn from it, nor a memory to the messages that are in view.
  const told = Map.groupBy(
    [...inContext, ...notes].flatMap(({ items }) => items),
    ({ id }) => id,
  )
  const inMind = [...told.keys(), ...found].map((id) => shelf.get(id))
  const distilled = new Set(inMind.flatMap((record) => (record?.kind === 'memory' ? derivedFrom(record) : [])))
  function isNews(hit: Hit): boolean {
    const { record } = hit
    const sources = derivedFrom(record)
    if (told.get(record.id)?.some((item) => !isPart(item) || item.told === partOf(record, hit.words))) return false
    if (record.kind === 'message') return ![record.id, ...sources].some((id) => distilled.has(id))
    return sources.length === 0 || !sources.every((id) => said.has(id))
  }
  const news = hits.filter(isNews)
  const fresh = news.every(({ isFiller }) => isFiller) ? [] : news.slice(0, settings.recallCount)
  const recall = recallNote({ ...context, nudge: notes.length > 0 ? undefined : nudge }, fresh)
  if (recall)
    notes.push({
      ...recall,
      kind: 'recall',
      summary: t(`想起了 ${recall.items.length} 件事`, `Recalled ${recall.items.length}`),
    })

  const toldNow = idsIn(notes)
  // A review makes a faded memory current again, which a guess must not do.
  const recalled = hits.flatMap(({ record, isGuess }) =>
    !isGuess && (told.has(record.id) || toldNow.has(record.id)) ? record : [],
  )
  const evoked = hits.flatMap(({ record, isFiller }) => (isFiller && !toldNow.has(record.id) ? [] : record.id))
  return { notes, evoked, recalled, nudged: nudge !== undefined && notes.length > 0 }
}

/** What the card itself adds to a step. The reminder comes last, which is its whole point. */
function fromCard(facts: Facts, told: Set<string>): ChosenNote[] {
  const { t, now, zone, conversation, card: parts, turn, asked, inContext, guard } = facts
  const macros = { ...macrosOf(parts.card, t, conversation), moment: { now, zone } }
  const notes: ChosenNote[] = []
  if (asked !== undefined && parts.library.length > 0) {
    const hasGreeted = facts.isBlank || inContext.some(({ kind }) => kind === 'greeting')
    const greeting: Said = { by: 'char', text: hasGreeted ? greetingText(parts.card, t, conversation) : '' }
    const said = [...(greeting.text ? [greeting] : []), ...facts.said, { by: 'user', text: asked } as const]
    const messageCount = facts.typed.length * 2 + 1
    notes.push(...loreNotes(parts, { t, said, messageCount, macros, guard, alreadySent: (id) => told.has(id) }))
  }
  const earlier = inContext.filter(({ kind }) => kind === 'reminder')
  const due = parts.mode === 'chat' && reminder(parts, { t, turn, macros, earlier })
  return due ? [...notes, { ...due, kind: 'reminder', summary: t('人物卡的提醒', "Card's reminder") }] : notes
}

export function chooseNotes(step: StepFacts): Choice {
  const { t, card, shelf, spoke, settings } = step
  const choice: Choice = { notes: [], evoked: [], recalled: [], nudged: false }
  if (spoke && spoke !== card?.card.id)
    choice.notes.push({
      kind: 'farewell',
      text: farewellText(t),
      items: [],
      summary: t('角色已退场', 'Character dropped'),
    })
  if (!card) return choice
  const facts = { ...step, card }
  const remembers = settings.notes && (card.card.recall || hasProjectNotes(card.card))
  const remembered = remembers && shelf ? memories(facts, shelf) : { ...choice, notes: [] }
  const notes = [...choice.notes, ...introduction(facts), ...remembered.notes]
  return {
    ...remembered,
    notes: settings.notes ? [...notes, ...fromCard(facts, idsIn([...step.inContext, ...notes]))] : notes,
  }
}
