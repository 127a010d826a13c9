recount_layer(inference USES domain LINKS re2::re2 lib::onnxruntime CURL::libcurl ICU::uc OpenSSL::Crypto)
