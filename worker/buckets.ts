// Deleted data stays readable in the browser's files until its whole storage bucket goes. So the replica moves to the
// next bucket after an erasure. The lowest-numbered database with `writes` is the one in use; 0 is the default bucket.
import { deleteDB, unwrap } from 'idb'
import { type Database, openDatabase, STORES, type Transaction } from './database.ts'

interface StorageBuckets {
  open(name: string): Promise<{ indexedDB: IDBFactory }>
  keys(): Promise<string[]>
  delete(name: string): Promise<void>
}

interface Place {
  db: Database
  number: number
}

const PAGE = 500
const STRICT = { durability: 'strict' } as const
const { storageBuckets } = navigator as { storageBuckets?: StorageBuckets }

/** Gives out transactions on the replica, whichever bucket it is in by now. */
export class Buckets {
  /** Whether the default bucket, which we can't delete, holds or has held the replica. */
  leavesTraces = !storageBuckets
  readonly #name: string
  readonly #onClosed: () => void
  /** Kept alive: once Chromium has collected a bucket's object, its database may stop answering. */
  readonly #opened: unknown[] = []
  #current: Promise<Place>

  /** `onClosed` is called when the replica is gone, or a newer version in another tab needs it. */
  constructor(name: string, onClosed: () => void) {
    this.#name = name
    this.#onClosed = onClosed
    this.#current = this.#find('create')
  }

  /** Use it before awaiting anything else. No move can end while it runs. */
  async transaction<Mode extends IDBTransactionMode>(mode: Mode, options?: typeof STRICT): Promise<Transaction<Mode>> {
    const current = this.#current
    const { db } = await current
    try {
      const tx = db.transaction(STORES, mode, options)
      tx.done.catch(() => {})
      const writes = await tx.objectStore('state').get('writes')
      if (typeof writes === 'number') {
        if (mode === 'readwrite')
          unwrap(tx)
            .objectStore('state')
            .put(writes + 1, 'writes')
        return tx
      }
    } catch {
      // Its bucket was deleted. Any other fault shows again when we look for the replica.
    }
    this.#leave(current, db)
    return this.transaction(mode, options)
  }

  /** Moves the replica if that is owed, and deletes every other bucket. False if a write came between: ask again. */
  async tidy(): Promise<boolean> {
    if (!storageBuckets) return true
    return this.#locked('move', async () => {
      const { db, number } = await this.#deleteOthers()
      if (number > 0 && !(await db.get('state', 'erased'))) return true
      const next = await this.#open(number + 1)
      return this.#move(db, next).finally(() => {
        next.close()
        return this.#deleteOthers()
      })
    })
  }

  remove(): Promise<void> {
    return this.#locked('move', () => this.#locked('find', () => this.#deleteAllBut().then(() => deleteDB(this.#name))))
  }

  /** Holds nobody up: it gives up if anything was written meanwhile. Until its last step, `from` stays in use. */
  async #move(from: Database, to: Database): Promise<boolean> {
    const writes = await from.get('state', 'writes')
    for (const name of STORES) {
      for (let range: IDBKeyRange | undefined, isDone = false; !isDone; ) {
        const store = from.transaction(name).store
        const [keys, values] = await Promise.all([store.getAllKeys(range, PAGE), store.getAll(range, PAGE)])
        if ((await from.get('state', 'writes')) !== writes) return false
        const tx = to.transaction(name, 'readwrite', STRICT)
        const copy = unwrap(tx).objectStore(name)
        for (const [index, key] of keys.entries()) copy.put(values[index], copy.keyPath ? undefined : key)
        if (name === 'state') copy.delete('erased')
        await tx.done
        isDone = keys.length < PAGE
        range = IDBKeyRange.lowerBound(keys.at(-1) ?? '', true)
      }
    }
    return this.#locked('find', async () => {
      const tx = from.transaction(STORES, 'readwrite', STRICT)
      if ((await tx.objectStore('state').get('writes')) !== writes) return false
      // Emptied and not deleted, so that a cached page of format 1 can't start a second replica in the default bucket.
      await Promise.all([...STORES.map((name) => tx.objectStore(name).clear()), tx.done])
      return true
    })
  }

  #find(ifNone: 'create' | 'fail'): Promise<Place> {
    const found = this.#locked('find', async () => {
      const [databases, numbers] = await Promise.all([indexedDB.databases(), this.#numbers()])
      if (databases.some(({ name }) => name === this.#name)) numbers.unshift(0)
      this.leavesTraces ||= numbers[0] === 0
      for (const number of numbers) {
        const db = await this.#open(number)
        if (await db.count('state', 'writes')) return { db, number }
        db.close()
      }
      if (ifNone === 'fail') throw new DOMException('The replica is gone', 'InvalidStateError')
      const number = storageBuckets ? Math.max(0, ...numbers) + 1 : 0
      const db = await this.#open(number)
      await db.put('state', 0, 'writes')
      return { db, number }
    }).then((current) => {
      current.db.onclose = current.db.onversionchange = () => this.#leave(found, current.db)
      return current
    })
    if (ifNone === 'fail') found.catch(this.#onClosed)
    return found
  }

  #leave(current: Promise<unknown>, db: Database): void {
    db.close()
    if (current === this.#current) this.#current = this.#find('fail')
  }

  async #open(number: number): Promise<Database> {
    const bucket = number > 0 ? await storageBuckets?.open(`${this.#name}-${number}`) : undefined
    this.#opened.push(bucket)
    return openDatabase(bucket?.indexedDB ?? indexedDB, this.#name)
  }

  async #numbers(): Promise<number[]> {
    const names = (await storageBuckets?.keys()) ?? []
    return names
      .flatMap((name) => name.match(`^${this.#name}-(\\d+)$`)?.[1] ?? [])
      .map(Number)
      .sort((a, b) => a - b)
  }

  async #deleteOthers(): Promise<Place> {
    await this.transaction('readonly')
    const current = await this.#current
    await this.#locked('find', () => this.#deleteAllBut(current.number))
    return current
  }

  async #deleteAllBut(kept?: number): Promise<void> {
    for (const number of await this.#numbers())
      if (number !== kept) await storageBuckets?.delete(`${this.#name}-${number}`)
  }

  /** `move` allows one move at a time; `find` keeps the buckets still while a tab looks through them. */
  #locked<Result>(lock: 'find' | 'move', work: () => Promise<Result>): Promise<Result> {
    return navigator.locks.request(`${this.#name}-${lock}`, work)
  }
}
