// Preloaded into DSH and its threads: `Date` runs ahead by the milliseconds written in a file.
const { readFileSync } = require('node:fs')

const RealDate = Date
let ahead = 0
let readAt = Number.NEGATIVE_INFINITY

function now() {
  if (performance.now() - readAt > 10) {
    ahead = Number(readFileSync(process.env.TEST_CLOCK_FILE, 'utf8')) || ahead
    readAt = performance.now()
  }
  return RealDate.now() + ahead
}

globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  get: (target, key) => (key === 'now' ? now : target[key]),
})
