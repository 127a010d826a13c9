-- Whether a pattern or the model gave the value. Such a row is not `given`, and yields to any other.
ALTER TABLE fields ADD COLUMN filled INTEGER NOT NULL DEFAULT 0;
-- Null unless the value is a number as `number_in` reads one, which the update repeats for older rows.
ALTER TABLE fields ADD COLUMN number REAL;
UPDATE fields SET number = CAST(value AS REAL)
    WHERE length(value) <= 30 AND value NOT LIKE '--%' AND value NOT LIKE '%.' AND ltrim(value, '-') <> ''
      AND rtrim(ltrim(ltrim(value, '-'), '0123456789'), '0123456789') IN ('', '.');
CREATE INDEX fields_by_number ON fields (key, number) WHERE number IS NOT NULL;

-- The declarations that the last run filled by. `properties` has a hash of all that they say.
CREATE TABLE declared_fields (
    key TEXT PRIMARY KEY,       -- Case-folded.
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    is_multiple INTEGER NOT NULL,
    ordinal INTEGER NOT NULL
);

-- Documents whose declared fields are still to be looked at. One that is not current waits until it is.
CREATE TABLE unfilled_documents (document INTEGER PRIMARY KEY);

-- What the model last said of a field. It outlasts the declaration, so that nothing is paid for twice.
CREATE TABLE field_answers (
    document INTEGER NOT NULL,
    key TEXT NOT NULL,
    input BLOB NOT NULL,        -- A hash of the declaration and of the text that the model read.
    answer TEXT NOT NULL,       -- The values, as a JSON array.
    PRIMARY KEY (document, key)
);
CREATE INDEX field_answers_by_input ON field_answers (input, document);
