recount_layer(api USES pipeline query LINKS yaml-cpp::yaml-cpp)
