-- Live parts that are still to be read for skills. A part comes here from `unextracted_parts`.
CREATE TABLE unscanned_parts (part INTEGER PRIMARY KEY, redo INTEGER NOT NULL);

-- A name under which evidence is filed. It is due for scoring while `scored` is behind `revision`.
CREATE TABLE candidates (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,   -- Case-folded.
    name TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- Rises with each change to its evidence.
    scored INTEGER NOT NULL,
    canonical TEXT NOT NULL DEFAULT '', -- A model's name and domain for one that the taxonomy lacks.
    domain TEXT NOT NULL DEFAULT '',
    skill TEXT NOT NULL         -- The key of the skill that it was last scored under.
);

-- Of live parts. A record has a row for each of its candidates. It holds no text: the quote is in the part.
-- The key puts a skill's rows side by side for scoring, and the copies of a file next to each other.
CREATE TABLE skill_evidence (
    candidate INTEGER NOT NULL,
    text INTEGER NOT NULL,      -- The part's Markdown, an object.
    start INTEGER NOT NULL,     -- From the start of the part, as are the next two.
    part INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    passage INTEGER NOT NULL,
    document INTEGER NOT NULL,
    type TEXT NOT NULL,
    confidence REAL NOT NULL,
    time INTEGER,
    time_offset INTEGER,
    by_model INTEGER NOT NULL,
    PRIMARY KEY (candidate, text, start, part)
) WITHOUT ROWID;
CREATE INDEX skill_evidence_by_passage ON skill_evidence (part, passage);

-- How many passages have evidence for both. Each pair is here in both orders.
CREATE TABLE skill_ties (one INTEGER NOT NULL, other INTEGER NOT NULL, passages INTEGER NOT NULL,
                         PRIMARY KEY (one, other)) WITHOUT ROWID;

-- The graph, as scoring left it. Curation is laid over it on reading.
CREATE TABLE skills (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    domain TEXT NOT NULL,
    level INTEGER NOT NULL,
    confidence REAL NOT NULL,
    first_seen INTEGER,
    first_offset INTEGER,
    last_seen INTEGER,
    last_offset INTEGER,
    evidence INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    ties INTEGER NOT NULL,
    related TEXT NOT NULL,      -- Keys, a line each.
    reasons TEXT NOT NULL,      -- Sentences, a line each.
    by_model INTEGER NOT NULL
) WITHOUT ROWID;

-- Append-only: what the user did to skills. An `undo` has as its value the key of the row that it takes back.
CREATE TABLE curation (id INTEGER PRIMARY KEY, action TEXT NOT NULL, skill TEXT NOT NULL, value TEXT NOT NULL,
                       recorded INTEGER NOT NULL);

-- What a model proposed for a passage, drops included, so that it is paid for once. It stays when the part is retired.
CREATE TABLE skill_proposals (
    part INTEGER NOT NULL,
    passage INTEGER NOT NULL,
    input BLOB NOT NULL,        -- A hash of the owner's words in it.
    basis TEXT NOT NULL,        -- The version of the prompts, and the models that were set.
    result TEXT NOT NULL,       -- JSON.
    PRIMARY KEY (part, passage)
) WITHOUT ROWID;
CREATE INDEX skill_proposals_by_input ON skill_proposals (input);

-- A model's latest level for a skill, before the caps. It is saved at once, so that an outage loses no answer.
CREATE TABLE judgements (skill TEXT PRIMARY KEY, input BLOB NOT NULL, level INTEGER NOT NULL,
                         reason TEXT NOT NULL) WITHOUT ROWID;
