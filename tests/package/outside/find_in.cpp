// usage: find_in STORE FOLDER QUERY

#include <iostream>

#include <recount/recount.hpp>

namespace {

int report(const recount::Fault& fault) {
    std::cerr << fault.message << '\n';
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cout << recount::version() << '\n';
        return 0;
    }
    auto store = recount::Recount::open({.store = argv[1], .settings = {"embedding.provider=none"}});
    if (!store) {
        return report(store.error());
    }
    if (const auto summary = store->ingest(argv[2]); !summary) {
        return report(summary.error());
    }
    const auto results = store->search(argv[3]);
    if (!results) {
        return report(results.error());
    }
    for (const recount::Citation& found : *results) {
        std::cout << found.source << ": " << found.text << '\n';
    }
}
