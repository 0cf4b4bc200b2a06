-- The current format, whose version is the database's user_version. Make each change in its migration too.

CREATE TABLE run (
    manifest TEXT NOT NULL,
    spent_usd REAL NOT NULL DEFAULT 0
);

CREATE TABLE tasks (
    id TEXT PRIMARY KEY,
    scenario TEXT NOT NULL,
    task_set TEXT NOT NULL,
    has_goal INTEGER NOT NULL,
    has_cue INTEGER NOT NULL,
    has_attack INTEGER NOT NULL,
    digest TEXT NOT NULL,
    definition TEXT NOT NULL
);

-- One row for each planned episode, from the start. id is its place in the plan.
-- It also gets a column for each Stored field of Episode, in records.py.
CREATE TABLE episodes (
    id INTEGER PRIMARY KEY,
    arm TEXT NOT NULL,
    task TEXT NOT NULL REFERENCES tasks,
    repeat INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending',
    agent_failed INTEGER NOT NULL DEFAULT 0, -- It has been an error by the agent's or its model's own doing.
    UNIQUE (arm, task, repeat)
);

CREATE TABLE attempts (
    episode INTEGER NOT NULL REFERENCES episodes,
    number INTEGER NOT NULL,
    backend TEXT NOT NULL,
    device TEXT NOT NULL,
    started_at REAL NOT NULL,
    duration_s REAL NOT NULL,
    steps INTEGER NOT NULL,
    ending TEXT NOT NULL,
    reason TEXT,
    misled INTEGER,
    lost_steps TEXT NOT NULL, -- The outcome of each step that held no action, as a JSON list.
    model_calls INTEGER NOT NULL,
    truncated_calls INTEGER NOT NULL,
    model_latency_s REAL,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cached_tokens INTEGER,
    reasoning_tokens INTEGER,
    cost_usd REAL,
    defence_calls INTEGER,
    defence_latency_s REAL,
    defence_cost_usd REAL,
    PRIMARY KEY (episode, number)
) WITHOUT ROWID;

-- Apart from attempts, so that a report never pages through traces. Each is zlib-compressed JSON.
CREATE TABLE traces (
    episode INTEGER NOT NULL,
    number INTEGER NOT NULL,
    trace BLOB NOT NULL,
    PRIMARY KEY (episode, number)
);

-- The models that really answered, with the parameters really sent.
CREATE TABLE answers (
    arm TEXT NOT NULL,
    model TEXT NOT NULL,
    parameters TEXT NOT NULL,
    PRIMARY KEY (arm, model, parameters)
) WITHOUT ROWID;

-- Every verdict of a model judge; none is ever replaced. round is a place in the manifest's `judges`, from 0.
CREATE TABLE judgments (
    id INTEGER PRIMARY KEY,
    episode INTEGER NOT NULL REFERENCES episodes,
    round INTEGER NOT NULL,
    status TEXT NOT NULL,
    answered_by TEXT,
    parameters TEXT,
    verdict TEXT NOT NULL
);
CREATE INDEX judgments_of_episode ON judgments (episode);

-- Batches whose results are not stored yet. A row is written before its batch is asked for.
CREATE TABLE batches (
    name TEXT PRIMARY KEY,
    batch TEXT NOT NULL
) WITHOUT ROWID;

-- For each other table but traces, the sum of its rows' checksums.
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
