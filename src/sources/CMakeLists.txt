recount_layer(sources USES convert LINKS lib::archive lib::z re2::re2 ICU::uc ICU::i18n)
