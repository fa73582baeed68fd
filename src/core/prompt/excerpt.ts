// The telling part of a text that is too long to give whole.
import { fold } from '../search/text.ts'
import { countTokens } from './tokens.ts'

/** Up to the end of a sentence; one that runs on is taken in pieces, which end between words where they can. */
const PIECE = /\s*(?:.{1,60}?(?:[。！？!?…]+["”」）)]*|\.(?=\s)|$)|.{1,60}[\s，、；]|.{1,60})/gmu

const piecesOf = (text: string): string[] => text.trim().match(PIECE) ?? []

/** A word counts for less the more pieces hold it. */
function placeOf(words: string[], pieces: string[]): number {
  const folded = pieces.map(fold)
  const scores = pieces.map(() => 0)
  for (const word of words.map(fold)) {
    const places = folded.flatMap((piece, place) => (piece.includes(word) ? place : []))
    for (const place of places) scores[place] = (scores[place] ?? 0) + 1 / places.length
  }
  const best = scores.reduce((most, score) => Math.max(most, score), 0)
  return best > 0 ? scores.indexOf(best) : -1
}

/** Equal for two lists of words that point to the same part of a text. */
export const focusOf = (text: string, words: string[]): number => placeOf(words, piecesOf(text))

/** About `tokens` of it: around the words, or without any how it begins and ends. */
export function excerpt(text: string, tokens: number, words: string[] = []): string {
  const pieces = piecesOf(text)
  const [focus, last] = [placeOf(words, pieces), pieces.length - 1]
  // What follows a match usually says more about it than what leads up to it.
  const distance = (place: number): number =>
    focus < 0 ? Math.min(place, 2 * (last - place) + 0.5) : Math.max(place - focus, 2 * (focus - place))
  const kept = new Set<number>()
  let room = tokens
  for (const place of [...pieces.keys()].sort((a, b) => distance(a) - distance(b))) {
    room -= countTokens(pieces[place] ?? '')
    if (room < 0 && kept.size > 0) break
    kept.add(place)
  }
  return pieces
    .map((piece, place) => (kept.has(place) ? piece : place === 0 || kept.has(place - 1) ? '[…]' : ''))
    .join('')
}

/** About the last `tokens` of it. */
export function ending(text: string, tokens: number): string {
  const pieces = piecesOf(text)
  let room = tokens
  const cut = pieces.findLastIndex((piece) => {
    room -= countTokens(piece)
    return room < 0
  })
  return (cut < 0 ? '' : '[…]') + pieces.slice(cut + 1).join('')
}
