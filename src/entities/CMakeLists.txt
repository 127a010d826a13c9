recount_layer(entities USES domain LINKS ICU::uc ICU::i18n)
