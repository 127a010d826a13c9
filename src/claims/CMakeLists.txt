recount_layer(claims USES chunk inference LINKS re2::re2 ICU::uc)
