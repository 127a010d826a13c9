-- The scripts in this folder erase the documents in `due_erasures`, in order and in one transaction.
-- Every table must be changed by one of them or be named on one of these lines; a test sees to that.
-- Erased by code: objects, materials, roots, chunks, vectors, code_blocks, keywords, claim_keywords, names, pictures
-- Erased by code: unscanned_parts, skill_evidence, skill_ties, candidates, skills, judgements
-- Free of content: properties, runs, model_calls, generations, loose_chunks, due_slots, tombstones
-- Given by the user: declared_fields, owners

CREATE TEMP TABLE former_skills AS SELECT key FROM skills UNION SELECT key FROM candidates UNION SELECT skill FROM candidates;
CREATE TEMP TABLE gone_parts AS SELECT id FROM parts WHERE document IN due_erasures;
DELETE FROM skill_proposals WHERE part IN gone_parts;
-- A model may have given another candidate the name of one that goes.
UPDATE candidates SET canonical = '', domain = '', revision = revision + 1 WHERE lower(canonical) IN
    (SELECT key FROM candidates c WHERE NOT EXISTS (SELECT 1 FROM skill_evidence WHERE candidate = c.id));
CREATE TEMP TABLE gone_occurrences AS SELECT id FROM occurrences WHERE part IN gone_parts;
-- Other documents' claims in which a model took a name or a value from these. They are read again.
CREATE TEMP TABLE borrowers AS
    WITH RECURSIVE lenders (id) AS (
        SELECT id FROM gone_occurrences UNION SELECT u.occurrence FROM lenders
        JOIN loans l ON l.occurrence = lenders.id JOIN interpreted u ON u.interpretation = l.interpretation)
    SELECT id FROM lenders WHERE id NOT IN gone_occurrences;
CREATE TEMP TABLE gone_evidence AS
    SELECT id FROM evidence WHERE occurrence IN gone_occurrences
    UNION SELECT id FROM evidence WHERE occurrence IN borrowers AND backend = 'model';

-- Each belief is tainted from the time when the first of this evidence was there to bear on its fact.
CREATE TEMP TABLE tainted_facts (id INTEGER NOT NULL PRIMARY KEY, since INTEGER NOT NULL);
INSERT INTO tainted_facts
    SELECT l.fact, min(o.recorded) FROM links l JOIN evidence v ON v.id = l.evidence
    JOIN occurrences o ON o.id = v.occurrence WHERE l.evidence IN gone_evidence GROUP BY l.fact;
CREATE TEMP TABLE touched_mentions AS
    SELECT subject AS id FROM evidence WHERE id IN gone_evidence
    UNION SELECT object FROM evidence WHERE id IN gone_evidence AND object IS NOT NULL
    UNION SELECT mention FROM contexts WHERE evidence IN gone_evidence;

INSERT INTO due_slots SELECT slot FROM evidence WHERE id IN gone_evidence ON CONFLICT DO NOTHING;
DELETE FROM links WHERE evidence IN gone_evidence;
DELETE FROM contexts WHERE evidence IN gone_evidence;
DELETE FROM evidence WHERE id IN gone_evidence;

INSERT INTO due_occurrences SELECT id FROM borrowers WHERE TRUE ON CONFLICT DO NOTHING;
DELETE FROM interpreted WHERE occurrence IN gone_occurrences OR occurrence IN borrowers;
DELETE FROM interpretations WHERE id NOT IN (SELECT interpretation FROM interpreted);
DELETE FROM loans WHERE interpretation NOT IN (SELECT id FROM interpretations);
UPDATE jobs SET reason = '',
    size = (SELECT count(*) FROM waiting_claims WHERE job = jobs.id AND occurrence NOT IN gone_occurrences)
    WHERE id IN (SELECT job FROM waiting_claims WHERE occurrence IN gone_occurrences);
DELETE FROM waiting_claims WHERE occurrence IN gone_occurrences;
DELETE FROM jobs WHERE stage = 'facts' AND id NOT IN (SELECT job FROM waiting_claims);

-- A selection is made with its neighbours in view, so it goes even where another document has the same passage.
DELETE FROM selections WHERE input NOT IN (SELECT input FROM extractions) OR input IN (
    SELECT input FROM extractions WHERE id IN (SELECT extraction FROM passage_extractions WHERE part IN gone_parts));
DELETE FROM due_occurrences WHERE occurrence IN gone_occurrences;
DELETE FROM currency WHERE occurrence IN gone_occurrences;
DELETE FROM occurrences WHERE id IN gone_occurrences;
DELETE FROM passage_extractions WHERE part IN gone_parts;
-- What nothing uses may be of an earlier reading of these documents, and nothing tells whose a batch's answer is.
DELETE FROM extractions WHERE id NOT IN (SELECT extraction FROM passage_extractions)
                          AND id NOT IN (SELECT extraction FROM occurrences);
DELETE FROM batch_answers;
DELETE FROM claims WHERE id NOT IN (SELECT claim FROM occurrences);
INSERT INTO loose_chunks SELECT id FROM chunks WHERE corpus = 1 AND id NOT IN (SELECT chunk FROM claims)
    ON CONFLICT DO NOTHING;
DELETE FROM jobs WHERE stage = 'claims' AND leading_integer(subject) IN gone_parts;

INSERT INTO loose_chunks SELECT chunk FROM passages WHERE part IN gone_parts ON CONFLICT DO NOTHING;
DELETE FROM passages WHERE part IN gone_parts;
DELETE FROM passage_speakers WHERE part IN gone_parts;
CREATE TEMP TABLE gone_speakers AS
    SELECT id, name FROM speakers WHERE id NOT IN (SELECT speaker FROM passage_speakers)
                                    AND id NOT IN (SELECT speaker FROM occurrences WHERE speaker IS NOT NULL);
DELETE FROM speakers WHERE id IN (SELECT id FROM gone_speakers);
DELETE FROM unextracted_parts WHERE part IN gone_parts;
DELETE FROM annotation_scans WHERE part IN (SELECT id FROM gone_parts);
DELETE FROM annotation_uses WHERE part IN (SELECT id FROM gone_parts);
DELETE FROM annotations WHERE key NOT IN (SELECT annotation FROM annotation_uses);
DELETE FROM jobs WHERE stage IN ('vision', 'remote_media') AND subject NOT IN (SELECT key FROM annotations);
DELETE FROM staged_parts WHERE part IN gone_parts;
DELETE FROM withheld_parts WHERE part IN gone_parts;
DELETE FROM parts WHERE id IN gone_parts;

DELETE FROM representations WHERE version IN (SELECT id FROM versions WHERE document IN due_erasures);
DELETE FROM versions WHERE document IN due_erasures;
DELETE FROM fields WHERE document IN due_erasures;
DELETE FROM field_answers WHERE document IN (SELECT document FROM due_erasures);
DELETE FROM unfilled_documents WHERE document IN (SELECT document FROM due_erasures);
DELETE FROM jobs WHERE stage = 'metadata' AND subject IN (SELECT CAST(document AS TEXT) FROM due_erasures);
-- A server's complaint about another document can quote the stored values that it was sent.
UPDATE jobs SET reason = '' WHERE stage = 'metadata';
DELETE FROM message_keys WHERE document IN due_erasures;
DELETE FROM documents WHERE id IN due_erasures;
