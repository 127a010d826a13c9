recount_layer(sources USES convert LINKS lib::archive lib::z)
