recount_layer(query USES inference store)
