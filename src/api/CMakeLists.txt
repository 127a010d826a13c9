recount_layer(api USES pipeline query exports web LINKS yaml-cpp::yaml-cpp re2::re2)
target_compile_features(recount_api PUBLIC cxx_std_23)
target_include_directories(recount_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
