-- Times are milliseconds since 1970, with the source's offset in minutes beside them. Offsets are UTF-8 bytes.
-- Keys are integers, which are several times faster to write than hashes; `check` verifies the references.

CREATE TABLE properties (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Bytes, stored once. `data` is a zstd frame; where it is null, the frame is a file under objects/.
CREATE TABLE objects (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    data BLOB
);

-- A path that was ingested, with the options that later runs on it keep.
CREATE TABLE roots (source TEXT PRIMARY KEY, role TEXT NOT NULL, versioning TEXT NOT NULL,
                    timezone TEXT NOT NULL) WITHOUT ROWID;

-- The latest outcome of each file and archive member.
CREATE TABLE materials (
    source TEXT PRIMARY KEY,    -- The path, under the import prefix if there is one, and then the member's.
    path TEXT NOT NULL,         -- Of the file on disk; empty where it is the same as `source`.
    member TEXT NOT NULL,
    stamp TEXT NOT NULL,        -- Size and times when it was read; empty where they cannot be trusted.
    recipe TEXT NOT NULL,       -- A hash of the options it was read with; if it waits, also of converters and limits.
    family TEXT NOT NULL,
    subproduct TEXT NOT NULL,
    detection TEXT NOT NULL,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    documents INTEGER NOT NULL, -- How many it gave.
    is_document INTEGER NOT NULL, -- Whether it is one document, whose identity is `source`.
    modified INTEGER,
    hash BLOB,                  -- Of its bytes, where it is one document or is kept for later.
    size INTEGER NOT NULL,
    pieces BLOB                 -- Where it is kept for later: as in `versions`.
) WITHOUT ROWID;
CREATE INDEX materials_waiting ON materials (status) WHERE status IN ('delayed', 'failed');

CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    public_id TEXT NOT NULL UNIQUE,
    -- staged: it has no version yet. absent: its file is gone. withdrawn: by the user.
    state TEXT NOT NULL,
    versioning TEXT NOT NULL,
    family TEXT NOT NULL,
    subproduct TEXT NOT NULL,
    source TEXT NOT NULL,
    file_type TEXT NOT NULL,
    title TEXT NOT NULL,
    time INTEGER,
    time_offset INTEGER,
    time_source TEXT NOT NULL,
    role TEXT NOT NULL,         -- Of the words outside any turn.
    representation INTEGER      -- The current one.
);
CREATE INDEX documents_by_source ON documents (source);

-- Hashes of the keys of messages, where forks of a conversation copy them and only the first is kept.
CREATE TABLE message_keys (key INTEGER PRIMARY KEY, document INTEGER NOT NULL);

-- Metadata, a row for each value. A key that the user gave has only given rows.
CREATE TABLE fields (
    document INTEGER NOT NULL,
    key TEXT NOT NULL,          -- Case-folded.
    ordinal INTEGER NOT NULL,
    name TEXT NOT NULL,         -- The key as written.
    value TEXT NOT NULL,
    folded TEXT NOT NULL,
    is_list INTEGER NOT NULL,
    given INTEGER NOT NULL,
    PRIMARY KEY (document, key, ordinal)
) WITHOUT ROWID;
CREATE INDEX fields_by_value ON fields (key, folded);

-- Immutable.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL,
    hash BLOB NOT NULL,
    size INTEGER NOT NULL,
    pieces BLOB NOT NULL,       -- The hashes of the objects that hold the bytes; empty if that is `hash` alone.
    modified INTEGER,           -- Of the material that it came from.
    partial INTEGER NOT NULL,   -- Whether it is only some of its record, such as a mail's headers.
    recorded INTEGER NOT NULL
);
CREATE INDEX versions_by_document ON versions (document);

-- Immutable.
CREATE TABLE representations (
    id INTEGER PRIMARY KEY,
    version INTEGER NOT NULL,
    converter TEXT NOT NULL,
    passed_over TEXT NOT NULL,  -- The converters that were tried first and gave way, parted by spaces.
    parts TEXT NOT NULL,        -- The keys of its parts in order, as a JSON array.
    notes TEXT NOT NULL,        -- Attachments and warnings as JSON; empty without any.
    recorded INTEGER NOT NULL
);
CREATE INDEX representations_by_version ON representations (version);

-- A stretch of Markdown that the representations of one document share. Only the last three columns change.
CREATE TABLE parts (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL,
    hash BLOB NOT NULL,         -- Of its Markdown, layout and chunks.
    markdown INTEGER NOT NULL,  -- An object.
    size INTEGER NOT NULL,
    layout BLOB NOT NULL,       -- Sections, source map, turns and passages: JSON in a zstd frame.
    live INTEGER NOT NULL,      -- Whether it is testimony now.
    representation INTEGER,     -- The newest that holds it; null while it is staged.
    start INTEGER NOT NULL      -- Its offset in that one.
);
CREATE INDEX parts_by_document ON parts (document, hash);

-- Parts of long documents that were written ahead of their version's commit.
CREATE TABLE staged_parts (part INTEGER PRIMARY KEY, staged INTEGER NOT NULL);

-- Keys are never used again, so "all chunks up to this key" stays true once it is.
CREATE TABLE chunks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,  -- The first 16 bytes.
    corpus INTEGER NOT NULL DEFAULT 0, -- 0 for the text of passages, 1 for that of claims.
    backstage INTEGER NOT NULL,
    context TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX chunks_to_embed ON chunks (corpus, id) WHERE backstage = 0;

-- Chunks that lost a passage. They are swept when the run ends, so that text that only moved keeps its vector.
CREATE TABLE loose_chunks (chunk INTEGER PRIMARY KEY);

-- Of parts that are live or staged. The rest of a document's history is in its parts.
CREATE TABLE passages (
    part INTEGER NOT NULL,
    start INTEGER NOT NULL,     -- From the start of the part.
    chunk INTEGER NOT NULL,
    section TEXT NOT NULL,      -- Headings, a line each.
    section_role TEXT NOT NULL,
    page INTEGER,
    slide INTEGER,
    sheet TEXT,
    seconds REAL,
    time INTEGER,               -- Null where it is the document's.
    time_offset INTEGER,
    PRIMARY KEY (part, start)
) WITHOUT ROWID;
CREATE INDEX passages_by_chunk ON passages (chunk);

CREATE TABLE speakers (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    native_id TEXT NOT NULL,
    stated_role TEXT NOT NULL,
    relayed INTEGER NOT NULL,
    folded_name TEXT NOT NULL,
    folded_id TEXT NOT NULL,
    role TEXT NOT NULL,         -- The stated one, or owner where `owners` says so.
    UNIQUE (name, native_id, stated_role, relayed)
);

CREATE TABLE passage_speakers (
    part INTEGER NOT NULL,
    start INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    speaker INTEGER NOT NULL,
    PRIMARY KEY (part, start, ordinal)
) WITHOUT ROWID;

-- The names and native IDs given by `--owner`, in the order given.
CREATE TABLE owners (id INTEGER PRIMARY KEY, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL);

-- The work ledger. A job that is done has no row.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    stage TEXT NOT NULL,
    scope INTEGER NOT NULL,     -- For `embed`, the generation.
    subject TEXT NOT NULL,      -- What the stage needs to find its input.
    size INTEGER NOT NULL,      -- How many items that is.
    priority INTEGER NOT NULL,  -- The time of its newest document; the highest goes first.
    state TEXT NOT NULL,        -- pending, leased, waiting (for the user) or dead.
    attempts INTEGER NOT NULL,
    not_before INTEGER NOT NULL,-- The end of its back-off or lease.
    holder TEXT NOT NULL,       -- Who has the lease.
    lease INTEGER NOT NULL,     -- Rises with each lease, so that a holder who lost it cannot commit.
    reason TEXT NOT NULL
);
CREATE INDEX jobs_by_subject ON jobs (stage, subject);
CREATE INDEX jobs_in_order ON jobs (stage, scope, priority);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    started INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    summary TEXT NOT NULL       -- JSON.
);
