recount_layer(store USES domain LINKS lib::sqlite3 lib::zstd lib::hwy ICU::uc)
