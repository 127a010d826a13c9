recount_layer(facts USES claims entities LINKS re2::re2 ICU::uc)
