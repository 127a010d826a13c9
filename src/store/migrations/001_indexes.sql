-- The keyword and vector indexes. All of it can be made again from `chunks` and `documents`.

-- One for each embedder that has been used. Vectors of different generations are never compared.
CREATE TABLE generations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    corpus INTEGER NOT NULL,
    dimensions INTEGER NOT NULL,     -- 0 until its first vector.
    planned_through INTEGER NOT NULL,-- Every chunk of its corpus up to this key has a vector or a job.
    UNIQUE (name, corpus)
);

-- A signed byte for each dimension. One a row, because a search reads a few from all over.
CREATE TABLE vectors (
    id INTEGER PRIMARY KEY,
    chunk INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    block INTEGER NOT NULL,          -- The one that holds its code.
    bytes BLOB NOT NULL,
    UNIQUE (chunk, generation)
);

-- A bit for each dimension. Many a row, because a search reads them all.
CREATE TABLE code_blocks (
    id INTEGER PRIMARY KEY,
    generation INTEGER NOT NULL,
    size INTEGER NOT NULL,
    chunks BLOB NOT NULL,            -- Their keys, 8 bytes each, little-endian.
    codes BLOB NOT NULL
);
CREATE INDEX code_blocks_by_size ON code_blocks (generation, size);

-- The analyser's terms, which FTS5 only splits at spaces. A row's key is its chunk's, times 64, plus a code for
-- its length, so that scoring needs nothing but the postings. `properties` names the analyser's version.
CREATE VIRTUAL TABLE keywords USING fts5(
    context, text, content = '', columnsize = 0, tokenize = "ascii tokenchars '+#.'"
);
-- Few, large segments, merged late: writing is what an ingest waits for.
INSERT INTO keywords (keywords, rank) VALUES ('hashsize', 16777216), ('automerge', 8), ('crisismerge', 32),
                                             ('pgsz', 8100);

-- The same for claims.
CREATE VIRTUAL TABLE claim_keywords USING fts5(
    context, text, content = '', columnsize = 0, tokenize = "ascii tokenchars '+#.'"
);
INSERT INTO claim_keywords (claim_keywords, rank) VALUES ('hashsize', 16777216), ('automerge', 8),
                                                         ('crisismerge', 32), ('pgsz', 8100);

-- The terms of the name of each current document that is a whole file. A row's key is the document's.
CREATE VIRTUAL TABLE names USING fts5(name, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#.'");
