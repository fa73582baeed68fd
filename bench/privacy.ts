// How often masking misses a credential, and how often it changes an innocent message, under default settings.
import { errorsIn, sentences } from '../test/support/masking.ts'
import { printTable } from './measure.ts'

const HALVES = ['tuning', 'held-out']

const share = (some, all) => `${some.length} of ${all.length} (${((100 * some.length) / all.length).toFixed(1)}%)`

printTable(
  HALVES.map((half) => errorsIn(sentences(half))).map(({ guilty, innocent, leaked, changed }) => ({
    'Messages in which a credential survives': share(leaked, guilty),
    'Innocent messages that are changed': share(changed, innocent),
  })),
  HALVES,
)
