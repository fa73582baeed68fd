import { simplified } from './simplified.ts'

/** Most text holds only these, and needs no normalising. */
const UNUSUAL = /[^\n -~\u4e00-\u9fff，。！？、：；“”‘’《》（）]/
/** Accents, Arabic and Hebrew vowel points, and the selectors that follow emoji. */
const MARKS = /[\u0300-\u036f]|[\u064b-\u0652]|[\u05b0-\u05bc]|[\ufe00-\ufe0f]/g
const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u
const LETTER = /[\p{L}\p{N}\p{M}]/u
const PICTURE = /\p{Extended_Pictographic}/u

/** One spelling for all cases, widths and accents. The vault names files by it, so it must not change. */
export const foldLetters = (text: string): string =>
  (UNUSUAL.test(text) ? text.normalize('NFKD').replace(MARKS, '').normalize('NFC') : text).toLowerCase()

/** For matching: traditional and simplified characters have one spelling too. */
export const fold = (text: string): string => simplified(foldLetters(text))

/** As `fold`, but every character keeps its place: the few that would not, such as …, stay as they are. */
export function foldInPlace(text: string): string {
  const folded = fold(text)
  if (folded.length === text.length) return folded
  return text.replace(/[ -~]+|./gsu, (some) => (fold(some).length === some.length ? fold(some) : some))
}

const GAP = 1
const IN_WORD = 2
const IN_RUN = 3
const ALONE = 4
const END = 5
const classes = new Uint8Array(0x10000).fill(ALONE, 0xd800, 0xdc00)
for (const char of '.!?。！？\n') classes[char.charCodeAt(0)] = END

function classify(code: number): number {
  const char = String.fromCharCode(code)
  const found = LETTER.test(char) ? (UNSPACED.test(char) ? IN_RUN : IN_WORD) : PICTURE.test(char) ? ALONE : GAP
  classes[code] = found
  return found
}

const classOf = (code: number): number => classes[code] || classify(code)

export interface Reader {
  /** A word of a script that uses spaces, a number or an emoji. */
  word(word: string, from: number): void
  /** A stretch of a script whose words are not set apart, such as Chinese. */
  run(text: string, from: number, to: number): void
  endSentence?(isQuestion: boolean): void
}

/** Walks through folded text. */
export function scan(text: string, reader: Reader): void {
  for (let from = 0, to = 1; from < text.length; from = to++) {
    const code = text.charCodeAt(from)
    const kind = classOf(code)
    if (kind === GAP) continue
    if (kind === END) {
      reader.endSentence?.(code === 0x3f || code === 0xff1f)
      continue
    }
    if (kind !== ALONE) while (to < text.length && classOf(text.charCodeAt(to)) === kind) to++
    else if (code >= 0xd800 && code < 0xdc00) to++
    if (kind === IN_RUN) reader.run(text, from, to)
    // The "won" of "won't" and the "don" of "don't" are no words.
    else if (!isNegation(text, to)) reader.word(text.slice(from, to), from)
  }
}

function isNegation(text: string, end: number): boolean {
  return (text[end] === "'" || text[end] === '’') && text[end - 1] === 'n' && text[end + 1] === 't'
}

export const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })

/** A run's words, by the platform's dictionary. */
export const segment = (run: string): string[] =>
  run.length <= 2 ? [run] : Array.from(segmenter.segment(run), (word) => word.segment)

const isLatin = (char = ''): boolean => char >= 'a' && char <= 'z'

/** "Ann" is not named in "planning". */
export function placeOfName(name: string, text: string): number {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!isLatin(name[0]) || (!isLatin(text[at - 1]) && !isLatin(text[at + name.length]))) return at
  }
  return -1
}

/** A text without what doesn't change its meaning: case, width, spacing, and punctuation outside numbers. */
export const essence = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s!?;"'“”‘’「」。、]|[.,:](?!\d)/g, '')
