-- The region and the derivation, as in a layout's source map; empty without either.
ALTER TABLE passages ADD COLUMN details TEXT NOT NULL DEFAULT '';

-- The pictures in exports, kept for a model to see. They outlast their files, as the records do.
CREATE TABLE pictures (
    source TEXT PRIMARY KEY,    -- Its material's.
    family TEXT NOT NULL,
    path TEXT NOT NULL,         -- In its export, as an attachment has it.
    hash BLOB NOT NULL,
    pieces BLOB NOT NULL        -- As in `versions`.
);
CREATE INDEX pictures_by_path ON pictures (path);
CREATE INDEX pictures_by_hash ON pictures (hash);

-- What a model saw in a picture, or a command found behind a link.
CREATE TABLE annotations (
    key TEXT PRIMARY KEY,
    kind TEXT NOT NULL,         -- vision or remote_summary.
    reference TEXT NOT NULL,    -- The link, or the picture's path in its export.
    state TEXT NOT NULL,        -- pending, done or refused.
    expression TEXT NOT NULL,   -- Its text in each evidence mode.
    observation TEXT NOT NULL,
    interpretation TEXT NOT NULL,
    made_by TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX annotations_by_state ON annotations (kind, state);
CREATE INDEX annotations_by_reference ON annotations (reference);

-- The parts that hold, or once held, an annotation's picture or link.
CREATE TABLE annotation_uses (
    annotation TEXT NOT NULL,
    part INTEGER NOT NULL,
    PRIMARY KEY (annotation, part)
);

-- The parts that were looked through for pictures, and have the text of every annotation that is done.
CREATE TABLE annotation_scans (
    part INTEGER PRIMARY KEY,
    with_links INTEGER NOT NULL -- Whether also for links.
);
