import { transfer } from 'comlink'
import type { Hono } from 'hono'
import type { Language } from '../core/language.ts'
import { explain } from '../core/refusal.ts'
import type { HostOptions } from './base.ts'
import type { ConversationFacts, DshPort, NoteMessage, PromptParts, Step, Turn } from './dsh-port.ts'
import { Host } from './host.ts'
import { api, errorResponse, noSuchRoute } from './routes/app.ts'
import { assetRoutes } from './routes/assets.ts'
import { runTool } from './tools/run.ts'
import { runCommand } from './turns/command.ts'
import { promptParts } from './turns/prompt-parts.ts'

export type ServiceOptions = HostOptions & { webDir: string }

/** Requests and responses in the form in which they cross threads. */
export interface Envelope {
  headers: [string, string][]
  body: ReadableStream<Uint8Array> | null
}

interface Running {
  host: Host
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

  constructor(options: ServiceOptions, dsh: DshPort) {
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

  promptParts(facts: ConversationFacts, known?: string): PromptParts | undefined {
    return promptParts(this.#ready().host, facts, known)
  }

  notesFor(step: Step): Promise<NoteMessage[]> {
    return this.#ready().host.turns.notesFor(step)
  }

  stepSent(conversation: string): void {
    this.#ready().host.turns.sent(conversation)
  }

  endTurn(first: Step, turn: Turn): Promise<void> {
    return this.#ready().host.turns.end(first, turn)
  }

  runTool(facts: ConversationFacts, name: string, args: unknown): Promise<string> {
    return this.#inOwnWords((host) => runTool(host, facts, name, args))
  }

  runCommand(facts: ConversationFacts, input: string): Promise<string> {
    return this.#inOwnWords((host) => runCommand(host, facts, input))
  }

  async respond(request: Envelope & { url: string; method: string }): Promise<Envelope & { status: number }> {
    const init = { ...request, duplex: 'half' }
    const { status, headers, body } = await this.#route(new Request(request.url, init))
    if (!headers.has('cache-control')) headers.set('cache-control', 'no-store')
    headers.set('x-content-type-options', 'nosniff')
    return transfer({ status, headers: [...headers], body }, body ? [body] : [])
  }

  async close(): Promise<void> {
    await this.#running?.host.close()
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
  async #inOwnWords(work: (host: Host) => Promise<string>): Promise<string> {
    try {
      return await work(this.#ready().host)
    } catch (error) {
      throw new Error(explain(error, this.#running?.host.preferences.language ?? 'zh'))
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
    if (likeliest) host.shelves.of(likeliest.id).catch(() => {})
    return { host, api: api(host) }
  }
}
