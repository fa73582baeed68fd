import { DatabaseSync } from 'node:sqlite'
import type { Overflow } from '../../core/search/index/postings.ts'

/** In a database without a name, whose file SQLite deletes however the process ends. It holds only numbers. */
export function temporaryOverflow(): Overflow {
  let statements: ReturnType<typeof open> | undefined
  return {
    put(postings, earlier) {
      try {
        statements ??= open()
        return Number(statements.put.run(earlier ?? null, postings).lastInsertRowid)
      } catch {
        return undefined
      }
    },
    take(ticket) {
      const rows = statements?.read.all(ticket) ?? []
      try {
        for (const { id } of rows) statements?.remove.run(id as number)
      } catch {
        // They only take up room.
      }
      return rows.map(({ postings }) => new Uint32Array((postings as Uint8Array).slice().buffer)).reverse()
    },
  }
}

function open() {
  const db = new DatabaseSync('')
  db.exec('PRAGMA journal_mode = MEMORY; CREATE TABLE parts (id INTEGER PRIMARY KEY, earlier INTEGER, postings BLOB)')
  return {
    db,
    put: db.prepare('INSERT INTO parts VALUES (NULL, ?, ?)'),
    read: db.prepare(`WITH RECURSIVE chain AS (
      SELECT * FROM parts WHERE id = ? UNION ALL SELECT parts.* FROM parts JOIN chain ON parts.id = chain.earlier
    ) SELECT id, postings FROM chain`),
    remove: db.prepare('DELETE FROM parts WHERE id = ?'),
  }
}
