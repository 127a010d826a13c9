recount_layer(inference USES domain LINKS lib::onnxruntime CURL::libcurl ICU::uc nlohmann_json::nlohmann_json)
