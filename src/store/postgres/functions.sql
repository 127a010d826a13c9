-- The functions that the shared SQL calls. It runs before every migration, so all of it can be repeated.

CREATE SCHEMA IF NOT EXISTS recount;
CREATE EXTENSION IF NOT EXISTS vector;

-- SQLite's own.

CREATE OR REPLACE FUNCTION json_each(list text) RETURNS TABLE (key bigint, value bigint)
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT place - 1, number FROM unnest(translate(list, '[]', '{}')::bigint[]) WITH ORDINALITY AS listed (number, place) $$;
CREATE OR REPLACE FUNCTION instr(whole text, sought text) RETURNS integer IMMUTABLE RETURN strpos(whole, sought);
CREATE OR REPLACE FUNCTION min(one bigint, other bigint) RETURNS bigint IMMUTABLE RETURN least(one, other);
CREATE OR REPLACE FUNCTION max(one bigint, other bigint) RETURNS bigint IMMUTABLE RETURN greatest(one, other);

-- Those of sqlite/functions.cpp.

CREATE OR REPLACE FUNCTION fold_case(given text) RETURNS text IMMUTABLE RETURN casefold(given COLLATE pg_unicode_fast);
CREATE OR REPLACE FUNCTION leading_integer(given text) RETURNS bigint IMMUTABLE
    RETURN coalesce(substring(given FROM '^[0-9]{1,18}')::bigint, 0);
-- Leases run by the server's clock, so the hosts' need not agree.
CREATE OR REPLACE FUNCTION now_ms() RETURNS bigint STABLE
    RETURN (date_part('epoch', statement_timestamp()) * 1000)::bigint;
CREATE OR REPLACE FUNCTION this_holder() RETURNS text STABLE RETURN current_setting('recount.holder');
CREATE OR REPLACE FUNCTION has_died(holder text) RETURNS boolean VOLATILE
    RETURN holder != this_holder() AND pg_try_advisory_xact_lock_shared(leading_integer(holder));
