// Runs in Chromium: browsers of two tabs, each the worker's own mirror, against a real store over a line that fails.
import { equal } from '../../src/core/equal.ts'
import { LIMITS } from '../../src/core/limits.ts'
import { create, edit } from '../../src/core/records/edit.ts'
import { isRecord, KINDS, tombstone } from '../../src/core/records/schema.ts'
import { Refusal } from '../../src/core/refusal.ts'
import { DAY } from '../../src/core/time.ts'
import { Buckets } from '../../worker/buckets.ts'
import { Mirror } from '../../worker/mirror.ts'
import { seeded } from './random.ts'

const STEPS = 40
const FATES = ['arrives', 'arrives', 'arrives', 'lost', 'reply lost', 'late', 'doubled', 'overtaken']

async function host(action, body = {}) {
  const reply = await askHost(action, JSON.stringify(body))
  if (reply === 'foreign-store') throw new Refusal(reply, reply, reply)
  return JSON.parse(reply)
}

const textsOf = (record) => [record.text, ...Object.values(record.versions ?? {}).map((version) => version.text)]
const byId = (records) => Object.fromEntries(records.map((record) => [record.id, record]))
const withoutHistory = ({ stamps, versions, ...record }) => record

class Simulation {
  /** Each saved text that must still exist somewhere, with its record. */
  saved = new Map()
  /** The texts that somebody saw and replaced. Any other is current, or lost a conflict. */
  replaced = new Set()
  /** Each series of versions that some copy has been seen to fill, as its record and fate. */
  full = new Set()
  erased = new Set()
  /** Requests still on their way. */
  delayed = []
  isCalm = false
  serial = 0
  tally = { saved: 0, erased: 0, foreign: 0, thinned: 0 }

  constructor(seed) {
    this.random = seeded(seed)
    // Every other run has so little room that histories are thinned.
    LIMITS.versions = seed % 2 ? 3 : 100
    this.tools = { skew: this.random.pick([0, -DAY]) }
    this.browsers = [0, 1, 2].map((index) => ({
      name: `browser-${seed}-${index}`,
      skew: this.random.pick([0, 0, -400 * DAY, 400 * DAY, 5]),
    }))
  }

  async deliver(request) {
    const reply = await host('sync', request)
    this.noteFull([...request.records, ...reply.records])
    return reply
  }

  async exchange(browser, request) {
    const fate = this.isCalm ? 'arrives' : browser.isOffline ? 'lost' : this.random.pick(FATES)
    if (fate === 'late' || fate === 'doubled') this.delayed.push(request)
    const reply = fate !== 'lost' && fate !== 'late' && (await this.deliver(request))
    if (!reply || fate === 'reply lost') throw new Refusal('offline', '', '')
    if (fate === 'overtaken') await this.edit(this.random.pick([browser, browser, this.tools]))
    return reply
  }

  async open(browser) {
    // The next page is asked for while one is written, which no seed could order; so it meets no accidents.
    const line = { exchange: (request) => (request.packed ? this.exchange(browser, request) : host('sync', request)) }
    browser.buckets = new Buckets(browser.name, () => {})
    browser.editSession = undefined
    browser.tabs = []
    while (browser.tabs.length < 2) {
      browser.tabs.push(await Mirror.open(() => {}, browser.name, line))
      await this.rest(browser)
    }
  }

  /** Waits until its tabs have ended their rounds, and heard all that they told each other. */
  async rest({ name, tabs }) {
    const lock = `${name}-sync`
    const isAwaited = async () => (await navigator.locks.query()).pending.some((request) => request.name === lock)
    while (await navigator.locks.request(lock, isAwaited));
    // A channel that was opened last is the last to be given a message.
    const [from, to] = [new BroadcastChannel(name), new BroadcastChannel(name)]
    await new Promise((resolve) => {
      to.onmessage = ({ data }) => data.state && Object.keys(data.state).length === 0 && resolve()
      from.postMessage({ state: {} })
    })
    for (const channel of [from, to]) channel.close()
    for (const { replica, state } of tabs) {
      await replica.get([''])
      if (state.link === 'failed') throw new Error(state.failure.en)
    }
  }

  copyOf = async ({ buckets }) =>
    this.noteFull(
      await (buckets ? (await buckets.transaction('readonly')).objectStore('records').getAll() : host('dump')),
    )

  async everything() {
    return (await Promise.all([this.tools, ...this.browsers].map(this.copyOf))).flat()
  }

  noteFull(records) {
    for (const { id, versions = [] } of records) {
      const fates = Object.values(versions).map((version) => (version.fate ?? version[1]) || 'none')
      for (const [fate, series] of Map.groupBy(fates, (each) => each))
        if (series.length >= LIMITS.versions) this.full.add(`${id} ${fate}`)
    }
    return records
  }

  /** Only a full series is thinned, and a text that lost a conflict makes way only for others of its kind. */
  mayBeThinned(text, id) {
    return (this.replaced.has(text) ? ['edited', 'cut', 'none'] : ['none']).some((fate) =>
      this.full.has(`${id} ${fate}`),
    )
  }

  /** Fails if something is missing; after a disaster, forgets instead what had no other copy. */
  account(copies, afterDisaster = false) {
    const tombstones = new Set(copies.filter((record) => !isRecord(record)).map((record) => record.id))
    const texts = new Set(copies.flatMap(textsOf))
    for (const [text, { id, card }] of this.saved) {
      if (texts.has(text)) continue
      this.saved.delete(text)
      if (afterDisaster || tombstones.has(id) || tombstones.has(card)) continue
      if (!this.mayBeThinned(text, id)) throw new Error(`lost "${text}"`)
      this.tally.thinned++
    }
    for (const id of this.erased) {
      if (tombstones.has(id)) continue
      if (!afterDisaster) throw new Error(`lost the tombstone of ${id}`)
      this.erased.delete(id)
    }
  }

  async disaster(browser, strike) {
    this.account(await this.everything())
    browser.isOffline = true
    await strike()
    await this.rest(browser)
    this.account(await this.everything(), true)
    browser.isOffline = false
  }

  /** One writer's next edit, given its copy. */
  nextEdit(writer, copy) {
    const { below, pick } = this.random
    const moment = { now: 1.8e12 + writer.skew + below(3) + this.serial, zone: 'UTC' }
    const text = `text ${++this.serial}.${below(6) ? '' : ' And more, which makes a large deletion.'}`
    const records = copy.filter(isRecord)
    const card = pick(records.filter((record) => record.kind === 'card'))
    const memories = records.filter((record) => record.kind === 'memory')
    const typing = memories.find(({ id, text }) => id === writer.editSession?.id && text === writer.editSession.text)
    const memory = pick([typing, memories[0], memories[0]]) ?? pick(memories)
    const roll = below(40)
    if (!card || roll === 0) return create({ kind: 'card', id: `card ${this.serial}` }, moment)
    if (memory && roll < 3) {
      const { id } = roll === 1 && below(3) === 0 ? card : pick(memories)
      this.erased.add(id)
      this.tally.erased++
      return tombstone(id)
    }
    if (memory && roll < 7) return edit(memory, { pinned: !memory.pinned }, moment.now)

    const isNew = !memory || roll < 12
    const key = !isNew && memory === typing && below(2) ? writer.editSession.key : text
    if (key !== text && memory.text.length - text.length < 20) this.saved.delete(memory.text)
    const record = isNew
      ? create({ kind: 'memory', id: `memory ${this.serial}`, card: card.id, text }, moment)
      : edit(memory, { text }, moment.now, { editSession: key, nextGeneration: roll === 12 })
    this.noteFull([record])
    if (!isNew) this.replaced.add(memory.text)
    writer.editSession = { id: record.id, text, key }
    this.saved.set(text, record)
    this.tally.saved++
    return record
  }

  async edit(writer) {
    const record = this.nextEdit(writer, await this.copyOf(writer))
    if (!writer.tabs) return host('write', record)
    await this.random.pick(writer.tabs).change([record.id], () => record)
  }

  /** What the change feed does. It is all that makes a browser pull. */
  async hearNews(browser, choice) {
    const head = await host('head')
    await Promise.all(browser.tabs.map((tab) => tab.follow(head)))
    await this.rest(browser)
    const tab = this.random.pick(browser.tabs)
    if (tab.state.link !== 'foreign') return
    this.tally.foreign++
    if (choice === 'merge') await tab.settleForeign(choice)
    else await this.disaster(browser, () => tab.settleForeign(choice))
  }

  /** Asking for a shelf fills it, and from then on it must keep up. */
  async checkShelves(browser) {
    const copy = await this.copyOf(browser)
    for (const { id } of copy.filter(({ id }) => id.startsWith('card'))) {
      const expected = byId(copy.filter(({ card }) => card === id).map(withoutHistory))
      for (const { shelves } of browser.tabs) {
        const shelf = await shelves.of(id)
        if (!equal(byId(KINDS.flatMap((kind) => shelf.all(kind)).map(withoutHistory)), expected))
          throw new Error(`a shelf of ${browser.name} differs from its replica`)
      }
    }
  }

  async step() {
    const { below, pick } = this.random
    const browser = pick(this.browsers)
    const roll = below(100)
    if (roll < 6) await Promise.all([this.edit(browser), browser.buckets.tidy()]).then(() => browser.buckets.tidy())
    else if (roll < 42) await this.edit(browser)
    else if (roll < 52) await this.edit(this.tools)
    else if (roll < 60) browser.isOffline = !browser.isOffline
    else if (roll < 66) await this.deliverLate()
    else if (roll < 91) await this.hearNews(browser, pick(['merge', 'merge', 'discard']))
    else if (roll < 95) await host('copy-folder')
    else if (roll < 97) await this.disaster(browser, () => this.wipe(browser))
    else await this.disaster(browser, () => host('swap-folder', { copy: below(4) }))
    await this.rest(browser)
    if (below(3) === 0) await this.checkShelves(browser)
  }

  async wipe(browser) {
    await browser.buckets.remove()
    await Promise.allSettled(browser.tabs.map(({ replica }) => replica.head()))
    await this.open(browser)
  }

  async deliverLate() {
    const [request] = this.delayed.splice(this.random.below(this.delayed.length || 1), 1)
    if (request) await this.deliver(request).catch((error) => error instanceof Refusal || Promise.reject(error))
  }

  async run() {
    await host('reset', { versions: LIMITS.versions })
    for (const browser of this.browsers) await this.open(browser)
    for (let step = 0; step < STEPS; step++) await this.step()
    this.isCalm = true
    for (let round = 0; round < 3; round++) for (const browser of this.browsers) await this.hearNews(browser, 'merge')

    const final = await this.copyOf(this.tools)
    for (const browser of this.browsers) {
      if (!equal(byId(await this.copyOf(browser)), byId(final)))
        throw new Error(`${browser.name} differs from the host`)
      if (browser.tabs.some(({ state }) => state.waiting > 0 || state.link !== 'online'))
        throw new Error(`${browser.name} has not come to rest`)
      await this.checkShelves(browser)
    }
    this.account(final)
    if (final.some((record) => this.erased.has(record.card))) throw new Error('a record outlived its erased card')
    return this.tally
  }
}

// A mirror tries again after a while by itself. Here only the seed says when.
globalThis.setTimeout = () => 0

globalThis.simulate = async (seed) => {
  const simulation = new Simulation(seed)
  try {
    return await simulation.run()
  } catch (error) {
    throw new Error(`seed ${seed}: ${error.message}`)
  } finally {
    await Promise.all(simulation.browsers.map(({ buckets }) => buckets?.remove()))
  }
}
