import { Hono } from 'hono'
import { isTelling, takesBack } from '../../core/learning/cues.ts'
import { healthRoutes } from '../health/index.ts'
import type { Host } from '../host.ts'
import { Chore } from '../jobs/jobs.ts'
import { Masking, type Strictness } from '../privacy/masking.ts'
import { Vault } from '../vault/index.ts'
import { vaultRoutes } from '../vault/routes.ts'
import { Backlog } from './backlog.ts'
import { addToDigest, type Heard, newMessages, takeBackLast, withEchoes } from './capture.ts'
import { Nightly } from './nightly.ts'
import { OldConversations } from './old-conversations.ts'
import { Reflector } from './reflector.ts'
import { learningRoutes } from './routes.ts'

/** The pipeline from a finished turn to memories and diary: capture, mask, reflect. It also runs the vault. */
export class Learning {
  /** Mounted under /keepsake/api/. */
  readonly routes: Hono
  readonly #host: Host
  readonly #masking: Masking
  readonly #backlog: Backlog
  readonly #nightly: Nightly
  readonly #running: { stop(): Promise<void> }[]

  constructor(host: Host) {
    const [masking, backlog, vault] = [new Masking(host), new Backlog(host), new Vault(host)]
    const nightly = new Nightly(host, backlog)
    const reflector = new Reflector(host, backlog, masking)
    const old = new OldConversations(host, backlog, masking)
    this.#host = host
    this.#masking = masking
    this.#backlog = backlog
    this.#nightly = nightly
    this.routes = new Hono()
      .route('/', learningRoutes(host, reflector, old, masking))
      .route('/', vaultRoutes(host, vault))
      .route('/', healthRoutes({ host, backlog, reflector, vault }))
    this.#running = [
      vault,
      new Chore(host, {
        name: 'learning',
        trouble: ['整理记忆时出了问题', 'Reflection ran into trouble'],
        work: (stopped) => {
          nightly.work()
          return reflector.work(stopped)
        },
      }),
      new Chore(host, {
        name: 'old conversations',
        trouble: ['读旧对话时出了问题，稍后会再试', 'Reading old conversations failed and will be tried again'],
        work: (stopped) => old.work(stopped),
      }),
    ]
    host.store.onChange((changed) => {
      if (changed.some(({ kind }) => kind === 'settings')) host.problems.delete('masking')
      if (changed.some(({ kind }) => kind === 'erased')) backlog.dropCardless()
    })
  }

  async capture(heard: Heard): Promise<void> {
    const { db, store, settings } = this.#host
    const { card, turn } = heard
    if (!card.learning) return
    if (takesBack(turn.user)) await takeBackLast(this.#host, heard)
    const [first, ...rest] = newMessages(
      this.#host,
      withEchoes(this.#host, heard),
      (text) => this.mask(text, 'all').text,
    )
    if (!first) return this.#masking.overhear(turn.user)
    db.transaction(() => {
      store.write([first, ...rest])
      if (card.digest) addToDigest(this.#host, first)
      if (settings.reflect) this.#backlog.addTurn([first, ...rest], turn.model, isTelling(turn.user))
      this.#nightly.note([first, ...rest], turn.model)
    })
  }

  /**
   * Masks text from a tool call before it is stored, and names the rules that fired, in the user's language.
   * `asked` is the message that led to the call, whose secrets the call may repeat without their labels.
   */
  mask(text: string, strictness: Strictness, asked = ''): { text: string; masked: string[] } {
    this.#masking.overhear(asked)
    return this.#masking.mask(text, strictness)
  }

  /** Resolves once nothing more will be written. */
  async stop(): Promise<void> {
    await Promise.all(this.#running.map((part) => part.stop()))
  }
}
