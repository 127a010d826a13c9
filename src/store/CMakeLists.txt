recount_layer(store USES domain LINKS lib::sqlite3 lib::pq lib::zstd lib::hwy ICU::uc)
# Highway includes it again for each instruction set.
set_source_files_properties(vector_scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
