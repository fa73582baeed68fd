import { hash32 } from '../ids.ts'
import { type Language, translator } from '../language.ts'
import type { Card } from '../records/schema.ts'
import { localDay, localTime, type Moment } from '../time.ts'

export interface MacroValues {
  char: string
  user: string
  /** Fixes every random value; the conversation's id. */
  seed: string
  /** Without it, clock macros become neutral words, so that the text is the same at any time. */
  moment?: Moment
  /** What `{{original}}` stands for. */
  original?: string
}

const MARKS = /(\{\{(?!\{)|\}\}|<(?:bot|char|user)>)/i
/** It starts only where a run of spaces does, which keeps the time linear. */
const TRIM = /(?:(?<!\s)\s+)?\{\{trim\}\}\s*/gi
/** Each level of nesting copies its text once more, so this keeps the time linear. */
const DEEPEST = 8
const MOST_DICE = 100

/** A V3 card's `nickname` stands in for its name, until the user renames the card. */
export function characterName(card: Pick<Card, 'name' | 'original'>): string {
  const { name, nickname } = (card.original?.data ?? {}) as Record<string, unknown>
  const isRenamed = typeof name === 'string' && name.trim() !== '' && name.trim() !== card.name
  return (!isRenamed && typeof nickname === 'string' && nickname.trim()) || card.name
}

function roll(formula: string, draw: (below: number) => number): string | undefined {
  const [, count, sides, bonus] = /^(?:(\d*)d)?(\d{1,9})([+-]\d{1,9})?$/i.exec(formula.replaceAll(' ', '')) ?? []
  const dice = Number(count || 1)
  if (!Number(sides) || dice > MOST_DICE) return undefined
  let total = Number(bonus ?? 0)
  for (let die = 0; die < dice; die++) total += 1 + draw(Number(sides))
  return String(total)
}

function clock(name: string, moment: Moment | undefined, language: Language): string | undefined {
  const t = translator(language)
  if (/^idle_?duration$/.test(name)) return t('一阵子', 'a while')
  if (/^(?:iso)?time$/.test(name)) return moment ? localTime(moment.now, moment.zone) : t('此刻', 'the present time')
  if (!/^(?:(?:iso)?date|weekday)$/.test(name)) return undefined
  if (!moment) return t('今天', 'today')
  if (name !== 'weekday') return localDay(moment.now, moment.zone)
  return new Date(moment.now).toLocaleDateString(language, { weekday: 'long', timeZone: moment.zone })
}

/** What one text's macros stand for; undefined for a macro that we don't know. */
function resolver(text: string, values: MacroValues): (macro: string) => string | undefined {
  const { char, user, original = '' } = values
  const plain = new Map(Object.entries({ char, bot: char, user, original, newline: '\n', noop: '' }))
  const language = /\p{Script=Han}/u.test(text) ? 'zh' : 'en'
  const seed = hash32(text, hash32(values.seed))
  let draws = 0
  const draw = (below: number): number => hash32(String(draws++), seed) % below

  return (macro) => {
    if (macro.startsWith('//')) return ''
    const [head = '', word = '', separator] = /^(\w+)(?:\s*(::|:)|(\s)|$)/.exec(macro) ?? []
    const name = word.toLowerCase()
    if (word === macro) return plain.get(name) ?? clock(name, values.moment, language)
    const rest = macro.slice(head.length)
    if (name === 'roll') return roll(rest, draw)
    if (!separator) return undefined
    if (name === 'comment' || name === 'hidden_key') return ''
    if (name === 'reverse') return [...rest].reverse().join('')
    if (name !== 'random' && name !== 'pick') return undefined
    const choices = rest.split(rest.includes('::') ? '::' : /(?<!\\),/)
    return choices[draw(choices.length)]?.replaceAll('\\,', ',').trim()
  }
}

/** Expands the macros of character cards, innermost first. An unknown one stays as it is. */
export function expandMacros(text: string, values: MacroValues): string {
  if (!MARKS.test(text)) return text
  const resolve = resolver(text, values)
  const pieces: string[] = []
  const open: { start: number; depth: number }[] = []
  for (const [index, piece] of text.split(MARKS).entries()) {
    const isMark = index % 2 === 1
    if (isMark && piece === '{{') open.push({ start: pieces.length, depth: 1 })
    pieces.push(isMark && piece.startsWith('<') ? (resolve(piece.slice(1, -1)) ?? piece) : piece)
    const closed = isMark && piece === '}}' && open.pop()
    if (!closed) continue
    const outer = open.at(-1)
    if (outer) outer.depth = Math.max(outer.depth, closed.depth + 1)
    if (closed.depth > DEEPEST) continue
    const macro = pieces.splice(closed.start).join('')
    pieces.push(resolve(macro.slice(2, -2).trim()) ?? macro)
  }
  return pieces.join('').replace(TRIM, '')
}
