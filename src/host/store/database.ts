import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import { causedBy, type Refusal } from '../../core/refusal.ts'
import { execOffThread } from './off-thread.ts'

/** SQLite's primary codes for no permission, read-only, an I/O error, a full disk and a file that won't open. */
const DISK_CODES = [3, 8, 10, 13, 14]

const isDiskError = (error: unknown): boolean =>
  error instanceof Error && ('syscall' in error || DISK_CODES.includes(Number(Reflect.get(error, 'errcode')) & 0xff))

/** One SQLite connection: cached statements, transactions that nest, and small named values. */
export class Database {
  readonly connection: DatabaseSync
  readonly #statements = new Map<string, StatementSync>()
  #afterCommit: (() => void)[] | undefined
  #rewriting: Promise<unknown> | undefined
  /** Why the last write failed, until one succeeds. */
  problem: Refusal | undefined

  constructor(connection: DatabaseSync) {
    this.connection = connection
  }

  /** Differs after any write, another process's included. */
  get changes(): string {
    const sql = "SELECT total_changes() || ' ' || data_version AS changes FROM pragma_data_version"
    return this.one<{ changes: string }>(sql)?.changes ?? ''
  }

  statement(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.connection.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  run(sql: string, ...values: SQLInputValue[]): { changes: number | bigint; lastInsertRowid: number | bigint } {
    return this.transaction(() => this.statement(sql).run(...values))
  }

  one<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.statement(sql).all(...values) as Row[]
  }

  state<Value>(key: string): Value | undefined {
    const row = this.one<{ json: string }>('SELECT json FROM state WHERE key = ?', key)
    return row && JSON.parse(row.json)
  }

  setState(key: string, value: unknown): void {
    this.run('REPLACE INTO state VALUES (?, ?)', key, JSON.stringify(value))
  }

  /** All or nothing, and on disk when it returns. A transaction inside another joins it. */
  transaction<Result>(work: () => Result): Result {
    if (this.#afterCommit) return work()
    const afterCommit: (() => void)[] = []
    let result: Result
    try {
      this.#afterCommit = afterCommit
      this.connection.exec('BEGIN IMMEDIATE')
      result = work()
      this.connection.exec('COMMIT')
      this.problem = undefined
    } catch (error) {
      if (this.connection.isTransaction) this.connection.exec('ROLLBACK')
      if (!isDiskError(error)) throw error
      this.problem = causedBy(
        error,
        'unavailable',
        '没能写入数据文件夹，请看看磁盘是否已满或不可写。已有的内容没有受影响。',
        "Writing to the data folder failed; check that the disk isn't full or read-only. What was there is intact.",
      )
      throw this.problem
    } finally {
      this.#afterCommit = undefined
    }
    for (const callback of afterCommit) callback()
    return result
  }

  /** Await it before a write: during a rewrite one would block our thread, and every turn with it. */
  async writable(): Promise<void> {
    while (this.#rewriting) await this.#rewriting
  }

  /** For bookkeeping that an answer should neither wait for nor fail with. */
  later(work: () => void): void {
    setImmediate()
      .then(() => this.writable())
      .then(work)
      .catch((error) => error === this.problem || console.error('[keepsake]', error))
  }

  /**
   * Leaves nothing of deleted rows in the files, while reads go on. `secure_delete` alone misses the stale copies of
   * rows that moved between pages, and the log keeps old pages whole.
   */
  async rewrite(): Promise<void> {
    await this.writable()
    const rewriting = execOffThread(String(this.connection.location()), 'VACUUM; PRAGMA wal_checkpoint(TRUNCATE)')
    this.#rewriting = rewriting
      .catch(() => {})
      .then(() => {
        this.#rewriting = undefined
      })
    await rewriting
    if (this.one<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy) throw new Error('database is locked')
  }

  /** Call inside a transaction; the callback is dropped if that rolls back. */
  afterCommit(callback: () => void): void {
    this.#afterCommit?.push(callback)
  }
}
