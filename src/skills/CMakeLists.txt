recount_layer(skills USES claims LINKS re2::re2 ICU::uc)
