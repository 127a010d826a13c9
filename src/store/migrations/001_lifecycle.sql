-- Parts that would be live if their document were not withdrawn. They keep their passages, unseen.
CREATE TABLE withheld_parts (part INTEGER PRIMARY KEY);

-- What later runs know a forgotten document by. Marks are hashes: see store/tombstones.cpp.
CREATE TABLE tombstones (mark TEXT NOT NULL, document TEXT NOT NULL, PRIMARY KEY (mark, document)) WITHOUT ROWID;
CREATE INDEX tombstones_by_document ON tombstones (document);

-- Documents that have their tombstones, and are still to be erased.
CREATE TABLE due_erasures (document INTEGER PRIMARY KEY);
