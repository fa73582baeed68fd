// Whether the right memory reaches the model. bench/lives/README.md describes the data and the two figures.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Language, translator } from '../src/core/language.ts'
import { type ChosenNote, chooseNotes, type StepFacts } from '../src/core/prompt/step.ts'
import { create } from '../src/core/records/edit.ts'
import type { Card, Memory } from '../src/core/records/schema.ts'
import { resolveSettings } from '../src/core/records/settings.ts'
import { DAY, iso } from '../src/core/time.ts'
import { mean, shelve } from './recall-data.ts'

export interface Probe {
  kind: string
  /** The user's and the assistant's messages in turn. */
  history?: string[]
  message: string
  gold: string[]
}

export interface Life {
  language: Language
  now: number
  card: Card
  memories: Memory[]
  probes: Probe[]
  quiet: string[]
}

/** Plays a new conversation, in which the user and the assistant take turns, and returns the text of each request. */
export type Player = (messages: string[]) => string[] | Promise<string[]>

export interface Score {
  reached: number
  needless: number
  byKind: Record<string, number>
  missed: Probe[]
  /** The quiet messages that brought a memory, and what they brought. */
  disturbed: { message: string; added: string[] }[]
}

const ZONE = 'Asia/Shanghai'
const GREETING = { zh: ['你好', '你好呀'], en: ['Hi', 'Hello!'] }

/** Without `cues`, the memories have no cue and no entities, like those that are typed or imported. */
export function readLife(name: string, { cues = true, now = Date.now() } = {}): Life {
  const read = (file: string): string => readFileSync(join(import.meta.dirname, 'lives', `${name}.${file}`), 'utf8')
  const moment = { now, zone: ZONE }
  const card = create({ kind: 'card', id: `${name}-${cues ? 'cued' : 'bare'}`, name: 'Mo' }, moment) as Card
  const lines = read('memories.jsonl').trim().split('\n')
  const memories = lines.map((line) => {
    const { daysAgo, ...fields } = JSON.parse(line)
    const at = iso(now - daysAgo * DAY)
    const bare = cues ? {} : { cue: '', entities: [] }
    return create({ ...fields, ...bare, kind: 'memory', card: card.id, at, reviewedAt: at }, moment) as Memory
  })
  const language = name.startsWith('en') ? 'en' : 'zh'
  return { language, now, card, memories, ...JSON.parse(read('probes.json')) }
}

export async function score({ language, memories, probes, quiet }: Life, play: Player): Promise<Score> {
  const texts = new Map(memories.map(({ id, text }) => [id, text]))
  const missed: Probe[] = []
  for (const probe of probes) {
    const request = (await play([...GREETING[language], ...(probe.history ?? []), probe.message])).at(-1) ?? ''
    if (!probe.gold.some((id) => request.includes(texts.get(id) as string))) missed.push(probe)
  }
  const disturbed: Score['disturbed'] = []
  for (const message of quiet) {
    const [before = '', after = ''] = await play([...GREETING[language], message])
    const added = [...texts.values()].filter((text) => after.includes(text) && !before.includes(text))
    if (added.length > 0) disturbed.push({ message, added })
  }
  const reachedOf = (some: Probe[]): number => mean(some.map((probe) => Number(!missed.includes(probe))))
  const kinds = [...Map.groupBy(probes, ({ kind }) => kind)]
  const byKind = Object.fromEntries(kinds.map(([kind, some]) => [kind, reachedOf(some)]))
  return { reached: reachedOf(probes), needless: disturbed.length / quiet.length, byKind, missed, disturbed }
}

/** The product's own choice of notes under default settings, without DSH: a life takes about a second. */
export function quickPlayer(
  { language, now, card, memories }: Life,
  nearest?: Map<string, Map<string, number>>,
): Player {
  const always = {
    ...{ now, zone: ZONE, t: translator(language), settings: resolveSettings({}), conversation: 'life' },
    ...{ card: { card, entries: [], weights: [], library: [] }, shelf: shelve(memories), typed: [], nudgedAt: 0 },
    ...{ wasDropped: false, reread: false, latestSaid: () => [], guard: (work) => work() },
    ...{ turn: 1, said: [], isMidTurn: false, lastTurnAt: now, unraised: () => [], writtenAfter: () => [] },
  } satisfies Partial<StepFacts>
  const step = (messages: string[], inContext: ChosenNote[]): ChosenNote[] => {
    const isBlank = messages.length === 1
    const turn = { asked: messages.at(-1), earlier: messages.slice(0, -1), isBlank, spoke: isBlank ? null : card.id }
    return [
      ...inContext,
      ...chooseNotes({
        ...always,
        ...turn,
        likeness: nearest?.get(turn.asked),
        inContext: inContext.map((note) => ({ ...note, turn: 1, at: now, seq: 0 })),
      }).notes,
    ]
  }
  const opened = step(GREETING[language].slice(0, 1), [])
  return (messages) => {
    const contexts = [opened]
    for (let end = 3; end <= messages.length; end += 2) contexts.push(step(messages.slice(0, end), contexts.at(-1)))
    return contexts.map((notes) => notes.map(({ text }) => text).join('\n'))
  }
}
