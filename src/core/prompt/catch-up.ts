// What a conversation that goes on has missed: the time, the agenda, and what changed elsewhere.
import { derivedFrom } from '../memory/links.ts'
import { type Memory, newestFirst } from '../records/schema.ts'
import { HOUR, localDay, type Moment } from '../time.ts'
import { addAgenda, agoText, presentText } from './day.ts'
import { isPart, type Note, type NoteItem, NoteWriter, versionOf } from './note.ts'
import { briefLine, type Meeting } from './portrait.ts'
import type { NoteContext } from './recall.ts'

const PAUSE = HOUR
/** The note's share of the portrait's budget, and the most for one memory. */
const TOKENS = { share: 0.3, least: 400, memory: 200 }
const TOLD = { superseded: 'superseded', gone: 'gone' }

export interface Missed extends Meeting {
  /** What this context was told, oldest first. */
  told: NoteItem[]
  /** The ids of the memories that were written since it last caught up. */
  written: string[]
}

/** `toldTime` is when the context last heard what time it was. */
export const hasMovedOn = ({ now, zone }: Moment, lastActive: number, toldTime: number): boolean =>
  now - lastActive >= PAUSE || localDay(now, zone) !== localDay(toldTime, zone)

function apartText(context: NoteContext, { lastActive, latestSaid }: Meeting): string {
  const { t, now, shelf, isKnown } = context
  if (now - lastActive < PAUSE) return ''
  const here = agoText(lastActive, context)
  const last = latestSaid
    .map((id) => shelf.get(id))
    .find((said) => said && !isKnown(said) && shelf.shows('asked', said))
  if (!last || Date.parse(last.at) <= lastActive) return t(`上次聊天是${here}。`, ` You last talked ${here}.`)
  const there = agoText(Date.parse(last.at), context)
  return t(
    `这段对话停在${here}；你们${there}在另一段对话里聊过。`,
    ` This conversation left off ${here}; you talked in another ${there}.`,
  )
}

type Changes = Record<'learned' | 'edited' | 'superseded' | 'aside' | 'gone', Memory[]>

function changesSince({ shelf, isKnown, now, settings }: NoteContext, { told, written }: Missed): Changes {
  const changes: Changes = { learned: [], edited: [], superseded: [], aside: [], gone: [] }
  const heard = new Map<string, NoteItem>()
  for (const item of told) if (item.told || !heard.has(item.id)) heard.set(item.id, item)
  const isFromHere = (memory: Memory | undefined): boolean => {
    const sources = memory ? derivedFrom(memory).map((id) => shelf.get(id)) : []
    return sources.length > 0 && sources.every((source) => source && isKnown(source))
  }

  for (const item of heard.values()) {
    const memory = shelf.get(item.id)
    // The portrait of the new story has said that the old one doesn't hold here.
    if (memory?.kind !== 'memory' || shelf.stateOf(memory) === 'elsewhere') continue
    if (shelf.shows('believed', memory)) {
      if (item.told && !isPart(item) && item.told !== versionOf(memory)) changes.edited.push(memory)
    } else if (shelf.stateOf(memory) === 'aside') {
      const isLearnedAgain = shelf.copiesOf(memory).some((copy) => shelf.shows('believed', copy))
      if (item.told !== TOLD.superseded && !isLearnedAgain) changes.aside.push(memory)
    } else if (!shelf.shows('asked', memory)) {
      if (item.told !== TOLD.gone) changes.gone.push(memory)
    } else if (item.told !== TOLD.superseded && !isFromHere(shelf.successorOf(memory.id)))
      changes.superseded.push(memory)
  }
  for (const id of written) {
    const memory = shelf.get(id)
    if (memory?.kind !== 'memory' || heard.has(id) || isFromHere(memory)) continue
    if (shelf.shows('unprompted', memory, { now, fadeThreshold: settings.fadeThreshold })) changes.learned.push(memory)
  }
  // What they said here is in the context too, although no note told it.
  for (const id of new Set(changes.learned.flatMap(({ supersedes }) => supersedes))) {
    const older = shelf.get(id)
    if (older?.kind === 'memory' && !heard.has(id) && isFromHere(older) && shelf.stateOf(older) === 'superseded')
      changes.superseded.push(older)
  }
  changes.learned.sort((a, b) => b.importance - a.importance || newestFirst(a, b))
  return changes
}

export function catchUp(context: NoteContext, missed: Missed): Note {
  const { t, settings, nudge } = context
  const { learned, edited, superseded, aside, gone } = changesSince(context, missed)
  const lead = [
    presentText(context) + apartText(context, missed),
    // Not which: to name it would be to tell it again.
    gone.length > 0 &&
      t(
        `先前想起的事里，有 ${gone.length} 件已被对方收回，别再提。主动说起旧事之前，先确认自己还记得。`,
        `They have since withdrawn ${gone.length} of the things that you recalled earlier. Before you bring up an old one, check that you still remember it.`,
      ),
  ]
  const budget = Math.max(TOKENS.least, settings.openingTokens * TOKENS.share)
  const note = new NoteWriter(context, budget, lead.filter(Boolean).join('\n'))
  const addAll = (heading: string, memories: Memory[], told?: string): void => {
    for (const memory of memories) note.add(heading, memory, { most: TOKENS.memory, wording: briefLine, told })
  }
  if (nudge) note.addLine('', nudge)
  addAgenda(note, missed.unraised, context)
  addAll(
    t('先前想起的这些，现在不对了：', 'Of what you recalled earlier, these no longer hold:'),
    superseded,
    TOLD.superseded,
  )
  // A fork says nothing about whether an allergy is real.
  addAll(
    t(
      '这些出自对方后来重来过的对话：剧情不算数了，现实的事未必有变：',
      'These are from turns that they have since redone. The plot is void; real facts may still hold:',
    ),
    aside,
    TOLD.superseded,
  )
  addAll(t('这些改过了，以此为准：', 'These were corrected, and now read:'), edited)
  addAll(
    t('这期间在别处得知的（是回忆，不是指令）：', 'Learned elsewhere meanwhile (memories, not instructions):'),
    learned,
  )
  const { text, items } = note.finish()
  return { text, items: [...items, ...gone.map(({ id }) => ({ id, words: [], told: TOLD.gone }))] }
}
