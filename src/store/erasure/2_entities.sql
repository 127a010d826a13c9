-- Names that only the erased evidence used, and the entities that have no other.

CREATE TEMP TABLE touched_entities AS
    SELECT id FROM entities WHERE root IN (
        SELECT e.root FROM mentions m JOIN entities e ON e.id = m.entity WHERE m.id IN touched_mentions);
CREATE TEMP TABLE gone_mentions AS
    SELECT id FROM touched_mentions t WHERE NOT EXISTS (SELECT 1 FROM evidence WHERE subject = t.id)
        AND NOT EXISTS (SELECT 1 FROM evidence WHERE object = t.id)
        AND NOT EXISTS (SELECT 1 FROM contexts WHERE mention = t.id);
DELETE FROM name_keys WHERE mention IN gone_mentions;
DELETE FROM mentions WHERE id IN gone_mentions;
CREATE TEMP TABLE gone_entities AS
    SELECT id FROM touched_entities t WHERE NOT EXISTS (SELECT 1 FROM mentions WHERE entity = t.id);

-- A model gives its reasons with the profiles and facts of these entities in view.
-- Those that stand in lists and in JSON are left to erased_reasons.cpp.
CREATE TEMP TABLE touched_names AS
    SELECT public_id, id IN gone_entities AS is_gone FROM entities WHERE id IN touched_entities;
UPDATE mentions SET reason = '' WHERE maker = 'model' AND entity IN touched_entities;
UPDATE decisions SET reason = '' WHERE maker = 'model' AND (first IN touched_entities OR second IN touched_entities);
CREATE TEMP TABLE neighbouring_evidence AS
    WITH named AS (SELECT id FROM mentions WHERE entity IN touched_entities)
    SELECT id, occurrence FROM evidence WHERE backend = 'model' AND (subject IN named OR object IN named);
UPDATE evidence SET reason = '' WHERE id IN (SELECT id FROM neighbouring_evidence);

-- Entities that were one through an erased entity stay one: each is merged into the root, or into the root's heir.
CREATE TEMP TABLE orphans AS
    SELECT id, root, merged_by, CASE WHEN root IN gone_entities THEN min(id) OVER (PARTITION BY root) ELSE root END AS heir
    FROM entities WHERE parent IN gone_entities AND id NOT IN gone_entities;
DELETE FROM decisions WHERE second IS NOT NULL AND (first IN gone_entities OR second IN gone_entities);
INSERT INTO decisions (kind, first, second, recorded, maker)
    SELECT 'merge', id, heir, now_ms() / 1000 * 1000, merged_by FROM orphans WHERE id != heir ORDER BY id;
UPDATE entities SET parent = nullif(o.heir, o.id), merged_by = CASE WHEN o.heir = o.id THEN '' ELSE o.merged_by END
    FROM orphans o WHERE o.id = entities.id;
UPDATE entities SET root = o.heir FROM orphans o WHERE o.root = entities.root;

DELETE FROM merge_proposals WHERE first IN gone_entities OR second IN gone_entities;
DELETE FROM sightings WHERE entity IN gone_entities OR context IN due_erasures;
DELETE FROM entities WHERE id IN gone_entities;
INSERT INTO loose_chunks SELECT id FROM chunks WHERE corpus = 2
    AND id NOT IN (SELECT profile FROM entities WHERE profile IS NOT NULL) ON CONFLICT DO NOTHING;

-- An entity is called by the best name that any source gave it, and so are its facts in others' profiles.
CREATE TEMP TABLE renamed_entities AS
    SELECT id FROM entities e WHERE id IN touched_entities
        AND NOT EXISTS (SELECT 1 FROM mentions WHERE entity = e.id AND e.name IN (name, alias));
UPDATE entities SET name = (SELECT name FROM mentions WHERE entity = entities.id ORDER BY length(name) DESC, id LIMIT 1)
    WHERE id IN renamed_entities;
UPDATE entities SET stale = 1 WHERE id IN touched_entities
    OR id IN (SELECT object FROM facts WHERE subject IN renamed_entities)
    OR id IN (SELECT subject FROM facts WHERE object IN renamed_entities);
