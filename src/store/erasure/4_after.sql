-- Runs once the facts are adjudicated again and the chunks are swept.

-- A fact that other sources bear out was not first believed today: its new belief dates from its last change.
CREATE TEMP TABLE new_beliefs AS
    SELECT b.*, v.id AS place, v.recorded AS dated FROM beliefs b JOIN facts f ON f.id = b.fact
    LEFT JOIN vacancies v ON v.fact = f.public_id AND b.id = (SELECT min(id) FROM beliefs
                                                              WHERE fact = f.id AND id > (SELECT id FROM log_end))
    WHERE b.id > (SELECT id FROM log_end);
UPDATE new_beliefs SET believed_from = min(believed_from, dated), recorded = dated WHERE dated IS NOT NULL;
DELETE FROM beliefs WHERE id > (SELECT id FROM log_end);
INSERT INTO beliefs
    SELECT place, fact, recorded, change, cause, believed, believed_from, valid_from, valid_to, until, support,
           against, rivals FROM new_beliefs ORDER BY place IS NULL, id;
UPDATE facts SET believed_from = (SELECT believed_from FROM beliefs WHERE fact = facts.id ORDER BY id DESC)
    WHERE id IN (SELECT fact FROM new_beliefs);

-- A server's complaint can quote the text that it was sent.
UPDATE jobs SET reason = '', (subject, size) = (
    SELECT json_group_array(value), count(*) FROM json_each(jobs.subject) WHERE value IN (SELECT id FROM chunks))
    WHERE CASE WHEN stage = 'embed' THEN
        EXISTS (SELECT 1 FROM json_each(jobs.subject) WHERE value NOT IN (SELECT id FROM chunks)) END;
DELETE FROM jobs WHERE stage = 'embed' AND size = 0;

-- What the user did to a skill names it.
DELETE FROM former_skills WHERE key IN (SELECT key FROM skills UNION SELECT key FROM candidates UNION SELECT skill FROM candidates);
DELETE FROM curation WHERE action != 'undo' AND (skill IN former_skills OR (action = 'merge' AND value IN former_skills));
DELETE FROM curation WHERE action = 'undo' AND CAST(value AS INTEGER) NOT IN (SELECT id FROM curation);

DELETE FROM due_erasures;
