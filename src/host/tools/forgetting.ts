// The memory tool's ways of not keeping, forgetting and bringing back.
import { messageId } from '../../core/ids.ts'
import { asksToRestore } from '../../core/learning/cues.ts'
import { forget, forgettingSubject, restoring, takingBack } from '../../core/memory/forgetting.ts'
import { itemOf } from '../../core/prompt/items.ts'
import type { Rec } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import { fold } from '../../core/search/text.ts'
import type { Unkept } from '../turns/decisions.ts'
import { report } from './results.ts'
import { type Call, need, recordOf } from './tool.ts'

/** A record's line, without its text if the model may no longer read that. */
export const guardedLine = (record: Rec, call: Call): string =>
  itemOf(record, call, call.shelf.shows('asked', record) ? undefined : '…')

/** What is forgotten stays out of the model's reach, even by id, until the user asks for it back. */
export const mayRestore = ({ turn }: Call): boolean => asksToRestore(turn.asked)

function refuseTurn({ decisions, turn }: Call, why: Unkept): void {
  decisions.refuse(turn.id, why)
  decisions.save()
}

export function skip(call: Call): string {
  const { store, shelf, card, turn, now, t } = call
  refuseTurn(call, 'off-the-record')
  store.apply(takingBack(messageId(card.id, turn.id, 'user'), shelf, now))
  return t('这一轮不会记下。', 'This turn will not be kept.')
}

export async function takeBack(call: Call): Promise<string> {
  skip(call)
  await call.capture.takeBack(call.turn.id, call.turn.typed.at(-1))
  return call.t('这一轮和上一轮都不会留下。', 'Neither this turn nor the one before is kept.')
}

function forgetSubject(call: Call, subject: string): string {
  const { store, shelf, card, turn, t } = call
  if (![...turn.earlier.slice(-4), turn.asked].some((said) => fold(said).includes(fold(subject))))
    throw new Refusal(
      'forbidden',
      'query：要用对方刚说过的那个名字或说法',
      'query: use the very name or word that the user has just said',
    )
  // Keeping the words that asked for it would bring it back.
  refuseTurn(call, 'forgetting')
  store.apply(forgettingSubject(subject, card.id, shelf, call))
  return t(
    '提到它的事都忘掉了，以后的也不会记；对方可以在回收站里一次恢复。除非对方先说，别再提起。',
    "Everything that names it is forgotten, and nothing more will be learned; the user can restore it all from the trash. Don't bring it up unless they do.",
  )
}

export function forgetAsked(call: Call, args: { id?: string; query?: string }): string {
  if (!args.id && args.query?.trim()) return forgetSubject(call, args.query.trim())
  const record = recordOf(call, need(args, 'id'), 'memory', 'message', 'diary')
  refuseTurn(call, 'forgetting')
  call.shown.push(record)
  const line = guardedLine(record, call)
  call.store.update(record, forget(record, call.now))
  return `${call.t('忘掉了；对方可以在面板里恢复。', 'Forgotten; the user can restore it in the panel.')}\n${line}`
}

export const notAskedBack = (): Refusal =>
  new Refusal(
    'forbidden',
    '这件事对方让你忘掉了，也没有要你恢复，所以什么也没有写入。对方可以在面板的回收站里恢复。',
    'The user had this forgotten and has not asked for it back, so nothing was written. They can restore it from the trash in the panel.',
  )

export function bringBack(call: Call, args: { id?: string }): string {
  const { store, shelf, t, now } = call
  const memory = recordOf(call, need(args, 'id'), 'memory')
  if (!shelf.shows('asked', memory) && !mayRestore(call)) throw notAskedBack()
  // Its subject must come back first.
  if (!memory.subject && shelf.links.echoesOf(memory).length > 0) throw notAskedBack()
  store.apply(restoring(memory, shelf, now))
  const done = t('想起来了。', 'Restored.')
  return memory.subject ? done : report(call, done, recordOf(call, memory.id, 'memory'))
}
