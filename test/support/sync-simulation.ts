// Runs in Chromium: several real replicas against a real store, over a line that loses, doubles and delays.
import { deleteDB } from 'idb'
import { equal } from '../../src/core/equal.ts'
import { create, edit } from '../../src/core/records/edit.ts'
import { isRecord, tombstone } from '../../src/core/records/schema.ts'
import { DAY } from '../../src/core/time.ts'
import { openDatabase } from '../../worker/database.ts'
import { Replica } from '../../worker/replica.ts'
import { syncRecords } from '../../worker/sync.ts'
import { seeded } from './random.ts'

const STEPS = 40

async function host(action, body = {}) {
  const response = await fetch(`/${action}`, { method: 'POST', body: JSON.stringify(body) })
  if (!response.ok) throw new Error(await response.text())
  return response.json()
}

const line = { exchange: (request) => host('sync', request) }
const textsOf = (record) => [record.text, ...Object.values(record.versions ?? {}).map((version) => version.text)]
const isForeign = (error) => error.message === 'foreign-store'
const rethrowUnless = (isExpected) => (error) => {
  if (!isExpected(error)) throw error
}

class Simulation {
  /** Each saved text that must still exist somewhere, with its record. */
  saved = new Map()
  erased = new Set()
  /** Requests and replies still on their way. */
  delayed = []
  serial = 0
  tally = { saved: 0, erased: 0, foreign: 0 }

  constructor(seed) {
    this.random = seeded(seed)
    this.browsers = [0, 1, 2].map((index) => ({
      name: `browser-${index}`,
      skew: this.random.pick([0, 0, -400 * DAY, 400 * DAY, 5]),
    }))
  }

  async open(browser) {
    browser.db ??= await openDatabase(browser.name, () => {})
    browser.replica = new Replica(browser.db)
    browser.editSession = undefined
  }

  async evict(browser) {
    browser.db?.close()
    browser.db = undefined
    await deleteDB(browser.name)
    await this.open(browser)
  }

  copyOf = (browser) => browser.db.getAll('records')

  async everything() {
    return (await Promise.all([host('dump'), ...this.browsers.map(this.copyOf)])).flat()
  }

  /** Fails if something is missing; after a disaster, forgets instead what had no other copy. */
  account(copies, afterDisaster = false) {
    const tombstones = new Set(copies.filter((record) => !isRecord(record)).map((record) => record.id))
    const texts = new Set(copies.flatMap(textsOf))
    for (const [text, { id, card }] of this.saved) {
      if (texts.has(text)) continue
      if (!afterDisaster && !tombstones.has(id) && !tombstones.has(card)) throw new Error(`lost "${text}"`)
      this.saved.delete(text)
    }
    for (const id of this.erased) {
      if (tombstones.has(id)) continue
      if (!afterDisaster) throw new Error(`lost the tombstone of ${id}`)
      this.erased.delete(id)
    }
  }

  async disaster(strike) {
    this.account(await this.everything())
    await strike()
    this.account(await this.everything(), true)
  }

  /** One writer's next edit, given its copy. */
  nextEdit(writer, copy) {
    const { below, pick } = this.random
    const moment = { now: 1.8e12 + writer.skew + below(3) + this.serial, zone: 'UTC' }
    const text = `text ${++this.serial}`
    const records = copy.filter(isRecord)
    const card = pick(records.filter((record) => record.kind === 'card'))
    const typing = records.find(
      (record) => record.id === writer.editSession?.id && record.text === writer.editSession.text,
    )
    const memory = (below(2) && typing) || pick(records.filter((record) => record.kind === 'memory'))
    const roll = below(40)
    if (!card || roll === 0) return create({ kind: 'card', id: `card ${this.serial}` }, moment)
    if (memory && roll < 3) {
      const { id } = roll === 1 && below(3) === 0 ? card : memory
      this.erased.add(id)
      this.tally.erased++
      return tombstone(id)
    }
    if (memory && roll < 7) return edit(memory, { pinned: !memory.pinned }, moment.now)

    const isNew = !memory || roll < 14
    const key = !isNew && memory === typing ? writer.editSession.key : text
    if (key !== text) this.saved.delete(writer.editSession.text)
    const record = isNew
      ? create({ kind: 'memory', id: `memory ${this.serial}`, card: card.id, text }, moment)
      : edit(memory, { text }, moment.now, { editSession: key, nextGeneration: roll === 14 })
    writer.editSession = { id: record.id, text, key }
    this.saved.set(text, record)
    this.tally.saved++
    return record
  }

  async sync(browser, choice) {
    try {
      await syncRecords(browser.replica, line, () => {})
    } catch (error) {
      rethrowUnless(isForeign)(error)
      this.tally.foreign++
      if (choice === 'merge') await browser.replica.restart('merge')
      else await this.disaster(() => browser.replica.restart('discard'))
    }
  }

  async unreliableRound(browser) {
    const request = { ...(await browser.replica.outbox(1 + this.random.below(4))), pictures: [] }
    const send = () => line.exchange(request).catch(rethrowUnless(isForeign))
    const fate = this.random.pick(['arrives', 'lost', 'late', 'doubled', 'request late'])
    if (fate === 'request late') return this.delayed.push(send)
    const reply = await send()
    const { replica } = browser
    const deliver = () => reply && replica === browser.replica && replica.apply(request.cursor, reply)
    if (fate === 'arrives' || fate === 'doubled') await deliver()
    if (fate === 'late' || fate === 'doubled') this.delayed.push(deliver)
  }

  async step(tools) {
    const { below, pick } = this.random
    const browser = pick(this.browsers)
    const roll = below(100)
    if (roll < 38) {
      const record = this.nextEdit(browser, await this.copyOf(browser))
      await browser.replica.change([record.id], () => record)
    } else if (roll < 48) await host('write', this.nextEdit(tools, await host('dump')))
    else if (roll < 68) await this.unreliableRound(browser)
    else if (roll < 76) await this.delayed.splice(below(this.delayed.length || 1), 1)[0]?.()
    else if (roll < 91) await this.sync(browser, pick(['merge', 'merge', 'discard']))
    else if (roll < 95) await host('copy-folder')
    else if (roll < 97) await this.disaster(() => this.evict(browser))
    else await this.disaster(() => host('swap-folder', { copy: below(4) }))
  }

  async run() {
    await Promise.all([host('reset'), ...this.browsers.map((browser) => this.evict(browser))])
    const tools = { skew: this.random.pick([0, -DAY]) }
    for (let step = 0; step < STEPS; step++) await this.step(tools)
    for (let round = 0; round < 3; round++) for (const browser of this.browsers) await this.sync(browser, 'merge')

    const byId = (copy) => Object.fromEntries(copy.map((record) => [record.id, record]))
    const final = await host('dump')
    for (const browser of this.browsers) {
      if (!equal(byId(await this.copyOf(browser)), byId(final)))
        throw new Error(`${browser.name} differs from the host`)
      if ((await browser.replica.countDirty()) > 0) throw new Error(`${browser.name} still has edits waiting`)
    }
    this.account(final)
    if (final.some((record) => this.erased.has(record.card))) throw new Error('a record outlived its erased card')
    return this.tally
  }
}

globalThis.simulate = async (seed) => {
  const simulation = new Simulation(seed)
  try {
    return await simulation.run()
  } catch (error) {
    throw new Error(`seed ${seed}: ${error.message}`)
  } finally {
    for (const { db } of simulation.browsers) db?.close()
  }
}
