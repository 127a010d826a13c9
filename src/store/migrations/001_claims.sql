-- Immutable.
CREATE TABLE claims (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,  -- The first 16 bytes, of the text and the window.
    chunk INTEGER NOT NULL,     -- Its text, which is indexed and embedded as any other.
    valid_from TEXT,            -- Inclusive ISO dates; null where unknown or open.
    valid_to TEXT,
    precision TEXT NOT NULL,
    time_kind TEXT NOT NULL
);
CREATE INDEX claims_by_chunk ON claims (chunk);

-- What one back end made of one excerpt, drops included. Immutable, and shared by all passages with that input.
CREATE TABLE extractions (
    id INTEGER PRIMARY KEY,
    input BLOB NOT NULL,        -- A hash of all that was read.
    extractor TEXT NOT NULL,
    basis TEXT NOT NULL,        -- The versions of the code and prompts, and the models that were set.
    model TEXT NOT NULL,        -- The one that answered.
    depends BLOB NOT NULL,      -- A hash of the inputs before it, where a model could draw on them.
    result BLOB NOT NULL        -- JSON in a zstd frame.
);
CREATE INDEX extractions_by_input ON extractions (input);

-- The first of a model's two steps, saved so that it is paid for once.
CREATE TABLE selections (input BLOB NOT NULL, basis TEXT NOT NULL, result TEXT NOT NULL,
                         PRIMARY KEY (input, basis)) WITHOUT ROWID;

-- A passage's one current extraction. It stays when the part is retired.
CREATE TABLE passage_extractions (part INTEGER NOT NULL, start INTEGER NOT NULL, extraction INTEGER NOT NULL,
                                  PRIMARY KEY (part, start)) WITHOUT ROWID;

-- A claim where it is made. Only `current` changes, and always with a row in `currency`.
CREATE TABLE occurrences (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    claim INTEGER NOT NULL,
    part INTEGER NOT NULL,
    start INTEGER NOT NULL,     -- Of the passage that holds its origin.
    extraction INTEGER NOT NULL,
    spans TEXT NOT NULL,        -- JSON pairs of offsets into the part, the origin first.
    speaker INTEGER,            -- Null outside any turn.
    speaker_name TEXT NOT NULL, -- As the claim has it.
    asserted INTEGER,
    asserted_offset INTEGER,
    recorded INTEGER NOT NULL,  -- It was current from then on.
    current INTEGER NOT NULL
);
CREATE INDEX occurrences_by_passage ON occurrences (part, start);
CREATE INDEX occurrences_by_claim ON occurrences (claim);

-- Append-only: each later change in whether an occurrence is testimony.
CREATE TABLE currency (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    occurrence INTEGER NOT NULL,
    current INTEGER NOT NULL,
    reason TEXT NOT NULL,
    recorded INTEGER NOT NULL
);
CREATE INDEX currency_by_occurrence ON currency (occurrence);

-- Live parts whose claims are still to be planned. `redo` asks for today's back end, whatever was made before.
CREATE TABLE unextracted_parts (part INTEGER PRIMARY KEY, redo INTEGER NOT NULL);

-- The ledger of calls to chat models. It holds no text.
CREATE TABLE model_calls (
    id INTEGER PRIMARY KEY,
    recorded INTEGER NOT NULL,
    stage TEXT NOT NULL,
    model TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    succeeded INTEGER NOT NULL
);

-- Answers that `batch import` read, until no work waits for any.
CREATE TABLE batch_answers (request TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
