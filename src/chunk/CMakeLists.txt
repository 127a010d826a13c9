recount_layer(chunk USES domain LINKS ICU::uc)
