-- From version 1 to version 2: conditions, phases, newly drawn stimuli, ways to answer, and photographs.

ALTER TABLE stimulus ADD image TEXT NOT NULL DEFAULT '';     -- the file that a photograph was read from
CREATE TABLE photograph (
  sha256 TEXT PRIMARY KEY,   -- a stimulus's picture_sha256
  bytes BLOB NOT NULL
) STRICT;

ALTER TABLE session ADD condition TEXT NOT NULL DEFAULT '';
ALTER TABLE session ADD has_criterion INTEGER NOT NULL DEFAULT 0;
ALTER TABLE session ADD offered_sha256 TEXT;                 -- a token that takes the place of token_sha256 once it is used
CREATE UNIQUE INDEX session_by_offer ON session (offered_sha256);
ALTER TABLE session RENAME test_trials TO most_trials;       -- of all phases together
UPDATE session
SET most_trials = most_trials + (settings ->> 'max_training_blocks') * (settings ->> 'block_trials'),
    has_criterion = CAST(settings ->> 'max_training_blocks' AS INTEGER) > 0
FROM task WHERE name = session.task AND name = 'categorization';

-- From here on, a trial's category is the one that its feedback calls right, and -1 in a phase with no feedback.
ALTER TABLE trial ADD true_category INTEGER NOT NULL DEFAULT -1; -- the one that its stimulus came from, if that is known
ALTER TABLE trial ADD drawn TEXT NOT NULL DEFAULT '[]';          -- JSON: the features of a stimulus drawn for this trial
ALTER TABLE trial ADD feedback TEXT NOT NULL DEFAULT 'none';     -- what the response got: screen, tone, both or none
ALTER TABLE trial ADD input TEXT;                                -- key, mouse or touch; null for a miss
ALTER TABLE trial ADD size_px INTEGER;
UPDATE trial
SET true_category = category,
    feedback = iif(category >= 0 AND response >= 0, 'tone', 'none'),
    input = iif(response >= 0, 'key', NULL);

-- These tasks were run with the defaults of 0.1.0, and go on with them.
UPDATE task SET settings = json_set(settings, '$.defaults', '0.1.0', '$.too_slow_ms', '0', '$.needs_keyboard', 'true');
UPDATE task SET settings = json_set(settings, '$.feedback', 'tone') WHERE name = 'categorization';
