-- Occurrences that are new, or whose currency has changed, since their evidence was written.
CREATE TABLE due_occurrences (occurrence INTEGER PRIMARY KEY);

-- An assertion where a claim makes it. Only `state` and `slot` change.
CREATE TABLE evidence (
    id INTEGER PRIMARY KEY,
    occurrence INTEGER NOT NULL,
    document INTEGER NOT NULL,
    hash INTEGER NOT NULL,      -- Of the assertion, to know it again when the claim is read again.
    backend TEXT NOT NULL,      -- rules or model.
    reason TEXT NOT NULL,       -- A model's verdict on it, in a few words.
    subject INTEGER NOT NULL,   -- A mention.
    predicate TEXT NOT NULL,    -- As it was read. The vocabulary of the day gives it its meaning.
    object INTEGER,             -- A mention; null for an observation.
    value TEXT NOT NULL,
    phrase TEXT NOT NULL,
    topic TEXT NOT NULL,
    aspect TEXT NOT NULL,
    valid_from TEXT NOT NULL,   -- Empty where unknown or open, here and below.
    valid_to TEXT NOT NULL,
    precision TEXT NOT NULL,
    time_kind TEXT NOT NULL,
    former_from TEXT NOT NULL,
    former_to TEXT NOT NULL,
    state TEXT NOT NULL,
    slot INTEGER NOT NULL       -- A hash of what it shares with all evidence that it is weighed against.
);
CREATE INDEX evidence_by_occurrence ON evidence (occurrence);
CREATE INDEX evidence_by_slot ON evidence (slot);
CREATE INDEX evidence_by_subject ON evidence (subject);
CREATE INDEX evidence_by_object ON evidence (object) WHERE object IS NOT NULL;
CREATE INDEX evidence_in_doubt ON evidence (document) WHERE state IN ('doubted', 'kept');

-- The others that an assertion's claim names.
CREATE TABLE contexts (evidence INTEGER NOT NULL, mention INTEGER NOT NULL,
                       PRIMARY KEY (evidence, mention)) WITHOUT ROWID;
CREATE INDEX contexts_by_mention ON contexts (mention);

-- Slots whose evidence has changed since they were adjudicated.
CREATE TABLE due_slots (slot INTEGER PRIMARY KEY);

-- A fact with its newest belief. The row stays when it is no longer believed.
CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    public_id TEXT NOT NULL UNIQUE,
    slot INTEGER NOT NULL,
    subject INTEGER NOT NULL,   -- An entity: while the fact is believed, a root.
    predicate TEXT NOT NULL,
    object INTEGER,
    mutual INTEGER NOT NULL,    -- Whether there is a like fact with the ends swapped.
    value TEXT NOT NULL,
    phrase TEXT NOT NULL,       -- Its statement is the subject's name, this, and the object's name.
    backend TEXT NOT NULL,      -- model, if that made any of its support.
    doubted INTEGER NOT NULL,   -- Whether only an earlier extractor supports it.
    believed INTEGER NOT NULL,
    believed_from INTEGER NOT NULL,
    valid_from TEXT NOT NULL,
    valid_to TEXT NOT NULL,
    until TEXT NOT NULL,        -- The last day on which it can have held; 9999-12-31 while it is open.
    support INTEGER NOT NULL,
    against INTEGER NOT NULL,
    rivals TEXT NOT NULL        -- The public IDs of the facts that disagree with it, parted by spaces.
);
CREATE INDEX facts_by_slot ON facts (slot);
CREATE INDEX facts_by_subject ON facts (subject, believed, until, support);
CREATE INDEX facts_by_object ON facts (object, believed, until, support) WHERE object IS NOT NULL;
CREATE INDEX facts_in_doubt ON facts (id) WHERE doubted = 1;

-- Append-only: each adjudication that changed a fact, with all that was then believed of it.
CREATE TABLE beliefs (
    id INTEGER PRIMARY KEY,
    fact INTEGER NOT NULL,
    recorded INTEGER NOT NULL,
    change TEXT NOT NULL,
    cause INTEGER,              -- The evidence that brought it about.
    believed INTEGER NOT NULL,
    believed_from INTEGER NOT NULL,
    valid_from TEXT NOT NULL,
    valid_to TEXT NOT NULL,
    until TEXT NOT NULL,
    support INTEGER NOT NULL,
    against INTEGER NOT NULL,
    rivals TEXT NOT NULL
);
CREATE INDEX beliefs_by_fact ON beliefs (fact);
CREATE INDEX beliefs_by_time ON beliefs (recorded);

-- What bears on a fact, or once did.
CREATE TABLE links (
    fact INTEGER NOT NULL,
    evidence INTEGER NOT NULL,
    stance TEXT NOT NULL,       -- supports, contradicts or ends.
    current INTEGER NOT NULL,
    PRIMARY KEY (fact, evidence)
) WITHOUT ROWID;
CREATE INDEX links_by_evidence ON links (evidence);
