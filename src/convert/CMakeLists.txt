recount_layer(convert USES domain LINKS LibXml2::LibXml2 ICU::uc yaml-cpp::yaml-cpp re2::re2 lib::z)
