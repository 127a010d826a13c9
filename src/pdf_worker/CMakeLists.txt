# The only program that links Poppler. Of Recount it uses one header, `convert/pdf/wire.hpp`.
add_executable(recount-pdf main.cpp drawing.cpp fonts.cpp page_recorder.cpp)
target_include_directories(recount-pdf PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(recount-pdf PRIVATE lib::poppler)
