recount_layer(server USES api web LINKS OpenSSL::Crypto Threads::Threads)
target_include_directories(recount_server SYSTEM PRIVATE ${httplib_INCLUDE})
