const [START, END, UNKNOWN] = [0, 2, 3]
const SPECIAL = /^<\/?\w+>$/
const LONGEST_PIECE = 16
const UNKNOWN_SCORE = -30

/** The likeliest way to cut a word up to some character. */
interface Cut {
  score: number
  ids: number[]
}

/** SentencePiece's unigram model. The usual library holds the 250,000 pieces as a trie of 290 MB. */
export class Tokenizer {
  readonly #ids = new Map<string, number>()
  readonly #scores: Float32Array

  constructor(vocabulary: [piece: string, score: number][]) {
    this.#scores = Float32Array.from(vocabulary, ([, score]) => score)
    for (const [id, [piece]] of vocabulary.entries()) if (!SPECIAL.test(piece)) this.#ids.set(piece, id)
  }

  pieces(text: string): number[] {
    const words = text.normalize('NFKC').split(/\s+/).filter(Boolean)
    return words.flatMap((word) => this.#cut(['▁', ...word]))
  }

  #cut(characters: string[]): number[] {
    const cuts: Cut[] = [{ score: 0, ids: [] }]
    for (let end = 1; end <= characters.length; end++) {
      let best = { start: end - 1, id: UNKNOWN, score: (cuts[end - 1] as Cut).score + UNKNOWN_SCORE }
      for (let start = end - 1, piece = ''; start >= Math.max(0, end - LONGEST_PIECE); start--) {
        piece = characters[start] + piece
        const id = this.#ids.get(piece)
        if (id === undefined) continue
        const score = (cuts[start] as Cut).score + (this.#scores[id] as number)
        if (score > best.score) best = { start, id, score }
      }
      const { ids } = cuts[best.start] as Cut
      cuts.push({ score: best.score, ids: best.id === UNKNOWN && ids.at(-1) === UNKNOWN ? ids : [...ids, best.id] })
    }
    return (cuts.at(-1) as Cut).ids
  }
}

export const asSentence = (pieces: number[]): number[] => [START, ...pieces, END]
