# What `make install` and `make package` need beside the programs. tools/package.py lays it out.

# The library is linked from the layers as they are, and the version script hides all but the public API.
set(public_api ${PROJECT_SOURCE_DIR}/cmake/public_api.map)
add_library(recount_shared SHARED ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(recount_shared PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,recount_api>)
target_link_options(recount_shared PRIVATE LINKER:--version-script=${public_api})
set_target_properties(recount_shared PROPERTIES
    OUTPUT_NAME recount
    SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    LINK_DEPENDS ${public_api})

include(CMakePackageConfigHelpers)
configure_file(cmake/RecountConfig.cmake.in package-files/RecountConfig.cmake @ONLY)
write_basic_package_version_file(package-files/RecountConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

add_executable(describe_commands tools/describe_commands.cpp)
target_link_libraries(describe_commands PRIVATE recount_cli)

add_custom_target(package_parts)
add_dependencies(package_parts recount recount_shared describe_commands)
