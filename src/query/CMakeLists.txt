recount_layer(query USES inference entities store)
