// A model's answer is a proposal. The model judges what was meant; these rules check whose words it rests on.

import { meaningOf, THE_USER } from '../memory/wording.ts'
import { literally } from '../privacy/rules.ts'
import { type Memory, oldestFirst, type Patch } from '../records/schema.ts'
import { essence } from '../search/text.ts'
import type { Proposal } from './answer.ts'
import { isPerson, type Message } from './batches.ts'
import type { ReflectionInput } from './prompt.ts'
import { bare, whoSaid } from './quotes.ts'
import { scheduleOf } from './schedule.ts'

export interface Finding {
  fields: Patch<'memory'> & Pick<Memory, 'text' | 'cue' | 'entities'>
  /** Oldest first. */
  sources: Message[]
  /** The known memories that can't stand together with this one. */
  contradicts: Memory[]
}

type Verdict = 'sure' | 'unsure' | 'unfounded'

/** In letters. An answer this short means nothing without its question. */
const SHORT_ANSWER = 12
/** The model itself calls anything under this a guess. */
const CONFIDENT = 0.6

const textsOf = (messages: Message[]): string => messages.map((message) => message.text).join('\n')

/** A text without whatever it calls the user. */
function withoutUser(text: string, { character }: ReflectionInput): string {
  const name = character.userName && `|(?<![a-z])${literally(character.userName)}(?![a-z])`
  return text.replace(new RegExp(THE_USER.source + name, 'gi'), ' ')
}

/** Whether the assistant's own words can bear it out: in a story, or about the work or the character itself. */
function isOurs({ text, story, chapter }: Proposal, input: ReflectionInput): boolean {
  const isOwnAffair = !input.character.hasVoice || chapter === 'self' || chapter === 'voice'
  return story || (isOwnAffair && withoutUser(text, input) === text)
}

/** For a claim about the user. `words` are the lines that it rests on, out of all `lines`. */
function weigh(
  terms: Set<string>,
  { words, quoted, cited, lines }: Record<'words' | 'quoted' | 'cited' | 'lines', Message[]>,
): Verdict {
  const isAnswered = (question: Message): boolean => {
    const answer = lines.find((line, i) => i > lines.indexOf(question) && line.thread === question.thread)
    if (!answer || !isPerson(answer)) return false
    return quoted.includes(answer) || (cited.includes(answer) && bare(answer.text).length <= SHORT_ANSWER)
  }
  const { vouched = [], unvouched = [] } = Object.groupBy(words, (line) =>
    isPerson(line) || isAnswered(line) ? 'vouched' : 'unvouched',
  )
  if (unvouched.length === 0) return 'sure'
  if (vouched.length === 0) return 'unfounded'
  // It points to both sides, so only its wording can tell whose it is.
  const theirs = terms.intersection(meaningOf(textsOf(vouched)))
  const ours = terms.intersection(meaningOf(textsOf(unvouched))).difference(theirs)
  if (ours.size === 0 || theirs.size > ours.size) return 'sure'
  const hadLastWord = isPerson(words.at(-1) as Message)
  return theirs.size > 0 || hadLastWord ? 'unsure' : 'unfounded'
}

/** The proposal as it may be kept, or nothing if it is only the assistant's word or tells nothing new. */
export function checkProposal(proposal: Proposal, input: ReflectionInput): Finding | undefined {
  const { quote, sources: labels, replaces, confidence, due, lunar, time, repeats, everywhere, ...fields } = proposal
  const { leadIn, messages, known, character, zone } = input
  const lines = [...leadIn, ...messages]
  const cited = [
    ...leadIn.filter((_, i) => labels.includes(`L${i + 1}`)),
    ...messages.filter((_, i) => labels.includes(`${i + 1}`)),
  ]
  const quoted = quote.filter(bare).map((words) => whoSaid(words, lines, cited))
  const terms = meaningOf(withoutUser(proposal.text, input))
  const isChecked = quoted.length > 0 ? quoted.every((found) => found.length > 0) : cited.length > 0
  // A line cited with no quote is quoted whole. When nothing can be checked, the likely lines stand in.
  const likely = isChecked
    ? []
    : messages.filter((line) => terms.intersection(meaningOf(line.text)).size * 2 > terms.size)
  const pointed = isChecked && quoted.length > 0 ? quoted.flat() : [...quoted.flat(), ...cited, ...likely]
  const words = pointed.length > 0 ? lines.filter((line) => pointed.includes(line)) : messages.filter(isPerson)
  const verdict = isOurs(proposal, input) ? 'sure' : weigh(terms, { words, quoted: quoted.flat(), cited, lines })

  const sources = [...new Set([...words, ...cited])].sort(oldestFirst)
  const last = sources.findLast((line) => messages.includes(line))
  if (!last || verdict === 'unfounded' || bare(character.about).includes(bare(proposal.text))) return undefined
  const unsure = verdict === 'unsure' || !isChecked || confidence < CONFIDENT
  // Only the user can overturn what is known of them.
  const mayReplace = (memory: Memory): boolean =>
    sources.some(isPerson) || memory.story || (!character.hasVoice && memory.by === 'model')
  return {
    fields: {
      ...fields,
      ...scheduleOf({ due, lunar, time, repeats }, { now: Date.parse(last.at), zone }),
      ...(unsure && { unsure }),
      ...(everywhere && !character.hasVoice && { everywhere }),
    },
    sources,
    contradicts: known.filter(
      (memory, i) => replaces.some((label) => label.replace('K', '') === `${i + 1}`) && mayReplace(memory),
    ),
  }
}

/** The known memory that says the same but for what it calls the user. */
export function knownCopy(text: string, input: ReflectionInput): Memory | undefined {
  const gist = (sentence: string): string => essence(withoutUser(sentence, input))
  return input.known.find((memory) => gist(memory.text) === gist(text))
}

/** A nickname counts only if the user really used it. */
export const isNickname = (nickname: string, { messages, character }: ReflectionInput): boolean =>
  nickname !== character.name &&
  nickname !== character.userName &&
  textsOf(messages.filter(isPerson)).includes(nickname)
