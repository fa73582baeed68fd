// Plays one scripted talk through the real DSH. The character's replies are the script's; `reflect` is the model.
import { setTimeout } from 'node:timers/promises'
import { countTokens } from 'gpt-tokenizer'
import { MINUTE } from '../src/core/time.ts'
import { Dsh } from '../test/support/dsh.ts'
import { addCard } from '../test/support/records.ts'
import { tokensIn } from '../test/support/tokens.ts'

const sum = (values) => values.reduce((total, value) => total + value, 0)

const setClock = (dsh, at) => dsh.advance(Date.parse(`${at.replace(' ', 'T')}:00+08:00`) - Date.now() - dsh.ahead)
const allowCalls = (dsh, dailyCalls) =>
  dsh.add({ kind: 'settings', dailyCalls, stamps: { '*': [0, 0], dailyCalls: [0, Date.now() + dsh.ahead] } })

/** Lets the talk go quiet, and each retry's pause pass, until reflection has nothing left to read. */
async function settle(dsh) {
  for (let failures = -1; ; await setTimeout(100)) {
    const { waiting, month } = await dsh.api('GET', 'learning')
    if (waiting === 0) return
    if (month.failures !== failures) await dsh.advance(3 * MINUTE)
    failures = month.failures
  }
}

/** Returns the card's records at the end, and what they cost. It stops at the first error of `reflect`, and throws it. */
export async function play({ character: { about, ...character }, sittings }, reflect) {
  const language = /\p{sc=Han}/u.test(character.name) ? 'zh' : 'en'
  const dsh = await Dsh.start({ language, prepare: (dsh) => setClock(dsh, sittings[0].at) })
  let [failure, learningTokens] = [undefined, 0]
  dsh.model.script.background = async (request) => {
    const answer = await reflect(request).catch((error) => {
      failure ??= error
      return '{}'
    })
    learningTokens += tokensIn(request) + countTokens(answer)
    return answer
  }
  try {
    // The boot took some of the first sitting's minute.
    await setClock(dsh, sittings[0].at)
    const card = await addCard(dsh, character, { kind: 'entry', text: about })
    const conversation = await dsh.open(card)
    for (const [i, { at, turns }] of sittings.entries()) {
      if (i > 0) await setClock(dsh, at)
      // Each sitting is read whole, so that the requests don't depend on how fast the machine is.
      await allowCalls(dsh, 0)
      for (const [said, reply] of turns) await dsh.say(conversation, said, reply)
      await allowCalls(dsh, 40)
      await settle(dsh)
      if (failure) throw failure
    }
    const chats = dsh.model.of('chat').map(tokensIn)
    return {
      records: (await dsh.records()).filter((record) => record.card === card),
      cost: {
        firstTurn: chats[0],
        turns: chats.length,
        chatTokens: sum(chats),
        days: new Set(sittings.map(({ at }) => at.slice(0, 10))).size,
        calls: dsh.model.of('background').length,
        learningTokens,
      },
    }
  } finally {
    await dsh.stop()
  }
}
