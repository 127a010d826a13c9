-- Someone or something with a name. A merge is a redirect, so it can be undone.
CREATE TABLE entities (
    id INTEGER PRIMARY KEY,
    public_id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    root INTEGER NOT NULL,           -- Where its merges lead: itself, unless it was merged into another.
    facts INTEGER NOT NULL DEFAULT 0,-- How many believed facts have it at either end.
    stale INTEGER NOT NULL DEFAULT 1 -- Whether its facts have changed since its profile was written.
);
CREATE INDEX entities_by_root ON entities (root);
CREATE INDEX entities_stale ON entities (id) WHERE stale = 1;

-- One way in which the sources name an entity, and why that one was taken to be meant.
CREATE TABLE mentions (
    id INTEGER PRIMARY KEY,
    entity INTEGER NOT NULL,         -- As it was resolved. A merge does not change it.
    name TEXT NOT NULL,
    lemma TEXT NOT NULL,
    account TEXT NOT NULL
);
CREATE INDEX mentions_by_entity ON mentions (entity);
CREATE INDEX mentions_by_lemma ON mentions (lemma);
CREATE INDEX mentions_by_account ON mentions (account);

-- Append-only: what the user decided.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,              -- Of two entities: merge, unmerge or distinct. Of a fact: keep or drop.
    first INTEGER NOT NULL,
    second INTEGER,
    recorded INTEGER NOT NULL
);
