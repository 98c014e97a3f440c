-- Version 1 of the store. A later version is a new file that migrates from this one.

-- Values in CBOR: the last result, and what is only kept to save work.
CREATE TABLE document (
  name TEXT PRIMARY KEY,
  body BLOB NOT NULL
);

-- A hash of all that a set of verdicts depends on: code, tests, data and engine.
CREATE TABLE basis (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  last_used INTEGER NOT NULL
);

CREATE TABLE verdict (
  basis INTEGER NOT NULL REFERENCES basis ON DELETE CASCADE,
  mutant TEXT NOT NULL,
  status TEXT NOT NULL,
  body BLOB NOT NULL,
  PRIMARY KEY (basis, mutant)
) WITHOUT ROWID;
