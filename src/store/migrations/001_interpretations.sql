-- Claims that wait for a chat model to read them for facts, each with its job in the ledger.
CREATE TABLE waiting_claims (occurrence INTEGER PRIMARY KEY, job INTEGER NOT NULL);
CREATE INDEX waiting_claims_by_job ON waiting_claims (job);

-- What a model has made of a claim, saved after each step so that it is paid for once.
CREATE TABLE interpretations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    input BLOB NOT NULL,        -- A hash of the claim, its speaker and its day.
    basis TEXT NOT NULL,        -- The versions of the code and prompts, and the models that were set.
    steps INTEGER NOT NULL,     -- How many are done. It never falls.
    result TEXT NOT NULL,       -- JSON.
    UNIQUE (input, basis)
);

-- The occurrences that an interpretation came from, or was used for. Each has at most one that is current.
CREATE TABLE interpreted (occurrence INTEGER NOT NULL, interpretation INTEGER NOT NULL, current INTEGER NOT NULL,
                          PRIMARY KEY (occurrence, interpretation)) WITHOUT ROWID;
CREATE INDEX interpreted_by_interpretation ON interpreted (interpretation);

-- Other claims from which it took a name or a value, as "she quit" takes the employer.
CREATE TABLE loans (occurrence INTEGER NOT NULL, interpretation INTEGER NOT NULL,
                    PRIMARY KEY (occurrence, interpretation)) WITHOUT ROWID;
