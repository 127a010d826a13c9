recount_layer(cli USES server LINKS CLI11::CLI11 EXCLUDE "/main\\.cpp$")

add_executable(recount main.cpp)
target_link_libraries(recount PRIVATE recount_cli)
