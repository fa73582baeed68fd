import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { create } from '../../src/core/records/edit.ts'
import { bootDsh, callDsh, dshEnvironment, ROOT, runDsh } from './dsh-process.ts'
import { startModel } from './model.ts'

/** A temporary file can be renamed between being listed and being read. */
function bytesOf(path) {
  try {
    return readFileSync(path)
  } catch (error) {
    if (error.code === 'ENOENT') return Buffer.alloc(0)
    throw error
  }
}

/** The real DSH in a home of its own, with the built plugin and a scripted model. */
export class Dsh {
  scratch = mkdtempSync(join(tmpdir(), 'keepsake-'))
  home = join(this.scratch, 'home')
  workspace = join(this.scratch, 'workspace')
  dataDir = join(this.home, 'keepsake')
  clockFile = join(this.scratch, 'clock')
  ahead = 0
  model
  env
  wrapper
  node
  process
  url

  /** `plugin` is what `dsh plugin add` gets, or null for none; `prepare` runs just before the first boot. */
  static async start({ plugin = ROOT, language = 'en', env = {}, prepare = async (_dsh) => {} } = {}) {
    const dsh = new Dsh()
    mkdirSync(dsh.workspace)
    writeFileSync(dsh.clockFile, '0')
    dsh.model = await startModel()
    dsh.env = {
      ...dshEnvironment(dsh.home, dsh.model.url),
      HOME: dsh.scratch,
      KEEPSAKE_DIR: '',
      // Makes DSH use its own folder picker rather than the desktop's.
      SSH_CONNECTION: 'test',
      TZ: 'Asia/Shanghai',
      TEST_CLOCK_FILE: dsh.clockFile,
      NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'clock.cjs'))}`,
      ...env,
    }
    if (plugin) await dsh.cli('plugin', '--profile', 'web', 'add', plugin)
    await prepare(dsh)
    await dsh.boot()
    await dsh.rpc('workspace.create', { path: dsh.workspace })
    if (plugin && language) await dsh.api('PUT', 'locale', { language, zone: 'Asia/Shanghai' })
    return dsh
  }

  cli(...args) {
    return runDsh(args, { env: this.env, cwd: this.workspace })
  }

  /** Boots again on the same port, unless given another; 0 takes any. */
  async boot(port = this.url ? Number(new URL(this.url).port) : 0) {
    this.process = await bootDsh({ env: this.env, cwd: this.workspace, port, wrapper: this.wrapper, node: this.node })
    this.url = this.process.url
  }

  halt(signal) {
    return this.process.stop(signal)
  }

  async restart(port) {
    await this.halt()
    await this.boot(port)
  }

  async stop() {
    await this.halt('SIGKILL')
    this.model.stop()
    rmSync(this.scratch, { recursive: true, force: true })
  }

  /** Moves DSH's clock forward. */
  async advance(milliseconds) {
    this.ahead += milliseconds
    writeFileSync(`${this.clockFile}.next`, String(this.ahead))
    renameSync(`${this.clockFile}.next`, this.clockFile)
    await setTimeout(20)
  }

  rpc(method, payload = {}) {
    return callDsh(this.url, method, payload)
  }

  /** One of our routes; bytes and strings go as they are, anything else as JSON. */
  fetch(method, path, body) {
    const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array
    return fetch(`${this.url}/keepsake/api/${path}`, { method, body: isRaw ? body : JSON.stringify(body) })
  }

  async api(method, path, body) {
    const response = await this.fetch(method, path, body)
    const reply = await response.json()
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${reply.error.message}`)
    return reply
  }

  async starter() {
    return (await this.api('GET', 'cards'))[0].id
  }

  /** Stores drafts, as a browser's sync would. Returns the records. */
  async add(...drafts) {
    const records = drafts.flat().map((draft) => create(draft, { now: Date.now() + this.ahead, zone: 'Asia/Shanghai' }))
    await this.api('POST', 'sync', { cursor: null, records })
    return records
  }

  /** Every stored record, or those of one kind. */
  async records(kind) {
    const records = new Map()
    for (let reply = { cursor: null, remaining: 1 }; reply.remaining > 0; ) {
      reply = await this.api('POST', 'sync', { cursor: reply.cursor })
      for (const record of reply.records) records.set(record.id, record)
    }
    return [...records.values()].filter((record) => !kind || record.kind === kind)
  }

  async search(card, query) {
    return this.api('GET', `search?${new URLSearchParams({ card, q: query })}`)
  }

  /** A new conversation, on with `card` if one is given. */
  async open(card, options = {}) {
    const { sessionId } = await this.rpc('session.create', { cwd: this.workspace, ...options })
    if (card) await this.api('PUT', `conversations/${sessionId}`, { card })
    return sessionId
  }

  async #turnEnds(sessionId) {
    const { events } = await this.rpc('session.history', { sessionId })
    return events.map((entry) => entry.event ?? entry).filter((event) => event.type === 'turn/end')
  }

  /** Plays one turn to its end, with `replies` queued for it, and returns its last request. A failed turn throws. */
  async say(sessionId, text, ...replies) {
    const before = (await this.#turnEnds(sessionId)).at(-1)?.seq
    this.model.queue.push(...replies)
    await this.rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
    for (;;) {
      const end = (await this.#turnEnds(sessionId)).at(-1)
      if (end?.seq !== before) {
        if (end.data.reason.kind !== 'completed') throw new Error(`The turn failed: ${JSON.stringify(end.data.reason)}`)
        return this.model.of('chat').at(-1)
      }
      await setTimeout(15)
    }
  }

  /** Has the model call a tool in answer to `text`, and returns the result as the model received it. */
  async tool(sessionId, name, args, text = 'Go ahead.') {
    const request = await this.say(sessionId, text, { calls: [[name, args]] })
    return request.toolResults[0]
  }

  /** Runs a slash command and returns its result. */
  async command(sessionId, line) {
    return (await this.rpc('commands/execute', { args: { agentId: sessionId, line, images: [] } })).result
  }

  /** The files under the data folder whose bytes hold the text. */
  filesHolding(text) {
    return readdirSync(this.dataDir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => bytesOf(path).includes(text))
  }
}
