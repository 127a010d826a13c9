recount_layer(store USES domain LINKS lib::sqlite3 lib::pq lib::zstd lib::hwy ICU::uc)
