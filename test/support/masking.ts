import { readFileSync } from 'node:fs'
import { translator } from '../../src/core/language.ts'
import { resolveSettings } from '../../src/core/records/settings.ts'
import { Masking } from '../../src/host/privacy/masking.ts'

/** The product's masking under these settings, without a store for its audit list. */
export const maskingWith = (settings = {}) =>
  new Masking({
    store: { onChange() {}, db: { transaction() {} } },
    preferences: { t: translator('en'), settings: resolveSettings(settings, undefined) },
    cards: { live: () => [] },
    problems: new Map(),
  })

/** A user's message as it is stored, after the character has said `assistant`. */
export const stored = (user, assistant = '') =>
  maskingWith().mask(user, 'all', { card: 'card', user, before: { user: '', assistant } }).text

/** Model-written, model-labelled messages. The rules were tuned on `tuning`, and must never be on `held-out`. */
export const sentences = (half) =>
  readFileSync(new URL(`../fixtures/privacy/masking-${half}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

export function errorsIn(rows) {
  const results = rows.map((row) => ({ ...row, kept: stored(row.text, row.before) }))
  const guilty = results.filter(({ secrets }) => secrets.length > 0)
  const innocent = results.filter(({ secrets }) => secrets.length === 0)
  const leaked = guilty.filter(({ secrets, kept }) => secrets.some((secret) => kept.includes(secret)))
  return { guilty, innocent, leaked, changed: innocent.filter(({ text, kept }) => kept !== text) }
}
