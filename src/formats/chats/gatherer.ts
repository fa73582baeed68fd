import { derivedId } from '../../core/ids.ts'
import { LIMITS } from '../../core/limits.ts'
import { screen } from '../../core/privacy/screen.ts'
import { CHAT_APPS } from '../../core/records/chat-apps.ts'
import { HOUR } from '../../core/time.ts'
import type { Spool } from '../archive.ts'
import type { Bundle, StagedChat } from '../bundle.ts'
import { paced } from '../bytes.ts'
import type { Collector } from '../collector.ts'
import { asText } from '../loose.ts'
import type { Chat, Said } from './chat.ts'

/** What is read back, masked and saved in one step. */
const PAGE = { messages: 50, characters: 12_000 }

/** Times order a thread here. A reply is often stamped before its question, and two clocks differ a little. */
function inOrder(messages: Said[], began: string | undefined): Said[] {
  let last = messages.find(({ at }) => at)?.at ?? began
  return messages.map((said) => {
    const behind = said.at && last ? Date.parse(last) - Date.parse(said.at) : 0
    if (said.at && (behind <= 0 || (behind > HOUR && said.speaker === 'user'))) last = said.at
    return { ...said, at: last }
  })
}

/** Takes chats one at a time, and moves their words to the spool, so that an export is never in memory whole. */
export class Gatherer {
  readonly out: Collector
  readonly spool: Spool
  readonly #chats: StagedChat[] = []
  readonly #seen = new Set<string>()
  readonly #leftOut = { blank: 0, unkept: 0, undated: 0 }

  constructor(out: Collector, spool: Spool) {
    this.out = out
    this.spool = spool
  }

  get isEmpty(): boolean {
    return this.#chats.length + this.#leftOut.unkept === 0
  }

  get hasBlanks(): boolean {
    return this.#leftOut.blank > 0
  }

  addBlank(): void {
    this.#leftOut.blank++
  }

  /** `card` is one of the bundle's; without it, the chat goes to a card named for its character or its app. */
  async add(chat: Chat, card?: string): Promise<void> {
    const { out, spool } = this
    const spoken = inOrder(
      chat.messages.filter(({ text }) => text),
      chat.at,
    )
    // SillyTavern saves a greeting that nobody answered.
    const isGreeting = chat.story && spoken.length === 1 && spoken[0]?.speaker === 'assistant'
    if (spoken.length === 0 || isGreeting) return this.addBlank()
    const name = (chat.character || CHAT_APPS[chat.format]).slice(0, LIMITS.line)
    const owner = card ?? derivedId(chat.format, name)
    const staged: StagedChat = {
      id: '',
      card: owner,
      title: '',
      from: null,
      to: null,
      size: 0,
      keys: [],
      takenBack: [],
      pages: [],
    }
    let page: Said[] = []
    let pagedSize = 0
    const turnPage = (): void => {
      if (page.length > 0) staged.pages.push(spool.setAside(page))
      ;[page, pagedSize] = [[], staged.size]
    }
    for await (const [said, verdict] of paced(screen(spoken, out.t('[未记下]', '[not kept]')))) {
      const key = derivedId(chat.format, said.key)
      // A branch repeats its parent, and so does a file that is there twice.
      if (this.#seen.has(key + owner)) {
        if (!staged.id && verdict === 'kept' && (staged.after || said.speaker === 'user')) staged.after = key
        continue
      }
      this.#seen.add(key + owner)
      staged.id ||= derivedId(owner, key)
      if (verdict === 'taken-back' && said.speaker === 'user') staged.takenBack.push(key)
      if (verdict !== 'kept') {
        this.#leftOut.unkept++
        continue
      }
      // A title is made from the first turn, and would tell of one that was not to be kept.
      if (staged.keys.length === 0 && (chat.story || said.key === spoken[0]?.key)) staged.title = chat.title
      if (!staged.title && said.speaker === 'user') staged.title = said.text.slice(0, 30)
      staged.keys.push(key)
      staged.size += said.text.length
      staged.from ??= said.at ?? null
      staged.to = said.at ?? null
      page.push({ ...said, key })
      if (page.length >= PAGE.messages || staged.size - pagedSize >= PAGE.characters) turnPage()
    }
    turnPage()
    if (staged.keys.length + staged.takenBack.length === 0) return
    if (!staged.from) this.#leftOut.undated++
    if (!card && !out.bundle.missingCards.some(({ id }) => id === owner))
      out.bundle.missingCards.push({ id: owner, name })
    if (this.#chats.length === 0) out.bundle.format = chat.format
    // Through JSON, since a part of a string would keep all of it in memory.
    const title = JSON.parse(JSON.stringify(asText(staged.title.slice(0, 200).replace(/[\s\p{Cc}]+/gu, ' '))))
    this.#chats.push({ ...staged, title, story: chat.story })
  }

  finish(): Bundle {
    const { out } = this
    const { blank, unkept, undated } = this.#leftOut
    if (blank > 0) out.skip(out.t(`${blank} 段聊天`, `${blank} of the chats`), 'empty')
    if (unkept > 0) out.skip(out.t(`${unkept} 条消息`, `${unkept} of the messages`), 'offTheRecord')
    if (undated > 0) out.skip(out.t(`${undated} 段聊天`, `${undated} of the chats`), 'datedToday')
    return { ...out.bundle, chats: this.#chats }
  }
}
