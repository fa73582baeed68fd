// How often masking and the rule for opting out err, each way, under default settings.
import { errorsIn, sentences } from '../test/support/masking.ts'
import { optOutErrors } from '../test/support/opt-outs.ts'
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

printTable(
  HALVES.map(optOutErrors).map(({ innocent, requests, dropped, missed, wrongTurn }) => ({
    'Innocent messages that are not kept': share(dropped, innocent),
    'Requests that are left to the model': share(missed, requests),
    'Requests applied to the wrong turns': share(wrongTurn, requests),
  })),
  HALVES,
)
