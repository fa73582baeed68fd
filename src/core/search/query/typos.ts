import type { Catalog } from '../index/catalog.ts'
import { homophonesOf } from '../index/names.ts'
import { scan, segment } from '../text.ts'
import { stem } from '../word-lists.ts'
import { surpriseOf } from './surprise.ts'

/** Shorter words are one slip away from too many others. */
const MENDED = /^[a-z]{5,20}$/
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz']
/** The user's own typos are stored too, but what is written more often than this is a word. */
const MOST_REPEATS = 3
const LONGEST_NAME = 8
/** Of a longer text only the end is proofread, since each word has hundreds of slips. */
const CHARS_READ = 200

const isRare = (word: string): boolean => surpriseOf(stem(word)) === 1

/** With a letter dropped, added, changed or swapped. People seldom miss the first. */
function* slipsOf(word: string): Generator<string> {
  for (let at = 1; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at + 1)]
    yield head + tail
    yield head + tail.charAt(0) + word.charAt(at) + tail.slice(1)
    for (const letter of LETTERS) yield* [head + letter + tail, head + letter + word.slice(at)]
  }
}

/** A name or a rare word that more records hold than hold the typed one. */
function nearMisses(typed: string, { lexicon, postings }: Catalog): string[] {
  if (!MENDED.test(typed) || !isRare(typed) || postings.count(lexicon.label(typed)) > 0) return []
  const held = postings.count(lexicon.word(typed))
  if (held > MOST_REPEATS) return []
  return [...slipsOf(typed)].filter(
    (word) =>
      lexicon.hasSpelling(word) &&
      postings.count(lexicon.word(word)) > held &&
      (isRare(word) || postings.count(lexicon.label(word)) > 0),
  )
}

/** The listed names that some neighbouring words sound like. */
function soundAlikeNames(words: string[], { names }: Catalog): string[] {
  const meant: string[] = []
  for (const first of words.keys()) {
    for (let last = first, typed = ''; last < words.length && typed.length < LONGEST_NAME; last++) {
      typed += words[last]
      const alike = typed.length > 1 ? names.soundingLike(typed) : []
      if (alike.length === 0 || alike.includes(typed) || !isRare(typed)) continue
      // Any two characters that happen to meet may sound like some name, so one of them must be right.
      const isSure = typed.length > 2 || first === last
      meant.push(...alike.filter((name) => isSure || name[0] === typed[0] || name[1] === typed[1]))
    }
  }
  return meant
}

/** A stray character is mended where one of the same sound fits both of its neighbours as the records have them. */
function soundAlikeWords(words: string[], { lexicon, postings }: Catalog): string[] {
  const isHeld = (first: string, second: string): boolean =>
    postings.count(lexicon.pair(first.charCodeAt(0), second.charCodeAt(0))) > 0
  return words.flatMap((typed, place) => {
    const [left, right] = [words[place - 1]?.at(-1), words[place + 1]?.[0]]
    if (typed.length > 1 || !left || !right || isHeld(left, typed) || isHeld(typed, right)) return []
    const fitting = [...homophonesOf(typed)].filter((char) => isHeld(left, char) && isHeld(char, right))
    return fitting.map((char) => left + char + right)
  })
}

/** What folded text seems to mean but does not spell. A common word is taken as meant. */
export function mistypedIn(line: string, catalog: Catalog): string[] {
  const meant: string[] = []
  scan(line.slice(-CHARS_READ), {
    word: (word) => meant.push(...nearMisses(word, catalog)),
    run(text, from, to) {
      const words = segment(text.slice(from, to))
      meant.push(...soundAlikeNames(words, catalog), ...soundAlikeWords(words, catalog))
    },
  })
  return [...new Set(meant)].sort()
}
