/** Migration n takes the store from version n - 1 to n. A released one is never altered. */
export const MIGRATIONS = [
  `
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
  `,
]
