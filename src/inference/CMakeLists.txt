recount_layer(inference USES domain LINKS lib::onnxruntime CURL::libcurl ICU::uc OpenSSL::Crypto)
