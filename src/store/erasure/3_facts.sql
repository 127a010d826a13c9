-- Takes each tainted fact back to its last belief before the taint, and leaves its slot due.

INSERT INTO tainted_facts
    SELECT id, 0 FROM facts WHERE subject IN gone_entities OR object IN gone_entities
    UNION SELECT id, 0 FROM tainted_facts t
          WHERE NOT EXISTS (SELECT 1 FROM links WHERE fact = t.id AND stance = 'supports')
    ON CONFLICT (id) DO UPDATE SET since = 0;
CREATE TEMP VIEW tainted AS SELECT id FROM tainted_facts;
INSERT INTO due_slots SELECT slot FROM facts WHERE id IN tainted ON CONFLICT DO NOTHING;
CREATE TEMP TABLE recounted_entities AS
    SELECT subject AS id FROM facts WHERE id IN tainted UNION SELECT object FROM facts WHERE id IN tainted;

-- The place in the log of each one's last change, which its new belief takes.
CREATE TEMP TABLE vacancies (fact TEXT PRIMARY KEY, id INTEGER NOT NULL, recorded INTEGER NOT NULL);
INSERT INTO vacancies
    SELECT f.public_id, b.id, b.recorded FROM tainted_facts t CROSS JOIN facts f ON f.id = t.id
    CROSS JOIN beliefs b ON b.id = (SELECT max(id) FROM beliefs WHERE fact = t.id AND recorded >= t.since);

DELETE FROM beliefs WHERE fact IN tainted AND recorded >= (SELECT since FROM tainted_facts WHERE id = fact);
UPDATE beliefs SET cause = NULL WHERE cause IN gone_evidence;
CREATE TEMP TABLE log_end AS SELECT coalesce(max(id), 0) AS id FROM beliefs;

CREATE TEMP TABLE gone_facts AS SELECT id FROM tainted t WHERE NOT EXISTS (SELECT 1 FROM beliefs WHERE fact = t.id);
DELETE FROM decisions WHERE second IS NULL AND first IN gone_facts;
DELETE FROM links WHERE fact IN gone_facts;
DELETE FROM facts WHERE id IN gone_facts;

UPDATE facts SET (doubted, believed, believed_from, valid_from, valid_to, until, support, against, rivals) = (
    SELECT 0, believed, believed_from, valid_from, valid_to, until, support, against, rivals
    FROM beliefs WHERE fact = facts.id ORDER BY id DESC LIMIT 1) WHERE id IN tainted;
UPDATE facts SET (value, phrase) = (
    SELECT v.value, v.phrase FROM links l JOIN evidence v ON v.id = l.evidence
    WHERE l.fact = facts.id AND l.stance = 'supports' ORDER BY v.id LIMIT 1) WHERE id IN tainted AND object IS NULL;
UPDATE links SET current = 0 WHERE fact IN (SELECT id FROM facts WHERE id IN tainted AND believed = 0);
UPDATE entities SET stale = 1, facts = (SELECT count(*) FROM facts WHERE subject = entities.id AND believed = 1) +
                                       (SELECT count(*) FROM facts WHERE object = entities.id AND believed = 1)
    WHERE id IN recounted_entities;
