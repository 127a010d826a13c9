recount_layer(pipeline USES sources chunk inference claims entities facts skills store LINKS re2::re2 ICU::uc)
target_compile_definitions(recount_pipeline PUBLIC RECOUNT_VERSION="${PROJECT_VERSION}")
