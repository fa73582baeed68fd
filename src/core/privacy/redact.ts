import type { Translate } from '../language.ts'
import { isAmount, lookOf, ROUND } from './looks.ts'
import { literally, type Rule, type RuleName, ruleLabels } from './rules.ts'

export interface Find {
  name: RuleName
  from: number
  to: number
  value: string
}

const CONTEXT = 100

/** Full-width letters, digits and joiners as their ASCII twins, at the same places. */
const narrow = (text: string): string =>
  text.replace(/[０-９Ａ-Ｚａ-ｚ：＝＠＃．＋－＿]/g, (char) => String.fromCharCode(char.charCodeAt(0) - 0xfee0))

/** Where the rules match. The user's own patterns also see the text exactly as it was typed. */
export function findAll(text: string, rules: Rule[]): Find[] {
  const narrowed = narrow(text)
  const finds: Find[] = []
  for (const { name, pattern, accept } of rules) {
    for (const seen of name === 'own' ? new Set([text, narrowed]) : [narrowed]) {
      let rereadUntil = 0
      pattern.lastIndex = 0
      for (let match = pattern.exec(seen); match; match = pattern.exec(seen)) {
        const value = (name !== 'own' && match[1]) || match[0]
        const to = match.index + match[0].length
        const from = to - value.length
        const around = { before: seen.slice(Math.max(0, from - CONTEXT), from), after: seen.slice(to, to + CONTEXT) }
        const verdict = value && (accept?.({ value, ...around }) ?? true)
        if (verdict) finds.push({ name: verdict === true ? name : verdict, from, to, value })
        else if (!value) pattern.lastIndex += (seen.codePointAt(to) ?? 0) > 0xffff ? 2 : 1
        else if (from > Math.max(match.index, rereadUntil)) {
          // What was turned down as a value may hold the next label, as in SECRET_ACCESS_KEY=…; once is enough.
          pattern.lastIndex = from
          rereadUntil = to
        }
      }
    }
  }
  return finds
}

/** The text with a label in place of each find. Finds that overlap go as one, under the name of the first. */
export function redact(text: string, finds: Find[], t: Translate): { text: string; fired: RuleName[] } {
  const labels = ruleLabels(t)
  const fired = new Set<RuleName>()
  let [masked, done] = ['', 0]
  for (const { name, from, to } of finds.toSorted((a, b) => a.from - b.from)) {
    if (from >= done) {
      masked += text.slice(done, from) + (name === 'home' ? '~' : `[${labels[name]}]`)
      fired.add(name)
    }
    done = Math.max(done, to)
  }
  return { text: masked + text.slice(done), fired: [...fired] }
}

/** Catches a secret that was found once when it comes back without its label, as in "Got it, hunter2". */
export function echoRule({ name, value }: Pick<Find, 'name' | 'value'>): Rule[] {
  const bare = unquoted(value)
  if (bare.length < 3 || bare.length > 200) return []
  const pattern = new RegExp(`(?<![A-Za-z\\d[])${literally(bare)}(?![A-Za-z\\d]|-\\d\\d-)`, 'gi')
  return [{ name, pattern, accept: (suspect) => !isAmount(suspect) }]
}

const unquoted = (value: string): string => value.replace(/^["'`“「【]|["'`”」】]$/g, '')

/** Where a secret's value is safe to mask by itself: one that could be a word, a year or a product would spoil prose. */
export function echoReach(value: string): 'turn' | 'card' | 'everywhere' {
  const bare = unquoted(value)
  if (!/\d|\w[@#$%&*!]\w|\w{20}/.test(bare) || bare.length < 4 || ROUND.test(bare)) return 'turn'
  return lookOf(bare) === 'random' && bare.length >= 16 ? 'everywhere' : 'card'
}
