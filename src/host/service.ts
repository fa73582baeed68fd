import { transfer } from 'comlink'
import type { Hono } from 'hono'
import type { Language } from '../core/language.ts'
import { explain } from '../core/refusal.ts'
import type { ConversationFacts, DshPort, Turn } from './dsh-port.ts'
import { Host, type HostOptions } from './host.ts'
import { Learning } from './learning/index.ts'
import { apiRoutes, errorResponse, noSuchRoute } from './routes/app.ts'
import { assetRoutes } from './routes/assets.ts'
import { runTool } from './tools/index.ts'
import { Transfer } from './transfer/index.ts'
import { releaseMemory } from './transfer/release-memory.ts'
import type { Aside, Step } from './turns/briefing.ts'
import { runCommand } from './turns/command.ts'
import { type Standing, Turns } from './turns/turns.ts'

/** Requests and responses in the form in which they cross threads. */
export interface Envelope {
  headers: [string, string][]
  body: ReadableStream<Uint8Array> | null
}

interface Running {
  host: Host
  turns: Turns
  learning: Learning
  transfer: Transfer
  api: Hono
}

/** A store that could not be opened is tried again after this long, so that mending it needs no restart. */
const RETRY_AFTER = 3000

/** Everything that DSH's thread can ask of ours. */
export class Service {
  readonly #options: HostOptions
  readonly #dsh: DshPort
  readonly #assets: Hono
  #running: Running | undefined
  #failure: { error: unknown; at: number } | undefined

  constructor(options: HostOptions & { webDir: string }, dsh: DshPort) {
    this.#options = options
    this.#dsh = dsh
    this.#assets = assetRoutes(options.webDir).notFound(() => errorResponse(noSuchRoute(), 'en'))
  }

  /** Opens the store and starts the background jobs. Whatever is wrong with the store shows at the next request. */
  start(): void {
    try {
      this.#ready()
    } catch (error) {
      console.error('[keepsake]', explain(error, 'en'))
    }
  }

  standing(facts: ConversationFacts): Standing {
    return this.#ready().turns.standing(facts)
  }

  brief(step: Step): Promise<Aside[]> {
    return this.#ready().turns.brief(step)
  }

  endTurn(conversation: string, said: Turn): Promise<void> {
    return this.#ready().turns.end(conversation, said)
  }

  runTool(facts: ConversationFacts, name: string, args: unknown): Promise<string> {
    return this.#inOwnWords((running) => runTool(running, facts, name, args))
  }

  runCommand(facts: ConversationFacts, input: string): Promise<string> {
    return this.#inOwnWords(({ host, turns }) => runCommand(host, turns, facts, input))
  }

  async respond(request: Envelope & { url: string; method: string }): Promise<Envelope & { status: number }> {
    const init = { ...request, duplex: 'half' }
    const { status, headers, body } = await this.#route(new Request(request.url, init))
    if (!headers.has('cache-control')) headers.set('cache-control', 'no-store')
    headers.set('x-content-type-options', 'nosniff')
    return transfer({ status, headers: [...headers], body }, body ? [body] : [])
  }

  async close(): Promise<void> {
    await Promise.all([this.#running?.learning.stop(), this.#running?.transfer.stop()])
    this.#running?.host.close()
  }

  async #route(request: Request): Promise<Response> {
    if (!new URL(request.url).pathname.startsWith('/keepsake/api/')) return this.#assets.fetch(request)
    try {
      return await this.#ready().api.fetch(request)
    } catch (error) {
      // The store that remembers the language is the thing that failed.
      const language: Language = request.headers.get('accept-language')?.startsWith('en') ? 'en' : 'zh'
      return errorResponse(error, language)
    }
  }

  /** Only an error's message crosses threads, so it is put into the user's language here. */
  async #inOwnWords(work: (running: Running) => Promise<string>): Promise<string> {
    try {
      return await work(this.#ready())
    } catch (error) {
      throw new Error(explain(error, this.#running?.host.language ?? 'zh'))
    }
  }

  #ready(): Running {
    if (this.#failure && performance.now() - this.#failure.at < RETRY_AFTER) throw this.#failure.error
    try {
      this.#running ??= this.#open()
    } catch (error) {
      this.#failure = { error, at: performance.now() }
      throw error
    }
    this.#running.host.store.catchUp()
    return this.#running
  }

  #open(): Running {
    const host = new Host(this.#options, this.#dsh)
    host.store.onChange((changed) => {
      if (changed.some(({ kind }) => kind === 'settings' || kind === 'card' || kind === 'erased')) this.#dsh.refresh()
    })
    // A large shelf takes longer to fill than a turn will wait, so the likeliest one is filled ahead.
    const likeliest = host.conversations.lastUsed()
    if (likeliest) host.shelves.of(likeliest.id).then(releaseMemory, () => {})
    const learning = new Learning(host)
    const transfer = new Transfer(host)
    const api = apiRoutes(host, [learning.routes, transfer.routes])
    return { host, learning, transfer, api, turns: new Turns(host, learning) }
  }
}
