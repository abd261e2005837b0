-- A database of schema version 1, as Roam 0.1.0 wrote it. Its one participant is simulated.
-- Every later release must open it. Do not edit it: add a fixture for each new version.
PRAGMA application_id = 1383031149;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "session" VALUES(1,'simulated-1','categorization','','["f","j"]','61edafe7f58852a1543e65708b1a40c94989f13df33f2a0592b16797515e8a79',28,1,1798903266143,NULL);
INSERT INTO "session" VALUES(2,'simulated-1','pairs','','["1","2","3","4","5","6","7","8","9"]','4cb06bda24b0a2af3176b0ec5712e282f4709ae3f506403b1160f00a742ed6c5',48,0,1798903269736,NULL);
INSERT INTO "session" VALUES(3,'simulated-1','triads','','["f","j"]','5cb7d3f621c76ae4c00360366e7b1e746ee3170f25dc049340f21a4a0da08c3b',6,0,1798903273184,1798903273268);
CREATE TABLE stimulus (
  set_name TEXT NOT NULL REFERENCES stimulus_set,
  position INTEGER NOT NULL, -- from 0
  id TEXT NOT NULL,
  categories TEXT NOT NULL,  -- JSON: those that it is an exemplar of
  features TEXT NOT NULL,    -- JSON: numbers
  picture_sha256 TEXT NOT NULL,
  PRIMARY KEY (set_name, position)
) STRICT;
INSERT INTO "stimulus" VALUES('',0,'a','["A"]','[0.3]','70533305ce682f31ed22ffff9df88027e1fc06b04d95bf7236fc811a5f05174e');
INSERT INTO "stimulus" VALUES('',1,'b','["A"]','[0.35]','40943ea3a3bb701bf5c3706b3a73b88bf3b8a419701f8fc719b8b07334158690');
INSERT INTO "stimulus" VALUES('',2,'c','["B"]','[0.5]','c55a8d3475a2afc3e4fbf01db3270cd666e9df8fd4ef396569f5762d63396ea7');
INSERT INTO "stimulus" VALUES('',3,'d','[]','[0.42]','5d6e75ab23b1203a2212c7bb06414800dc0c736b945538106063cb3df1799238');
CREATE TABLE stimulus_set (
  name TEXT PRIMARY KEY,
  features TEXT NOT NULL,    -- JSON: names
  categories TEXT NOT NULL   -- JSON: labels, in the order that responses number them
) STRICT;
INSERT INTO "stimulus_set" VALUES('','["EH"]','["A","B"]');
CREATE TABLE task (
  name TEXT PRIMARY KEY,
  link_code TEXT NOT NULL,
  settings TEXT NOT NULL     -- JSON: what may not change once someone has begun
) STRICT;
INSERT INTO "task" VALUES('categorization','4b175aec499e15aa','{"seed":"2003","block_trials":"4","repeats":"7","sample":"0","stimulus_ms":"2000","blank_ms":"2000","size_px":"280","background":"black","keys":"[]","criterion":"0.85","max_training_blocks":"10","counterbalance_keys":"true","right_tone_hz":"880","wrong_tone_hz":"220","tone_ms":"200"}');
INSERT INTO "task" VALUES('pairs','f7df48ffa89e5477','{"seed":"2003","block_trials":"4","repeats":"3","sample":"0","stimulus_ms":"2000","blank_ms":"2000","size_px":"280","background":"black","keys":"[]"}');
INSERT INTO "task" VALUES('triads','282ad409a913c9be','{"seed":"2003","block_trials":"4","repeats":"1","sample":"0","stimulus_ms":"2000","blank_ms":"2000","size_px":"280","background":"black","keys":"[]","triad_share":"0.25"}');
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
;
INSERT INTO "trial" VALUES(1,1,'training',1,'[0]',0,0,600.5,2000.1,0,1798900000000,1798903266326);
INSERT INTO "trial" VALUES(1,2,'training',1,'[1]',0,0,637.5,2000.1,0,1798900004017,1798903266326);
INSERT INTO "trial" VALUES(1,3,'training',1,'[2]',1,1,674.5,2000.1,0,1798900008034,1798903266326);
INSERT INTO "trial" VALUES(1,4,'training',1,'[1]',0,0,711.5,2000.1,0,1798900012051,1798903266326);
INSERT INTO "trial" VALUES(1,5,'test',1,'[2]',-1,0,748.5,2000.1,0,1798900016068,1798903266326);
INSERT INTO "trial" VALUES(1,6,'test',1,'[0]',-1,1,785.5,2000.1,0,1798900020085,1798903266326);
INSERT INTO "trial" VALUES(2,1,'test',1,'[1,0]',-1,9,600.5,2000.1,0,1798900000000,1798903269941);
INSERT INTO "trial" VALUES(2,2,'test',1,'[1,1]',-1,-1,NULL,2000.1,1,1798900004017,1798903269941);
INSERT INTO "trial" VALUES(2,3,'test',1,'[3,0]',-1,2,674.5,2000.1,0,1798900008034,1798903269941);
INSERT INTO "trial" VALUES(3,1,'test',1,'[0,1,2]',-1,1,600.5,2000.1,0,1798900000000,1798903273268);
INSERT INTO "trial" VALUES(3,2,'test',1,'[1,3,2]',-1,1,637.5,2000.1,0,1798900004017,1798903273268);
INSERT INTO "trial" VALUES(3,3,'test',1,'[2,3,1]',-1,1,674.5,2000.1,0,1798900008034,1798903273268);
INSERT INTO "trial" VALUES(3,4,'test',1,'[2,1,0]',-1,1,711.5,2000.1,0,1798900012051,1798903273268);
INSERT INTO "trial" VALUES(3,5,'test',2,'[2,3,0]',-1,1,748.5,2000.1,0,1798900016068,1798903273268);
INSERT INTO "trial" VALUES(3,6,'test',2,'[0,3,2]',-1,1,785.5,2000.1,0,1798900020085,1798903273268);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('session',3);
COMMIT;
