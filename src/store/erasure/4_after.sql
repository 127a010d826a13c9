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
           against, rivals FROM new_beliefs WHERE place IS NOT NULL;
INSERT INTO beliefs (fact, recorded, change, cause, believed, believed_from, valid_from, valid_to, until, support,
                     against, rivals)
    SELECT fact, recorded, change, cause, believed, believed_from, valid_from, valid_to, until, support,
           against, rivals FROM new_beliefs WHERE place IS NULL ORDER BY id;
UPDATE facts SET believed_from = (SELECT believed_from FROM beliefs WHERE fact = facts.id ORDER BY id DESC LIMIT 1)
    WHERE id IN (SELECT fact FROM new_beliefs);

-- What the user did to a skill names it.
DELETE FROM former_skills WHERE key IN (SELECT key FROM skills UNION SELECT key FROM candidates UNION SELECT skill FROM candidates);
DELETE FROM curation WHERE action != 'undo' AND (skill IN former_skills OR (action = 'merge' AND value IN former_skills));
DELETE FROM curation WHERE action = 'undo' AND leading_integer(value) NOT IN (SELECT id FROM curation);

DELETE FROM queued_materials WHERE source NOT IN (SELECT source FROM materials);
DELETE FROM due_erasures;
