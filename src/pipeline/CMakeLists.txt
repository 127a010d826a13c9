recount_layer(pipeline USES sources chunk inference store)
target_compile_definitions(recount_pipeline PUBLIC RECOUNT_VERSION="${PROJECT_VERSION}")
