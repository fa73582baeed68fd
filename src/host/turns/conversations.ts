import { firstMode, type Mode, mayWork } from '../../core/prompt/mode.ts'
import type { Card } from '../../core/records/schema.ts'
import { Part, type Uses } from '../base.ts'
import type { ConversationFacts } from '../dsh-port.ts'
import type { Decisions } from './decisions.ts'
import type { NoteLog } from './note-log.ts'

export interface Switch {
  card: string | null
  /** It recalls, but writes nothing. */
  incognito: boolean
  /** The card that spoke in the last turn, whose voice the model may still be using. */
  spoke: string | null
  /** The card that it last had, for switching it on again. */
  own: string | null
  /** When the card was last chosen. */
  switched: number
  /** As chosen, or as it began. Null for one that was under way before it had a card. */
  mode: Mode | null
  /** The card that the user, by a click, gave DSH's tools here. */
  trusted: string | null
  /** The story of its card that it follows, once one was chosen or spoken in. */
  line: string | null
}

const OFF: Switch = {
  card: null,
  incognito: false,
  spoke: null,
  own: null,
  switched: 0,
  mode: null,
  trusted: null,
  line: null,
}

interface Needs extends Uses<'db' | 'preferences' | 'cards' | 'dsh'> {
  decisions: Decisions
  noteLog: NoteLog
}

/** Which card each conversation is on. One that was never switched has no row. */
export class Conversations extends Part<Needs> {
  #stored(id: string): Switch | undefined {
    const row = this.needs.db.one<Switch>(
      'SELECT card, incognito, spoke, own, switched, mode, trusted, line FROM conversations WHERE id = ?',
      id,
    )
    return row && { ...row, incognito: Boolean(row.incognito) }
  }

  get(id: string): Switch {
    return this.#stored(id) ?? OFF
  }

  /** Like `get`, but a fork takes after its parent and a blank conversation after the user's default. */
  resolve(facts: ConversationFacts): Switch {
    const state = this.#inherited(facts)
    const card = facts.blank && !state.mode && this.cardOf(state)
    if (!card) return state
    return { ...state, mode: facts.isHeadless ? 'work' : firstMode(card, this.needs.preferences.settings.tools) }
  }

  #inherited({ id, project, blank, fork, createdAt }: ConversationFacts): Switch {
    const stored = this.#stored(id)
    if (stored) return stored
    if (fork) {
      const parent = this.#stored(fork.parent ?? this.needs.noteLog.latestConversationOf(fork.messages) ?? '')
      const isAsItWas = parent && (parent.switched <= createdAt || parent.switched > Date.now())
      // Its story is that of the turns that it inherited, which the parent may since have left.
      return isAsItWas ? this.save(id, { ...parent, line: null }) : OFF
    }
    if (!blank) return OFF
    const { workspaceCards, defaultCard } = this.needs.preferences.settings
    return { ...OFF, card: Object.hasOwn(workspaceCards, project) ? (workspaceCards[project] ?? null) : defaultCard }
  }

  /** The card that a switch really stands for: none if it is in the trash or the master switch is off. */
  cardOf({ card }: Switch): Card | undefined {
    return card !== null && this.needs.preferences.settings.enabled ? this.needs.cards.find(card) : undefined
  }

  /** A downloaded card stays in a chat, whatever else was chosen, until the user has given it DSH's tools. */
  modeOf({ mode, trusted }: Switch, card: Card): Mode {
    return mayWork(card) || trusted === card.id ? (mode ?? 'work') : 'chat'
  }

  save(id: string, change: Partial<Switch>): Switch {
    const held = this.get(id)
    const isOtherCard = change.card && change.card !== held.own
    const next = { ...held, ...(isOtherCard && { line: null }), ...change }
    next.own = next.card ?? next.own
    const sql = 'REPLACE INTO conversations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)'
    this.needs.db.run(
      sql,
      id,
      next.card,
      Number(next.incognito),
      next.spoke,
      next.switched,
      next.own,
      next.mode,
      next.trusted,
      next.line,
    )
    return next
  }

  /** Call with the switch that a turn went by: a default card, and the mode that it began in, become the conversation's own. */
  adopt(id: string, { card, switched, mode }: Switch): void {
    if (card && switched === 0 && this.get(id).switched === 0) this.save(id, { card, switched: Date.now() })
    if (mode && !this.get(id).mode) this.save(id, { mode })
  }

  /** The user's choice; resolves once DSH has the conversation's tools in place. */
  async choose(
    id: string,
    change: Partial<Pick<Switch, 'card' | 'incognito' | 'mode' | 'trusted' | 'line'>>,
  ): Promise<void> {
    const { db, cards, decisions, dsh } = this.needs
    db.transaction(() => {
      if (change.card) db.setState('lastCard', cards.require(change.card).id)
      this.save(id, { ...change, switched: Date.now() })
      for (const turn of change.incognito ? decisions.owed() : [])
        if (turn.conversation === id) decisions.refuse(turn.id, 'incognito')
      decisions.save()
    })
    await dsh.refresh()
  }

  /** The card that switching on means when none is named: the conversation's own, or else the one last used. */
  lastUsed({ card, own }: Switch = OFF): Card | undefined {
    const { db, cards } = this.needs
    return cards.find(card ?? own ?? '') ?? cards.find(db.state<string>('lastCard') ?? '') ?? cards.live()[0]
  }

  /** Makes it the card that switching on means, also where another was only tried before a word was said. */
  offer(card: string): void {
    const { db } = this.needs
    db.setState('lastCard', card)
    db.run('UPDATE conversations SET own = NULL WHERE card IS NULL AND id NOT IN (SELECT conversation FROM turns)')
  }

  /** With the blank ones that are open and on by default. */
  async allOn(): Promise<{ id: string; card: string }[]> {
    const { db, cards, dsh } = this.needs
    const blank = (await dsh.loaded()).filter((facts) => facts.blank && !this.#stored(facts.id))
    const all = [
      ...db.all<{ id: string; card: string }>('SELECT id, card FROM conversations WHERE card IS NOT NULL'),
      ...blank.map((facts) => ({ id: facts.id, card: this.resolve(facts).card ?? '' })),
    ]
    return [...Map.groupBy(all, ({ card }) => card)].flatMap(([card, on]) => (cards.find(card) ? on : []))
  }

  /** Switches many at once: off, or with `isOn` back to the cards given. */
  async switchAll(conversations: { id: string; card: string }[], isOn: boolean): Promise<void> {
    this.needs.db.transaction(() => {
      for (const { id, card } of conversations)
        this.save(id, { card: isOn ? card : null, own: card, switched: Date.now() })
    })
    await this.needs.dsh.refresh()
  }
}
