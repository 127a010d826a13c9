recount_layer(chunk USES domain LINKS lib::cmark-gfm lib::cmark-gfm-extensions ICU::uc)
