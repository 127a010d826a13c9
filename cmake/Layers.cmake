# Parsing the standard library is a quarter of a usual file's build, so it is done once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(common_headers PRIVATE fmt::fmt)
target_precompile_headers(common_headers PRIVATE
    <algorithm> <array> <chrono> <cmath> <condition_variable> <deque> <expected> <filesystem> <functional> <map>
    <memory> <mutex> <optional> <ranges> <set> <span> <string> <thread> <unordered_map> <unordered_set> <variant>
    <vector> <fmt/format.h>)

# Neighbouring files are compiled as one, which halves a build: they instantiate the same templates. A group ends
# at a file that its name's hash picks, so a new file changes its own group and seldom another.
function(recount_compile_in_groups target)
    get_target_property(sources ${target} SOURCES)
    set(size 0)
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        string(MD5 hash ${name})
        if(size EQUAL 0 OR size EQUAL 12 OR hash MATCHES "^0")
            file(RELATIVE_PATH group ${CMAKE_CURRENT_SOURCE_DIR} ${source})
            string(MAKE_C_IDENTIFIER ${group} group)
            set(size 0)
        endif()
        math(EXPR size "${size} + 1")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
endfunction()

# Makes the library `recount_NAME` from every source file under the current folder.
# USES names the layers that it may include, and LINKS the outside libraries that it keeps to itself.
function(recount_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LINKS;EXCLUDE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    foreach(pattern IN LISTS layer_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${pattern})
    endforeach()
    if(NOT sources)
        add_library(recount_${name} INTERFACE)
        list(TRANSFORM layer_USES PREPEND recount_)
        target_link_libraries(recount_${name} INTERFACE ${layer_USES})
        return()
    endif()
    add_library(recount_${name} STATIC ${sources})
    list(TRANSFORM layer_USES PREPEND recount_)
    target_link_libraries(recount_${name} PUBLIC ${layer_USES} PRIVATE fmt::fmt ${layer_LINKS})
    target_include_directories(recount_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_precompile_headers(recount_${name} REUSE_FROM common_headers)
    recount_compile_in_groups(recount_${name})
    # Files under data/ are compiled in with `#embed "data/NAME"`.
    # The path is relative to where Ninja runs, or ccache could share nothing between checkouts.
    file(RELATIVE_PATH embed_dir ${CMAKE_BINARY_DIR} ${PROJECT_SOURCE_DIR})
    target_compile_options(recount_${name} PRIVATE --embed-dir=${embed_dir})
endfunction()
