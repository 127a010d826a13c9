recount_layer(api USES pipeline query LINKS yaml-cpp::yaml-cpp)
target_include_directories(recount_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
