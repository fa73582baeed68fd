import type { Card } from '../../core/records/schema.ts'
import type { ConversationFacts } from '../dsh-port.ts'
import type { Host } from '../host.ts'

export interface Switch {
  card: string | null
  /** It recalls, but writes nothing. */
  incognito: boolean
  /** The card that spoke in the last turn, whose voice the model may still be using. */
  spoke: string | null
  /** When the card was last chosen. */
  switched: number
}

const OFF: Switch = { card: null, incognito: false, spoke: null, switched: 0 }

/** Which card each conversation is on. One that was never switched has no row. */
export class Conversations {
  readonly #host: Host

  constructor(host: Host) {
    this.#host = host
  }

  #stored(id: string): Switch | undefined {
    const row = this.#host.db.one<Switch>('SELECT card, incognito, spoke, switched FROM conversations WHERE id = ?', id)
    return row && { ...row, incognito: Boolean(row.incognito) }
  }

  get(id: string): Switch {
    return this.#stored(id) ?? OFF
  }

  /** Like `get`, but a fork takes after its parent and a blank conversation after the user's default. */
  resolve({ id, project, blank, fork, createdAt }: ConversationFacts): Switch {
    const stored = this.#stored(id)
    if (stored) return stored
    if (fork) {
      const parent = this.#stored(fork.parent ?? this.#host.noteLog.latestConversationOf(fork.messages) ?? '')
      return parent && parent.switched <= createdAt ? this.save(id, parent) : OFF
    }
    if (!blank) return OFF
    const { workspaceCards, defaultCard } = this.#host.settings
    return { ...OFF, card: Object.hasOwn(workspaceCards, project) ? (workspaceCards[project] ?? null) : defaultCard }
  }

  /** The card that a switch really stands for: none if it is in the trash or the master switch is off. */
  cardOf({ card }: Switch): Card | undefined {
    return card !== null && this.#host.settings.enabled ? this.#host.cards.find(card) : undefined
  }

  save(id: string, change: Partial<Switch>): Switch {
    const next = { ...this.get(id), ...change }
    const sql = 'REPLACE INTO conversations VALUES (?, ?, ?, ?, ?)'
    this.#host.db.run(sql, id, next.card, Number(next.incognito), next.spoke, next.switched)
    return next
  }

  /** The user's choice; resolves once DSH has the conversation's tools in place. */
  async choose(id: string, change: Partial<Pick<Switch, 'card' | 'incognito'>>): Promise<void> {
    const { db, cards, dsh } = this.#host
    db.transaction(() => {
      if (change.card) db.setState('lastCard', cards.require(change.card).id)
      this.save(id, { ...change, switched: Date.now() })
    })
    await dsh.refresh()
  }

  /** The card that switching on means when none is named. */
  lastUsed(): Card | undefined {
    const { db, cards } = this.#host
    return cards.find(db.state<string>('lastCard') ?? '') ?? cards.live()[0]
  }

  countOn(): number {
    const sql = 'SELECT card, count(*) AS n FROM conversations WHERE card IS NOT NULL GROUP BY card'
    const rows = this.#host.db.all<{ card: string; n: number }>(sql)
    return rows.reduce((sum, { card, n }) => sum + (this.#host.cards.find(card) ? n : 0), 0)
  }

  async turnAllOff(): Promise<void> {
    this.#host.db.run('UPDATE conversations SET card = NULL')
    await this.#host.dsh.refresh()
  }
}
