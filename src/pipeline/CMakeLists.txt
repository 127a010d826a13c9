recount_layer(pipeline USES sources chunk inference store)
