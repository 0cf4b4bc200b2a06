-- From format 1 to format 2, within one transaction. It must leave the tables that schema.sql makes.
-- The columns of Episode's Stored fields exist by now, null where they are new. Checksums are computed afterwards.

CREATE TABLE checksums (
    name TEXT PRIMARY KEY,
    total INTEGER NOT NULL
) WITHOUT ROWID;
