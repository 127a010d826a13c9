-- The keyword and vector indexes. All of it can be made again from `chunks`.

-- One for each embedder that has been used. Vectors of different generations are never compared.
CREATE TABLE generations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    dimensions INTEGER NOT NULL,     -- 0 until its first vector.
    planned_through INTEGER NOT NULL -- Every chunk up to this key has a vector or a job.
);
