PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS files (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  size INTEGER NOT NULL,
  modified INTEGER NOT NULL,
  hash TEXT NOT NULL,
  skipped TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS symbols (
  id INTEGER PRIMARY KEY,
  file INTEGER NOT NULL,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  kind TEXT NOT NULL,
  container TEXT NOT NULL,
  first_line INTEGER NOT NULL,
  line INTEGER NOT NULL,
  last_line INTEGER NOT NULL,
  gist INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS symbols_by_file ON symbols (file);
CREATE INDEX IF NOT EXISTS symbols_by_name ON symbols (name_key);
CREATE INDEX IF NOT EXISTS symbols_by_gist ON symbols (gist);
-- A row for each symbol, with its id. It keeps no text.
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
  name, place, body, content = '', contentless_delete = 1, tokenize = 'porter ascii');
-- For the code graph: a row in each for a file of code, with its id.
CREATE TABLE IF NOT EXISTS facts (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE VIRTUAL TABLE IF NOT EXISTS mentions USING fts5 (
  names, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii');
COMMIT;
