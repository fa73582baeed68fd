import type { ComponentChildren } from 'preact'
import { t } from '../data/index.ts'
import { Badge } from '../ui/index.ts'
import styles from './record.module.css'

/** Characters kept before the first match, when a text must be cut for it to show. */
const LEAD = 24

export function Matched({ words = [] }: { words: string[] | undefined }): JSX.Element | null {
  if (words.length === 0) return null
  return <Badge accent>{t(`命中「${words.join('、')}」`, `matched "${words.join(', ')}"`)}</Badge>
}

/** Finds any of the words, though not "art" in "party". */
function patternOf(words: string[]): RegExp {
  const sources = words.map(
    (word) => (/^[a-z]/i.test(word) ? '(?<![a-zA-Z])' : '') + word.replace(/[^\p{L}\p{N}]/gu, escaped),
  )
  return new RegExp(`(${sources.sort((a, b) => b.length - a.length).join('|')})`, 'u')
}

const escaped = (char: string): string => `\\u{${char.codePointAt(0)?.toString(16)}}`

export function marked(text: string, words: string[]): ComponentChildren {
  if (words.length === 0) return text
  return text.split(patternOf(words)).map((piece, place) =>
    place % 2 === 0 ? (
      piece
    ) : (
      <mark key={place} class={styles.mark}>
        {piece}
      </mark>
    ),
  )
}

/** A text from a little before its first match, if that would otherwise be out of sight. */
export function fromMatch(text: string, words: string[]): string {
  const first = words.length > 0 ? text.search(patternOf(words)) : -1
  const isInSight = first < 3 * LEAD && text.slice(0, Math.max(first, 0)).split('\n').length < 3
  if (isInSight) return text
  const from = Math.max(first - LEAD, text.lastIndexOf('\n', first) + 1)
  return `…${text.slice(from).replace(/^\p{Surrogate}/u, '')}`
}
