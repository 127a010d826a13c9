cmake_minimum_required(VERSION 3.28)
project(Recount VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The layers also go into the shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# Designated initialisers leave out members on purpose. GCC takes a file in a group for a header, and so warns of
# its local types; and it cannot tell which side of a std::expected is set.
add_compile_options(-Wall -Wextra -Wshadow=local -Werror)
add_compile_options(-Wno-missing-field-initializers -Wno-subobject-linkage -Wno-maybe-uninitialized)
add_link_options(-Wl,--as-needed)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Each layer uses only those before it.
foreach(layer base domain convert sources chunk inference claims entities facts skills store pipeline query exports web api server cli)
    add_subdirectory(src/${layer})
endforeach()
add_subdirectory(src/pdf_worker)
add_subdirectory(src/picture_worker)
add_dependencies(recount recount-pdf recount-picture)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
else()
    add_library(Recount::recount ALIAS recount_api)
endif()

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(fuzz)
    add_subdirectory(tools)
endif()
