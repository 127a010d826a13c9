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
    target_link_libraries(recount_${name} PUBLIC ${layer_USES} PRIVATE ${layer_LINKS})
    target_include_directories(recount_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    # Files under data/ are compiled in with `#embed "data/NAME"`.
    # The path is relative to where Ninja runs, or ccache could share nothing between checkouts.
    file(RELATIVE_PATH embed_dir ${CMAKE_BINARY_DIR} ${PROJECT_SOURCE_DIR})
    target_compile_options(recount_${name} PRIVATE --embed-dir=${embed_dir})
endfunction()
