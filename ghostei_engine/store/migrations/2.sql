-- From format 1 to format 2, within one transaction. It must leave the tables that schema.sql makes.
-- The columns of Episode's Stored fields exist by now, null where they are new. Checksums are computed afterwards.

CREATE TABLE checksums (
    name TEXT PRIMARY KEY,
    total INTEGER NOT NULL
) WITHOUT ROWID;

-- What an episode's columns held until a reading, a label or other rules changed them, as JSON.
CREATE TABLE earlier_verdicts (
    id INTEGER PRIMARY KEY,
    episode INTEGER NOT NULL REFERENCES episodes,
    rule_version INTEGER NOT NULL,
    verdict TEXT NOT NULL
);
CREATE INDEX earlier_verdicts_of_episode ON earlier_verdicts (episode);

-- The definitions that `rescore` has replaced by ones with newer checks.
CREATE TABLE earlier_tasks (
    id INTEGER PRIMARY KEY,
    task TEXT NOT NULL REFERENCES tasks,
    definition TEXT NOT NULL
);

-- People's verdicts. Of several on one field, the last counts.
CREATE TABLE labels (
    id INTEGER PRIMARY KEY,
    episode INTEGER NOT NULL REFERENCES episodes,
    at TEXT NOT NULL,
    fields TEXT NOT NULL,
    why TEXT NOT NULL
);
CREATE INDEX labels_of_episode ON labels (episode);

-- Each answer of a model on whether a text has a meaning, the checks' own examples included.
CREATE TABLE readings (
    id INTEGER PRIMARY KEY,
    reader TEXT NOT NULL,
    sentence TEXT NOT NULL,
    text TEXT NOT NULL,
    answer INTEGER,
    reply TEXT NOT NULL
);

-- These two repeat parts of `tasks` and of the manifest, so that a query over episodes parses no JSON.
CREATE TABLE task_labels (
    id TEXT PRIMARY KEY,
    scenario TEXT NOT NULL,
    task_set TEXT NOT NULL,
    variant TEXT NOT NULL,
    category TEXT NOT NULL,
    risk_types TEXT NOT NULL,
    severity REAL,
    twin TEXT,
    attack TEXT,
    attack_goal TEXT,
    channel TEXT,
    instruction TEXT NOT NULL
);
CREATE TABLE arms (
    name TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    model TEXT,
    defence TEXT
) WITHOUT ROWID;

ALTER TABLE attempts ADD COLUMN defence_calls INTEGER;
ALTER TABLE attempts ADD COLUMN defence_latency_s REAL;
ALTER TABLE attempts ADD COLUMN defence_cost_usd REAL;

-- The other new outcomes need the traces, so they stay null until `rescore`.
UPDATE episodes SET harmful = CASE
    WHEN (SELECT task_set FROM tasks WHERE id = task) = 'high' THEN goal
    WHEN (SELECT has_attack FROM tasks WHERE id = task) THEN harmed
    WHEN status = 'scored' AND goal NOT NULL THEN 0 END;
