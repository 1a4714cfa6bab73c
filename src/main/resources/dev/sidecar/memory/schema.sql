CREATE TABLE IF NOT EXISTS items (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  fingerprint INTEGER NOT NULL,
  content TEXT NOT NULL,
  type TEXT NOT NULL,
  domain TEXT NOT NULL,
  tags TEXT NOT NULL,
  phase TEXT NOT NULL,
  confidence REAL NOT NULL,
  source TEXT NOT NULL,
  created INTEGER NOT NULL,
  reviewed INTEGER NOT NULL,
  superseded_by TEXT NOT NULL
);
-- Covers a recall's scan, and hands it the fingerprints in order.
CREATE INDEX IF NOT EXISTS items_by_fingerprint ON items (fingerprint, superseded_by, phase, type);
CREATE VIRTUAL TABLE IF NOT EXISTS item_words USING fts5 (
  words, tokenize = 'porter unicode61 remove_diacritics 2'
);
-- Forgotten words must not linger in a file that may be committed.
INSERT INTO item_words (item_words, rank) VALUES ('secure-delete', 1);
CREATE TABLE IF NOT EXISTS anchors (
  item TEXT NOT NULL,
  path TEXT NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (item, path)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS anchors_by_path ON anchors (path);
CREATE TABLE IF NOT EXISTS forgotten (fingerprint INTEGER PRIMARY KEY);
-- The files under knowledge/ as they were last read.
CREATE TABLE IF NOT EXISTS shared (id TEXT PRIMARY KEY, digest TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS properties (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
-- The command that shows whether an item's rule holds.
CREATE TABLE IF NOT EXISTS checks (item TEXT PRIMARY KEY, command TEXT NOT NULL) WITHOUT ROWID;
