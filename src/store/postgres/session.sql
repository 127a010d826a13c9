-- Run on each new connection.

SELECT set_config('search_path', 'recount, ' || current_setting('search_path'), false);

-- The store's statements are written to follow indexes, and run many times. A table can grow a thousandfold
-- within one transaction, so a plan that suits its statistics can be a very bad one.
SET plan_cache_mode = force_generic_plan;
SET enable_seqscan = off;
SET enable_mergejoin = off;
SET jit = off;
SET default_transaction_isolation = 'read committed';

SET hnsw.ef_search = 200;
SET hnsw.iterative_scan = relaxed_order;

-- A host that vanishes gives up its locks and leases within a minute.
SET tcp_keepalives_idle = 30;
SET tcp_keepalives_interval = 10;
SET tcp_keepalives_count = 3;

-- The name under which this connection holds leases. Its lock tells others that it is alive.
SELECT pg_advisory_lock(set_config('recount.holder', (1 + floor(random() * 4e15))::bigint::text, false)::bigint);
