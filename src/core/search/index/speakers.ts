import type { Rec } from '../../records/schema.ts'
import { fold, placeOfName } from '../text.ts'
import { withRoom } from './columns.ts'

const ROLES = ['user', 'assistant']

interface Speaker {
  number: number
  name: string
  messages: number
}

/** Who said each message, by number; 0 for any other record. */
export class Speakers {
  of = new Int32Array(1)
  messages = 0
  readonly known = new Map<string, Speaker>()

  /** Counts a record in with 1, and out with -1. */
  count(slot: number, record: Rec, change: 1 | -1): void {
    this.of = withRoom(this.of, slot + 1)
    if (record.kind !== 'message') return
    const { known } = this
    if (!known.has(record.speaker))
      known.set(record.speaker, { number: known.size + 1, name: fold(record.speaker).trim(), messages: 0 })
    const speaker = known.get(record.speaker) as Speaker
    this.of[slot] = speaker.number
    speaker.messages += change
    this.messages += change
  }

  /** The people of imported history whom folded text names, first named first. */
  namedIn(text: string): Speaker[] {
    const placeOf = ({ name }: Speaker): number => placeOfName(name, text)
    return [...this.known.values()]
      .filter(({ name, messages }) => name.length > 1 && messages > 0 && !ROLES.includes(name))
      .filter((speaker) => placeOf(speaker) >= 0)
      .sort((a, b) => placeOf(a) - placeOf(b) || b.name.length - a.name.length)
  }
}
