import { Refusal } from '../refusal.ts'

/** One character or one group of a pattern, with its repeat count. */
interface Term {
  /** A bit for each sample character that it can match. */
  chars: bigint
  branches?: Term[][]
  min: number
  max: number
}

const TOKEN =
  /\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|k<[^>]*>|.)|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|<[^>]*>|[a-z-]*:))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gsu
const SAMPLES = 'aZ5_ \n.,-/@!中。あé😀'
const LONGEST = 2000
/** A count that varies by more than this backtracks like an unbounded one. */
const FEW = 3
/** In powers of two, the ways in which an unbounded repeat can share a text with its neighbours. */
const WAYS = 8
const MOST_WAYS = 4 * WAYS

const union = (terms: Term[]): bigint => terms.reduce((chars, term) => chars | term.chars, 0n)

function countOf(token: string): { min: number; max: number } | undefined {
  if (/^[*+?]/.test(token)) return { min: Number(token[0] === '+'), max: token[0] === '?' ? 1 : Infinity }
  const [, min, comma, max] = /^\{(\d+)(,?)(\d*)\}/.exec(token) ?? []
  return min ? { min: Number(min), max: comma ? Number(max || Infinity) : Number(min) } : undefined
}

function parse(source: string, flags: string): Term[][] {
  const escaped = (source.match(/(?<=\\u)[\da-f]{4}/gi) ?? []).map((hex) => String.fromCharCode(Number(`0x${hex}`)))
  const samples = [...new Set([...SAMPLES, ...source, ...escaped])]
  const charsOf = (token: string): bigint => {
    if (/^(?:[$^]|\\[bB])$/.test(token)) return 0n
    if (/^\\[1-9k]/.test(token)) return -1n
    const one = new RegExp(token, flags)
    return BigInt(`0b${samples.map((sample) => Number(one.test(sample))).join('')}`)
  }
  const tokens = (source.match(TOKEN) ?? []).values()
  const group = (): Term[][] => {
    let terms: Term[] = []
    const branches = [terms]
    for (const token of tokens) {
      if (token === ')') break
      const count = countOf(token)
      if (count) Object.assign(terms.at(-1) ?? {}, count)
      else if (token === '|') {
        terms = []
        branches.push(terms)
      } else {
        const inner = token.startsWith('(') ? group() : undefined
        terms.push({ chars: inner ? union(inner.flat()) : charsOf(token), branches: inner, min: 1, max: 1 })
      }
    }
    return branches
  }
  return group()
}

/** Plain brackets change nothing about matching, so they are opened up. */
const flatten = (terms: Term[]): Term[] =>
  terms.flatMap((term) =>
    term.branches?.length === 1 && term.min === 1 && term.max === 1 ? flatten(term.branches.flat()) : term,
  )

const varies = (term: Term): boolean => term.max > term.min || Boolean(term.branches?.flat().some(varies))

/** How badly a run of repeats such as `.*.*.*` competes for the same characters. */
function waysOf(terms: Term[]): number {
  let [most, ways, open] = [0, 0, 0n]
  for (const term of terms) {
    if (term.min > 0 && !(term.chars & open)) [ways, open] = [0, 0n]
    if (term.max === term.min) continue
    ways = (term.chars & open ? ways : 0) + (term.max - term.min > FEW ? WAYS : 1)
    open |= term.chars
    most = Math.max(most, ways)
  }
  return most
}

/** Whether a repeated group can read one text in several ways, as `(a+)+` and `(a|a)*` can. */
function isAmbiguous(branches: Term[][]): boolean {
  const isFenced = (loose: Term, terms: Term[]): boolean =>
    terms.some((term) => term.min > 0 && term.chars && !(term.chars & loose.chars))
  const beginAlike = (a: Term[], b: Term[]): boolean => a.every((term, i) => term.chars & (b[i]?.chars ?? -1n))
  return branches.some(
    (terms, i) =>
      waysOf(terms) > WAYS + FEW ||
      terms.some((term) => (varies(term) || isAmbiguous(term.branches ?? [])) && !isFenced(term, terms)) ||
      branches.slice(0, i).some((other) => beginAlike(terms, other)),
  )
}

const runsAway = (branches: Term[][]): boolean =>
  branches
    .map(flatten)
    .some(
      (terms) =>
        waysOf(terms) > MOST_WAYS ||
        terms.some(
          ({ branches: inner = [], max }) => (max > FEW && isAmbiguous(inner.map(flatten))) || runsAway(inner),
        ),
    )

/**
 * Compiles a pattern that a user wrote, and refuses one that is malformed (`invalid`) or has a shape that backtracks
 * without end (`too-large`). No check of shapes is complete, so whoever runs it still needs a time limit.
 */
export function checkPattern(source: string, flags = ''): RegExp {
  const shown = `/${source.length > 100 ? `${source.slice(0, 100)}…` : source}/`
  try {
    const pattern = new RegExp(source, flags)
    if (source.length <= LONGEST && !runsAway(parse(source, flags.replace(/[gy]/g, '')))) return pattern
  } catch {
    throw new Refusal('invalid', `正则表达式 ${shown} 写得不对`, `${shown} is not a valid pattern`)
  }
  throw new Refusal(
    'too-large',
    `正则表达式 ${shown} 里的重复互相重叠，匹配起来可能没完没了，请改简单一些`,
    `The pattern ${shown} has overlapping repeats and could run without end; please simplify it`,
  )
}

/** A trigger key shaped like `/pattern/flags` is a pattern, checked as above; any other is plain words. */
export function keyPattern(key: string): RegExp | undefined {
  const [, source, flags = ''] = /^\/(.+)\/([dgimsuy]*)$/s.exec(key) ?? []
  return source ? checkPattern(source, flags.replace(/[gy]/g, '')) : undefined
}
