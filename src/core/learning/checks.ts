// A model's answer is a proposal. These rules decide how much of it the conversation bears out.

import { meaningOf, THE_USER } from '../memory/wording.ts'
import { literally } from '../privacy/rules.ts'
import { dayOf, type Memory } from '../records/schema.ts'
import { essence } from '../search/text.ts'
import { addDays } from '../time.ts'
import { isDay, type Proposal } from './answer.ts'
import type { Message } from './batches.ts'
import { saysYes, tellsOfChange } from './cues.ts'
import type { ReflectionInput } from './prompt.ts'

export interface Finding extends Omit<Proposal, 'sources' | 'replaces'> {
  sources: Message[]
  /** The known memories that can't be true together with this one. */
  contradicts: Memory[]
}

const DAYS_AHEAD: Record<string, number> = {
  ...{ 大前天: -3, 前天: -2, 昨天: -1, 今天: 0, 明天: 1, 大后天: 3, 后天: 2 },
  ...{ 'the day before yesterday': -2, yesterday: -1, today: 0, 'the day after tomorrow': 2, tomorrow: 1 },
}
const RELATIVE_DAY = new RegExp(
  `(?<![《“"a-zA-Z以之目提然最如聪说])(?:${Object.keys(DAYS_AHEAD).join('|')}|^(?:Yesterday|Today|Tomorrow))(?![a-z》气])`,
  'g',
)

/** "Tomorrow" means nothing a month later, so it becomes the date. `ahead` is the first such date still to come. */
function withDates(text: string, today: string): { text: string; ahead?: string } {
  let ahead: string | undefined
  const dated = text.replace(RELATIVE_DAY, (word) => {
    const day = addDays(today, DAYS_AHEAD[word.toLowerCase()] ?? 0)
    if (day > today) ahead ??= day
    return day
  })
  return { text: dated, ahead }
}

const isPerson = (message: Message): boolean => message.speaker !== 'assistant'
const textsOf = (messages: Message[]): string => messages.map((message) => message.text).join('\n')

/** Whatever a memory may call the user. */
function userWords({ character }: ReflectionInput): RegExp {
  const name = character.userName && `|(?<![a-z])${literally(character.userName)}(?![a-z])`
  return new RegExp(THE_USER.source + name, 'gi')
}

/** What the user said in these messages, with any question that they answered yes to. */
function vouchedFor(cited: Message[], { messages }: ReflectionInput): string {
  const said = cited.filter(isPerson)
  const confirmed = said
    .filter((message) => saysYes(message.text))
    .flatMap((message) => messages[messages.indexOf(message) - 1]?.text.match(/[^。！.!?？\n]{1,200}[?？]/g) ?? [])
  return [textsOf(said), ...confirmed].join('\n')
}

function isBorneOut({ text, type, chapter }: Proposal, cited: Message[], input: ReflectionInput): boolean {
  const { character, messages } = input
  const claim = text.replace(userWords(input), ' ')
  const terms = meaningOf(claim).difference(meaningOf(character.name))
  const foundIn = (source: string): Set<string> => terms.intersection(meaningOf(source))
  if ((chapter === 'self' || chapter === 'voice') && claim === text)
    return foundIn(textsOf(cited)).size > 0 && foundIn(character.about).size < terms.size
  if (!cited.some(isPerson)) return false
  // Either side may propose a promise.
  if (type === 'promise') return foundIn(textsOf(cited)).size > 0
  const vouched = foundIn(vouchedFor(cited, input))
  if (type !== 'fact' && type !== 'preference') return vouched.size > 0
  const echoed = foundIn(textsOf(messages.filter((message) => !isPerson(message))))
  return vouched.size > echoed.difference(foundIn(textsOf(messages.filter(isPerson)))).difference(vouched).size
}

/** The proposal as it may be kept, or nothing if its sources don't exist or don't say it. */
export function checkProposal(proposal: Proposal, input: ReflectionInput): Finding | undefined {
  const { replaces, ...fields } = proposal
  const sources = input.messages.filter((_, i) => proposal.sources.includes(i + 1))
  const last = sources.at(-1)
  if (!last || !isBorneOut(proposal, sources, input)) return undefined

  const today = dayOf(last, input.zone)
  const { text, ahead = null } = withDates(proposal.text, today)
  const due = withDates(proposal.due ?? '', today).text
  const said = textsOf(sources.filter(isPerson))
  // One liking seldom rules out another, whatever the model thinks, and only the user can overturn a memory.
  const isOverturned = (memory: Memory): boolean =>
    said !== '' && (memory.type !== 'preference' && proposal.type !== 'preference' ? true : tellsOfChange(said))
  return {
    ...fields,
    text,
    sources,
    due: isDay(due) ? due : proposal.type === 'promise' ? ahead : null,
    contradicts: input.known.filter((memory, i) => replaces.includes(i + 1) && isOverturned(memory)),
  }
}

/** The known memory that says the same but for what it calls the user. */
export function knownCopy(text: string, input: ReflectionInput): Memory | undefined {
  const gist = (sentence: string): string => essence(sentence.replace(userWords(input), ''))
  return input.known.find((memory) => gist(memory.text) === gist(text))
}

/** A nickname counts only if the user really used it. */
export const isNickname = (nickname: string, { messages, character }: ReflectionInput): boolean =>
  nickname !== character.name &&
  nickname !== character.userName &&
  textsOf(messages.filter(isPerson)).includes(nickname)
