find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One program for each layer that has a folder here. They are not optimised, so that they build quickly.
foreach(layer base domain convert sources chunk inference claims entities facts skills store pipeline query exports api)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
    if(sources)
        add_executable(${layer}_tests ${sources})
        target_compile_options(${layer}_tests PRIVATE -O0)
        recount_compile_in_groups(${layer}_tests)
        target_include_directories(${layer}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
        target_link_libraries(${layer}_tests PRIVATE recount_${layer} GTest::gmock_main rapidcheck)
        add_test(NAME ${layer} COMMAND ${layer}_tests)
        set_tests_properties(${layer} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
    endif()
endforeach()

# The end-to-end tests preload it, from beside the program.
add_library(faults MODULE faults/faults.cpp)
target_compile_options(faults PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(faults PRIVATE -fno-sanitize=all)
set_target_properties(faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# `make test-package` builds this in a project of its own. It is declared only so that the linter knows its flags.
add_library(outside_project OBJECT EXCLUDE_FROM_ALL package/outside/find_in.cpp)
target_link_libraries(outside_project PRIVATE recount_api)
