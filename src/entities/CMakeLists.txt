recount_layer(entities USES inference LINKS ICU::uc ICU::i18n)
