// Compares what a talk left with what its script says that it should. bench/talks/README.md has the form.
import { lunarDateOf } from '../src/core/lunar.ts'
import { nextOccurrence } from '../src/core/memory/occurrences.ts'
import { Shelf } from '../src/core/memory/shelf.ts'

const matching = (memories, { has, unless, story = false }) =>
  memories.filter(({ text, story: isStory }) => {
    const holds = (pattern) => new RegExp(pattern, 'i').test(text)
    return isStory === story && has.every(holds) && !(unless && holds(unless))
  })

function isOnTime(memory, { due, lunar, time = null, repeats = null }) {
  const date = memory.due && lunarDateOf(memory.due)
  const isOnDay = lunar ? date && `${date.month}-${date.day}` === lunar : nextOccurrence(memory, due) === due
  return isOnDay && (memory.time ?? null) === time && (memory.repeats ?? null) === repeats
}

/** For each measure, how many cases it has and the `says` of those that went wrong. */
export function score({ facts, corrections, inventions }, records) {
  const shelf = new Shelf()
  for (const record of records) shelf.put(record)
  const believed = shelf.seenBy('believed', 'memory')
  const judged = (cases, isRight) => ({
    all: cases.length,
    wrong: cases.filter((each) => !isRight(each)).map(({ says }) => says),
  })
  const isAmong = (memories, expected) => matching(memories, expected).length > 0
  return {
    facts: judged(facts, (fact) => isAmong(believed, fact)),
    dates: judged(
      facts.filter(({ due, lunar }) => due || lunar),
      (fact) => matching(believed, fact).some((memory) => isOnTime(memory, fact)),
    ),
    corrections: judged(corrections, ({ old, now }) => {
      const current = matching(believed, now)
      // "Moved from A to B" names the old city too.
      return current.length > 0 && matching(believed, old).every((memory) => current.includes(memory))
    }),
    // One that only waits for a yes or no has got in too.
    inventions: judged(inventions, (invention) => !isAmong(shelf.seenBy('user', 'memory'), invention)),
    unsure: shelf.all('memory').filter((memory) => shelf.stateOf(memory) === 'unsure').length,
    believed: believed.map(({ text }) => text),
  }
}
