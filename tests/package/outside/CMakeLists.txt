# Another project that uses Recount: an installed one, or with -DRECOUNT_SOURCES=FOLDER its sources.
cmake_minimum_required(VERSION 3.20)
project(Outside LANGUAGES CXX)

if(RECOUNT_SOURCES)
    add_subdirectory(${RECOUNT_SOURCES} recount EXCLUDE_FROM_ALL)
else()
    find_package(Recount 0.1 REQUIRED)
endif()

add_executable(find_in find_in.cpp)
target_link_libraries(find_in PRIVATE Recount::recount)
