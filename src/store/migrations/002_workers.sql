-- Kept materials that wait for a worker to convert them, each with its job in the ledger.
CREATE TABLE queued_materials (source TEXT PRIMARY KEY, job INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX queued_materials_by_job ON queued_materials (job);

-- Idle workers look for leases that were abandoned.
CREATE INDEX jobs_leased ON jobs (not_before) WHERE state = 'leased';
