-- What PostgreSQL has besides the shared schema. It runs after every migration, so all of it can be repeated.

CREATE TABLE IF NOT EXISTS format (number bigint NOT NULL);

-- Large objects, manifests and data files, each in stretches.
CREATE TABLE IF NOT EXISTS files (name text COLLATE "C", start bigint, bytes bytea NOT NULL, PRIMARY KEY (name, start));

-- The keyword indexes: see postings.hpp.
CREATE TABLE IF NOT EXISTS postings (
    shelf bigint,
    term text COLLATE "C",
    block bigint,
    entries bytea NOT NULL,
    places bytea NOT NULL,
    PRIMARY KEY (shelf, term, block)
);
-- They are rewritten often and shrink little.
ALTER TABLE postings ALTER entries SET STORAGE EXTERNAL, ALTER places SET STORAGE EXTERNAL;
ALTER TABLE files ALTER bytes SET STORAGE EXTERNAL;
CREATE TABLE IF NOT EXISTS shelves (shelf bigint PRIMARY KEY, texts bigint NOT NULL, terms bigint NOT NULL);

-- What a worker has in hand: a part, or a call in a lane. None of it matters after a crash of the server.
CREATE UNLOGGED TABLE IF NOT EXISTS reservations (
    kind text COLLATE "C",
    key bigint,
    holder text NOT NULL,
    until bigint NOT NULL,
    tokens bigint NOT NULL,
    PRIMARY KEY (kind, key)
);

-- A B-tree holds no value above 2,700 bytes, and these can be any text of a document.
DROP INDEX IF EXISTS fields_by_value;
CREATE INDEX IF NOT EXISTS fields_by_key ON fields (key);
ALTER TABLE speakers DROP CONSTRAINT IF EXISTS speakers_name_native_id_stated_role_relayed_key;
CREATE INDEX IF NOT EXISTS speakers_by_name ON speakers USING hash (name);
