recount_layer(base LINKS ICU::uc ICU::i18n OpenSSL::Crypto simdjson::simdjson)
target_link_libraries(recount_base PUBLIC fmt::fmt Threads::Threads)
