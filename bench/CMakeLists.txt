add_executable(embed_texts embed_texts.cpp)
target_link_libraries(embed_texts PRIVATE recount_inference)

add_executable(extract_text extract_text.cpp)
target_link_libraries(extract_text PRIVATE recount_claims)

add_executable(convert_files convert_files.cpp)
target_link_libraries(convert_files PRIVATE recount_convert)
add_dependencies(convert_files recount-pdf)

add_executable(read_facts read_facts.cpp)
target_link_libraries(read_facts PRIVATE recount_facts)

add_executable(time_calls time_calls.cpp)
target_link_libraries(time_calls PRIVATE recount_api)

add_executable(compare_names compare_names.cpp)
target_link_libraries(compare_names PRIVATE recount_entities)

add_executable(resolve_names resolve_names.cpp)
target_link_libraries(resolve_names PRIVATE recount_pipeline)

add_executable(fill_vectors fill_vectors.cpp)
target_link_libraries(fill_vectors PRIVATE recount_api)
