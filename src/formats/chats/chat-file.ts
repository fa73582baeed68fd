// One file of chats, whose content decides its format.
import { LIMITS } from '../../core/limits.ts'
import { tooLarge } from '../../core/refusal.ts'
import { parseJson, streamItems, streamLines } from '../json.ts'
import { asList, isObject, type Loose } from '../loose.ts'
import { titleOf } from '../paths.ts'
import { isChatGpt, readChatGpt } from './chatgpt.ts'
import { isClaude, readClaude } from './claude.ts'
import { isDeepSeek, readDeepSeek } from './deepseek.ts'
import type { Gatherer } from './gatherer.ts'
import { isRisu, outOfEnvelope, readRisu } from './risuai.ts'
import { isLogRow, TavernLog } from './sillytavern.ts'

const READERS = [
  [isDeepSeek, readDeepSeek],
  [isChatGpt, readChatGpt],
  [isClaude, readClaude],
  [isRisu, readRisu],
] as const

/** A file on disk or in a zip. */
export interface ChatFile {
  path: string
  size: number
  /** Its first kilobytes. */
  head(): string
  chunks(): AsyncIterable<Uint8Array>
}

/** Inside a string a quote is escaped, so these are keys. Whether they are a chat's shows when it is read. */
const CHAT_KEY =
  /(?<!\\)"(?:(?:mapping|chat_messages|fragments|current_message_id)"\s*:|message"\s*:\s*\[|risu(?:All)?Chats?")/
const LOG_KEY = /(?<!\\)"(?:mes|chat_metadata|character_name)"\s*:/
const NOT_CHATS = /(?<!\\)"(?:format"\s*:\s*"keepsake"|spec"\s*:\s*"chara_card)/

/** `log` is a row to a line, `list` an array of chats, and `object` one chat or RisuAI's envelope. */
export type Shape = 'log' | 'list' | 'object'

export function shapeOf(head: string): Shape | undefined {
  const text = head.trimStart()
  if (NOT_CHATS.test(text)) return undefined
  const [first = ''] = text.split(/[\r\n]/, 1)
  if (text.startsWith('{') && LOG_KEY.test(first)) return 'log'
  // Its first line may be torn.
  if (/^\{.*"is_user"\s*:/m.test(text) && LOG_KEY.test(text)) return 'log'
  if (!CHAT_KEY.test(text)) return undefined
  return text.startsWith('[') ? 'list' : text.startsWith('{') ? 'object' : undefined
}

export async function readLog(into: Gatherer, { path, chunks }: ChatFile): Promise<TavernLog | undefined> {
  const log = new TavernLog(into.out.zone)
  const torn: number[] = []
  let isLog = false
  for await (const [row, line] of streamLines(chunks(), path)) {
    if (!isObject(row)) torn.push(line)
    else log.add(row)
    isLog ||= isObject(row) && isLogRow(row)
    if (log.size > LIMITS.chatSize) throw tooLarge(LIMITS.chatSize, path)
  }
  if (!isLog) return undefined
  for (const line of torn) into.out.skip(`${path}:${line}`, 'tornLine')
  return log
}

async function* valuesIn({ path, size, chunks }: ChatFile, shape: Shape): AsyncGenerator<unknown> {
  if (shape === 'list' || size > LIMITS.chatSize)
    yield* streamItems(chunks(), path, shape === 'list' ? '$.*' : '$.data.*')
  else yield* asList(parseJson(Buffer.concat(await Array.fromAsync(chunks())), path))
}

const isBlank = (json: Loose): boolean => ['mapping', 'current_message_id', 'localLore'].some((key) => key in json)

export async function readChatFile(into: Gatherer, file: ChatFile, shape: Shape): Promise<void> {
  if (shape === 'log') {
    const log = await readLog(into, file)
    return log && into.add(log.chat(titleOf(file.path)))
  }
  for await (const value of valuesIn(file, shape)) {
    for (const json of (isObject(value) ? outOfEnvelope(value) : []).filter(isObject)) {
      const [, read] = READERS.find(([fits]) => fits(json)) ?? []
      if (read) await into.add(read(json, into.out.zone))
      else if (isBlank(json)) into.addBlank()
    }
  }
  if (shape === 'object' && file.size > LIMITS.chatSize && into.isEmpty) throw tooLarge(LIMITS.chatSize, file.path)
}
