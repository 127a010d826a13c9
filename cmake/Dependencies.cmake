find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(LibXml2 2.15 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(re2 REQUIRED)
find_path(httplib_INCLUDE httplib.h REQUIRED)

# Makes `lib::NAME` for a library that ships no usable CMake package.
function(recount_find_library name header)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    find_path(${name}_INCLUDE ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
    add_library(lib::${name} UNKNOWN IMPORTED)
    set_target_properties(lib::${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE})
endfunction()

recount_find_library(archive archive.h)
recount_find_library(hwy hwy/highway.h)
recount_find_library(onnxruntime onnxruntime_cxx_api.h onnxruntime onnxruntime/core/session)
recount_find_library(poppler OutputDev.h poppler)
recount_find_library(sqlite3 sqlite3.h)
recount_find_library(z zlib.h)
recount_find_library(zstd zstd.h)
