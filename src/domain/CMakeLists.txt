recount_layer(domain USES base)
