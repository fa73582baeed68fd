import { expect } from 'vitest'
import { MINUTE } from '../../src/core/time.ts'

/** A reflection request taken apart: its numbered messages, and the label of a known memory. */
export function shownIn(request) {
  const prompt = request.messages.at(-1).content
  const lines = [...prompt.matchAll(/^\[(\d+)\] \d\d:\d\d (\S+): (.*)$/gm)].map(([, number, who, text]) => ({
    number: Number(number),
    isUser: who === 'User' || who === '对方',
    text,
  }))
  const known = [...prompt.matchAll(/^\[(K\d+)\] (.*)$/gm)]
  return { lines, labelOf: (words) => known.find(([, , text]) => text.includes(words))?.[1] }
}

/**
 * A scripted reflection. Each lesson is keyed by words of the user's and gives the memory drawn from them,
 * where `replaces` holds words of a known memory.
 */
export const reflecting =
  (lessons, more = (_request) => ({})) =>
  (request) => {
    const { lines, labelOf } = shownIn(request)
    const memories = lines.flatMap(({ number, isUser, text }) =>
      Object.entries(lessons)
        .filter(([words]) => isUser && text.includes(words))
        .map(([words, { replaces, ...memory }]) => ({
          quote: words,
          ...memory,
          sources: [number],
          replaces: replaces && labelOf(replaces),
        })),
    )
    return JSON.stringify({ memories, ...more(request) })
  }

export const changeSettings = (dsh, patch) => {
  const at = Date.now() + dsh.ahead
  const stamps = Object.fromEntries(Object.keys(patch).map((key) => [key, [0, at]]))
  return dsh.add({ kind: 'settings', ...patch, stamps: { '*': [0, 0], ...stamps } })
}

export const learning = (dsh) => dsh.api('GET', 'learning')

/** Lets the conversations go quiet, and waits until reflection has caught up. */
export async function goQuiet(dsh, time = 3 * MINUTE) {
  // Answered by the thread that keeps the turn, so the last turn is in by then.
  await learning(dsh)
  await dsh.advance(time)
  await expect.poll(async () => (await learning(dsh)).waiting).toBe(0)
}

export const recordsOf = async (dsh, card, kind) => (await dsh.records(kind)).filter((record) => record.card === card)

export const textsOf = async (dsh, card, kind) => (await recordsOf(dsh, card, kind)).map(({ text }) => text).sort()

export const problemsOf = async (dsh) => (await dsh.api('GET', 'status')).problems
