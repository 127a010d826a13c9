-- Someone or something with a name. A merge is a redirect, so it can be undone.
CREATE TABLE entities (
    id INTEGER PRIMARY KEY,
    public_id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    root INTEGER NOT NULL,           -- Where its merges lead: itself, unless it was merged into another.
    parent INTEGER,                  -- The one that it was merged into.
    merged_by TEXT NOT NULL DEFAULT '',
    uses INTEGER NOT NULL DEFAULT 15,-- What it can be, as bits: a person, a group, a place, a thing.
    speaks INTEGER NOT NULL DEFAULT 0,
    facts INTEGER NOT NULL DEFAULT 0,-- How many believed facts have it at either end.
    stale INTEGER NOT NULL DEFAULT 1,-- Whether its facts have changed since its profile was written.
    summary TEXT NOT NULL DEFAULT '',
    profile INTEGER                  -- The chunk under which the summary is embedded.
);
CREATE INDEX entities_by_root ON entities (root);
CREATE INDEX entities_by_parent ON entities (parent) WHERE parent IS NOT NULL;
CREATE INDEX entities_by_profile ON entities (profile) WHERE profile IS NOT NULL;
CREATE INDEX entities_stale ON entities (id) WHERE stale = 1;

-- One way in which the sources name an entity, and why that one was first taken to be meant.
CREATE TABLE mentions (
    id INTEGER PRIMARY KEY,
    entity INTEGER NOT NULL,         -- As it was resolved. A merge does not change it.
    name TEXT NOT NULL,
    account TEXT NOT NULL,
    alias TEXT NOT NULL DEFAULT '',
    maker TEXT NOT NULL DEFAULT 'rules',
    reason TEXT NOT NULL DEFAULT '',
    nominees TEXT NOT NULL DEFAULT '',   -- Pairs of a public ID and a tier, all parted by spaces.
    truncated INTEGER NOT NULL DEFAULT 0,-- Whether there were more names to compare than were read.
    promiscuous INTEGER NOT NULL DEFAULT 0 -- Whether several entities had this lemma.
);
CREATE INDEX mentions_by_entity ON mentions (entity);

-- Hashes of a mention's account, lemma, words, trigrams and sound.
CREATE TABLE name_keys (key INTEGER NOT NULL, mention INTEGER NOT NULL, PRIMARY KEY (key, mention)) WITHOUT ROWID;

-- Where an entity was named. A context above zero is a document, and one below a hash of a partner and predicate.
CREATE TABLE sightings (entity INTEGER NOT NULL, context INTEGER NOT NULL,
                        PRIMARY KEY (entity, context)) WITHOUT ROWID;

-- That `first` may be another name for `second`. It is open while their roots differ and are not decided apart.
CREATE TABLE merge_proposals (
    id INTEGER PRIMARY KEY,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    reason TEXT NOT NULL,
    sure INTEGER NOT NULL,
    due INTEGER NOT NULL,            -- Whether either end was named since the rules last looked at it.
    UNIQUE (first, second)
);
CREATE INDEX merge_proposals_by_second ON merge_proposals (second);
CREATE INDEX merge_proposals_due ON merge_proposals (first) WHERE due = 1;

-- Append-only: what was decided.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,              -- Of two entities: merge, unmerge or distinct. Of a fact: keep or drop.
    first INTEGER NOT NULL,
    second INTEGER,
    recorded INTEGER NOT NULL,
    maker TEXT NOT NULL DEFAULT 'user',
    reason TEXT NOT NULL DEFAULT ''
);
CREATE INDEX decisions_by_first ON decisions (first);
CREATE INDEX decisions_by_second ON decisions (second);
