recount_layer(sources USES convert LINKS lib::archive re2::re2)
