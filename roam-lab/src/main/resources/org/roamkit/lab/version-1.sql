-- The database of Roam 0.1.0. Never edit this: a new database is made by running every version in turn.

CREATE TABLE stimulus_set (
  name TEXT PRIMARY KEY,
  features TEXT NOT NULL,    -- JSON: names
  categories TEXT NOT NULL   -- JSON: labels, in the order that responses number them
) STRICT;

CREATE TABLE stimulus (
  set_name TEXT NOT NULL REFERENCES stimulus_set,
  position INTEGER NOT NULL, -- from 0
  id TEXT NOT NULL,
  categories TEXT NOT NULL,  -- JSON: those that it is an exemplar of
  features TEXT NOT NULL,    -- JSON: numbers
  picture_sha256 TEXT NOT NULL,
  PRIMARY KEY (set_name, position)
) STRICT;

CREATE TABLE task (
  name TEXT PRIMARY KEY,
  link_code TEXT NOT NULL,
  settings TEXT NOT NULL     -- JSON: what may not change once someone has begun
) STRICT;

CREATE TABLE session (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  subject TEXT NOT NULL,
  task TEXT NOT NULL REFERENCES task,
  set_name TEXT NOT NULL REFERENCES stimulus_set,
  keys TEXT NOT NULL,        -- JSON: the key of each response, in order
  token_sha256 TEXT NOT NULL UNIQUE,
  test_trials INTEGER NOT NULL,
  met_criterion INTEGER NOT NULL DEFAULT 0,
  started INTEGER NOT NULL,  -- when consent was given. All times are milliseconds since 1970, UTC.
  finished INTEGER,
  UNIQUE (subject, task, set_name)
) STRICT;

CREATE TABLE trial (
  session INTEGER NOT NULL REFERENCES session ON DELETE CASCADE,
  number INTEGER NOT NULL,   -- from 1, with no gaps
  phase TEXT NOT NULL,
  block INTEGER NOT NULL,
  stimuli TEXT NOT NULL,     -- JSON: positions, from left to right
  category INTEGER NOT NULL, -- the right response in training, otherwise -1
  response INTEGER NOT NULL, -- a category from 0, a rating, or 0 left and 1 right; -1 is a miss
  rt_ms REAL,
  display_ms REAL,
  focus_lost INTEGER NOT NULL,
  shown INTEGER NOT NULL,    -- by the participant's clock
  stored INTEGER NOT NULL,
  PRIMARY KEY (session, number)
) STRICT, WITHOUT ROWID
