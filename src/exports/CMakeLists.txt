recount_layer(exports USES chunk inference skills store LINKS ICU::uc)
