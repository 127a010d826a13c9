-- The region and the derivation, as in a layout's source map; empty without either.
ALTER TABLE passages ADD COLUMN details TEXT NOT NULL DEFAULT '';
