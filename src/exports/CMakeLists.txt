recount_layer(exports USES skills store LINKS ICU::uc)
