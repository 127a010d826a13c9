# The only program that links Leptonica and its decoders.
recount_find_library(leptonica leptonica/allheaders.h)
add_executable(recount-picture main.cpp first_frame.cpp orientation.cpp)
target_include_directories(recount-picture PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(recount-picture PRIVATE lib::leptonica)
