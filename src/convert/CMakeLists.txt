recount_layer(convert USES domain LINKS lib::gumbo yaml-cpp::yaml-cpp re2::re2)
