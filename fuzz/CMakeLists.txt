# Each NAME_fuzz.cpp is a libFuzzer program in the `fuzz` preset. Elsewhere it is never built, and is declared
# only so that the linter knows its flags.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
    get_filename_component(target ${source} NAME_WE)
    add_executable(${target} EXCLUDE_FROM_ALL ${source} harness.cpp)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${target} PRIVATE recount_convert recount_chunk)

    # Instrumented code is slow to compile, so a target gets only the layers that it includes.
    file(STRINGS ${source} layers REGEX "^#include \"[a-z]+/")
    list(TRANSFORM layers REPLACE "^#include \"([a-z]+)/.*" "recount_\\1")
    target_link_libraries(${target} PRIVATE ${layers})
endforeach()
