import { asFlag, asInstant, asObject, asText, isObject, type Loose } from '../loose.ts'
import { asMessageText, asStory, type Chat, type Row, withoutBlocks } from './chat.ts'

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
/** `June 19, 2023 2:20pm` */
const IN_WORDS = /^([a-z]{3})[a-z]* (\d\d?), (\d{4}) (\d\d?):(\d\d) ?([ap])m$/i
/** `2024-6-5 @14h 56m 50s 682ms`, with or without the spaces. */
const WITH_UNITS = /^([\d-]+) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s(?: ?\d+ms)?$/

/** SillyTavern's own spellings of a time, which are on the user's clock, as `asInstant` reads them. */
function respelled(date: unknown): unknown {
  const two = (digits: string): string => digits.padStart(2, '0')
  return asText(date)
    .replace(WITH_UNITS, (_, day, hours, minutes, seconds) => `${day} ${hours}:${two(minutes)}:${two(seconds)}`)
    .replace(IN_WORDS, (_, month, day, year, hours, minutes, half) => {
      const hour = (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0)
      return `${year}-${MONTHS.indexOf(month.toLowerCase()) + 1}-${day} ${hour}:${minutes}`
    })
}

export const isLogRow = (row: Loose): boolean =>
  'mes' in row || 'chat_metadata' in row || ('user_name' in row && 'character_name' in row)

/** A log, read a row at a time, since its swipes can be many times the size of what is kept. */
export class TavernLog {
  readonly #zone: string
  readonly #rows: (Row & { name: string; isNarrator: boolean })[] = []
  #header: Loose = {}
  /** The characters kept so far. */
  size = 0

  constructor(zone: string) {
    this.#zone = zone
  }

  add(row: Loose): void {
    if (!('mes' in row)) {
      if (isLogRow(row)) this.#header = row
      return
    }
    const { type, tool_invocations } = asObject(row.extra)
    const isNarrator = type === 'narrator'
    // `is_system` alone marks dialogue that the user hid from the model, which is still part of what happened.
    if (tool_invocations || (type && !isNarrator && asFlag(row.is_system))) return
    const speaker = asFlag(row.is_user) ? 'user' : 'assistant'
    const written = asText(isObject(row.mes) ? row.mes.message : row.mes)
    const text = asMessageText(speaker === 'user' ? written : withoutBlocks(written, 'think|thinking'))
    const date = respelled(row.send_date)
    const [at, when = ''] = [asInstant(date, this.#zone), asInstant(date, 'UTC')]
    this.size += text.length
    if (text) this.#rows.push({ speaker, text, at, when, name: asText(row.name), isNarrator })
  }

  /** In a group, and for a narrator, the text begins with who speaks. */
  chat(title: string, isGroup = false): Chat {
    const characters = this.#rows.filter(({ speaker, isNarrator }) => speaker === 'assistant' && !isNarrator)
    const names = [...new Set(characters.map(({ name }) => name))]
    const { story, messages } = asStory(this.#rows.map(({ name, isNarrator, ...row }) => row))
    for (const [place, said] of messages.entries()) {
      const { name, isNarrator } = this.#rows[place] ?? {}
      const isNamed = isNarrator || (said.speaker === 'assistant' && (isGroup || names.length > 1))
      if (isNamed && name) said.text = `${name}: ${said.text}`
    }
    const named = asText(this.#header.character_name)
    return {
      format: 'sillytavern',
      title,
      at: asInstant(respelled(this.#header.create_date), this.#zone),
      character: named && named !== 'unused' ? named : names.slice(0, 3).join(', '),
      story,
      messages,
    }
  }
}
