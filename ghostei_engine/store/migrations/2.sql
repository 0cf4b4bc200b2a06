-- From format 1 to format 2, within one transaction. It must leave the tables that schema.sql makes.
-- The columns of Episode's Stored fields exist by now, null where they are new. Checksums are computed afterwards.

CREATE TABLE checksums (
    name TEXT PRIMARY KEY,
    total INTEGER NOT NULL
) WITHOUT ROWID;

-- What an episode's columns held until other rules rescored it, as JSON.
CREATE TABLE earlier_verdicts (
    id INTEGER PRIMARY KEY,
    episode INTEGER NOT NULL REFERENCES episodes,
    rule_version INTEGER NOT NULL,
    verdict TEXT NOT NULL
);
