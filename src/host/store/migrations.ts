import type { DatabaseSync } from 'node:sqlite'
import * as v from 'valibot'
import { equal } from '../../core/equal.ts'
import { messageId } from '../../core/ids.ts'
import { StoredSchema } from '../../core/records/schema.ts'
import { thinned } from '../../core/records/versions.ts'
import type { Pictures } from './pictures.ts'

interface Migration {
  /** Runs ahead of the backup and the transaction. It changes nothing that the older version reads, and may run again. */
  prepare?(db: DatabaseSync, pictures: Pictures): void
  sql: string
}

const OVERSIZED = 1_000_000

/** What a migration's SQL may call. */
export const SQL_FUNCTIONS = {
  user_message_id: (card: unknown, turn: unknown) => messageId(String(card), String(turn), 'user'),
  /** A record as it would be stored today, or null if it is the same. Only an oversized history is thinned. */
  mended(json: unknown): string | null {
    const held = JSON.parse(String(json))
    const { success, output } = v.safeParse(StoredSchema, String(json).length > OVERSIZED ? thinned(held) : held)
    return success && !equal(output, held) ? JSON.stringify(output) : null
  },
}

/** Migration n takes the store from version n - 1 to n. A released one is never altered. */
export const MIGRATIONS: Migration[] = [
  {
    sql: `
  CREATE TABLE records (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, card TEXT, kind TEXT NOT NULL, picture TEXT, json TEXT NOT NULL
  );
  CREATE INDEX records_by_card ON records (card, kind);
  CREATE INDEX records_by_picture ON records (picture) WHERE picture IS NOT NULL;
  CREATE INDEX cards ON records (kind) WHERE kind = 'card';
  CREATE TABLE pictures (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE commits (seq INTEGER PRIMARY KEY, token INTEGER NOT NULL UNIQUE);
  CREATE TABLE state (key TEXT PRIMARY KEY, json TEXT NOT NULL);

  CREATE TABLE conversations (
    id TEXT PRIMARY KEY, card TEXT, incognito INTEGER NOT NULL, spoke TEXT, switched INTEGER NOT NULL
  );
  CREATE TABLE notes (
    id INTEGER PRIMARY KEY, anchor TEXT NOT NULL, conversation TEXT NOT NULL, card TEXT NOT NULL,
    turn INTEGER NOT NULL, kind TEXT NOT NULL, tokens INTEGER NOT NULL, digest TEXT NOT NULL
  );
  CREATE INDEX notes_by_anchor ON notes (anchor);
  CREATE INDEX notes_by_conversation ON notes (conversation);
  CREATE TABLE note_items (note INTEGER NOT NULL, record TEXT NOT NULL, words TEXT NOT NULL);
  CREATE INDEX note_items_by_note ON note_items (note);
  CREATE INDEX note_items_by_record ON note_items (record);

  CREATE TABLE undo (change TEXT NOT NULL, record TEXT NOT NULL, json TEXT NOT NULL);
  CREATE INDEX undo_by_record ON undo (record);

  -- Learning and the vault keep ids, counts and hashes, never text, so erasing a record leaves nothing here.
  CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, card TEXT NOT NULL, thread TEXT NOT NULL,
    day TEXT NOT NULL, model TEXT NOT NULL, messages TEXT NOT NULL, size INTEGER NOT NULL, due INTEGER NOT NULL,
    urgent INTEGER NOT NULL DEFAULT 0, sealed INTEGER NOT NULL DEFAULT 0, retry INTEGER NOT NULL DEFAULT 0,
    errors INTEGER NOT NULL DEFAULT 0, strikes INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX batches_by_kind ON batches (kind, card);
  CREATE TABLE batched (message TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE heard (message TEXT PRIMARY KEY, card TEXT NOT NULL, at INTEGER NOT NULL, model TEXT NOT NULL);
  CREATE INDEX heard_by_time ON heard (at);
  CREATE TABLE calls (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, tokens INTEGER NOT NULL DEFAULT 0,
    kept INTEGER NOT NULL DEFAULT 0, dropped INTEGER NOT NULL DEFAULT 0, failure TEXT
  );
  CREATE INDEX calls_by_time ON calls (at);
  CREATE TABLE maskings (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, rule TEXT NOT NULL);
  CREATE TABLE ever_incognito (conversation TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TRIGGER note_incognito AFTER INSERT ON conversations WHEN NEW.incognito
    BEGIN INSERT OR IGNORE INTO ever_incognito VALUES (NEW.id); END;

  CREATE TABLE vault_entries (
    card TEXT NOT NULL, page TEXT NOT NULL, place TEXT NOT NULL, record TEXT NOT NULL, digest TEXT NOT NULL,
    PRIMARY KEY (card, page, place, record)
  ) WITHOUT ROWID;
  CREATE INDEX vault_entries_by_record ON vault_entries (record);
  CREATE TABLE vault_links (newer TEXT NOT NULL, older TEXT NOT NULL, PRIMARY KEY (newer, older)) WITHOUT ROWID;
  CREATE INDEX vault_links_by_older ON vault_links (older);
  CREATE TABLE vault_stale (card TEXT NOT NULL, page TEXT NOT NULL, PRIMARY KEY (card, page)) WITHOUT ROWID;
  `,
  },
  {
    prepare(db, pictures) {
      for (const { hash, bytes } of db.prepare('SELECT hash, bytes FROM pictures').iterate())
        pictures.add(String(hash), bytes as Uint8Array)
      const replaced = "SELECT json ->> '$.fields.picture.value' AS hash, json ->> 'picture' AS base64 FROM undo"
      for (const { hash, base64 } of db.prepare(`${replaced} WHERE base64 NOT NULL`).iterate())
        pictures.add(String(hash), Buffer.from(String(base64), 'base64'))
    },
    sql: `
  DROP TABLE pictures;
  CREATE INDEX tombstones ON records (seq) WHERE kind = 'erased';
  UPDATE state SET key = 'scrubbed backups' WHERE key = 'scrubbed';
  DELETE FROM state WHERE key IN ('erasing', 'vault seq');

  -- Every page is compared once, those of a card that was just erased included.
  INSERT INTO state SELECT 'stale at migration', json_group_array(json_object('card', card, 'kind', value))
    FROM (SELECT card FROM vault_stale UNION SELECT card FROM vault_entries UNION SELECT id FROM records WHERE kind = 'card'),
      json_each('["memory", "diary", "message", "card"]');
  DROP TABLE vault_entries;
  DROP TABLE vault_links;
  DROP TABLE vault_stale;

  CREATE TABLE turns (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, conversation TEXT NOT NULL, number INTEGER NOT NULL,
    card TEXT NOT NULL, unkept TEXT, owed_by INTEGER
  );
  CREATE INDEX turns_by_conversation ON turns (conversation);
  CREATE INDEX turns_by_card ON turns (card);
  CREATE INDEX turns_owed ON turns (seq) WHERE owed_by;
  -- A turn in which a card used its tools and yet kept nothing had asked to forget.
  INSERT OR IGNORE INTO turns SELECT NULL, anchor, conversation, turn, card, 'forgetting', NULL FROM notes
    WHERE kind IN ('tool', 'sticker') AND user_message_id(card, anchor) NOT IN (SELECT id FROM records);
  UPDATE note_items SET words = '[]' WHERE note IN (SELECT id FROM notes WHERE kind = 'sticker');

  -- As a new commit, so that browsers get these too.
  UPDATE records SET json = mended(json), seq = seq + (SELECT max(seq) FROM records) WHERE mended(json) IS NOT NULL;
  INSERT INTO commits (token) SELECT abs(random() >> 16) + 1 WHERE changes() > 0;
  UPDATE OR REPLACE records SET id = json ->> 'id', card = json ->> 'card' WHERE instr(CAST(id || card AS BLOB), x'00');

  ALTER TABLE conversations ADD COLUMN own TEXT;
  UPDATE conversations SET own = coalesce(card, spoke);
  ALTER TABLE conversations ADD COLUMN mode TEXT;
  ALTER TABLE conversations ADD COLUMN trusted TEXT;

  ALTER TABLE undo ADD COLUMN picture TEXT;
  CREATE INDEX undo_by_picture ON undo (picture) WHERE picture IS NOT NULL;
  -- What an undo put in the trash was not forgotten. A new seq tells the browsers.
  UPDATE records SET seq = seq + (SELECT max(seq) FROM records), json = json_set(json, '$.withdrawn', json ->> 'deleted')
    WHERE id IN (SELECT record FROM undo JOIN records AS held ON held.id = record WHERE change = 'undone'
      AND undo.json -> '$.deleted.rank' = '[0,-1]' AND undo.json -> '$.deleted.stamp' = held.json -> '$.stamps.deleted');
  DELETE FROM undo WHERE change = 'undone';
  UPDATE undo SET picture = json ->> '$.fields.picture.value', json = json -> 'fields' WHERE record != '';

  ALTER TABLE turns ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE notes ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE notes ADD COLUMN seq INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE notes ADD COLUMN incognito INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE note_items ADD COLUMN told TEXT;
  ALTER TABLE note_items ADD COLUMN raised TEXT;

  ALTER TABLE conversations ADD COLUMN line TEXT;
  ALTER TABLE turns ADD COLUMN line TEXT;

  CREATE TABLE vectors (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL UNIQUE, card TEXT NOT NULL, vector BLOB NOT NULL
  );
  `,
  },
]
