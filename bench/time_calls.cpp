// Times operations in one process, as a server or a program that links Recount would run them.
// usage: time_calls STORE < lines of "COMMAND ARGUMENTS-AS-JSON". Prints the milliseconds and the answer of
// each.

#include <chrono>
#include <iostream>
#include <span>
#include <string>

#include "recount/recount.hpp"

int main(int count, char** values) {
    const std::span arguments(values, static_cast<std::size_t>(count));
    auto store = recount::Recount::open({.store = arguments.back(), .settings = {"embedding.provider=none"}});
    for (std::string line; store && std::getline(std::cin, line);) {
        const std::size_t space = line.find(' ');
        const auto start = std::chrono::steady_clock::now();
        const auto answer = store->call(line.substr(0, space), line.substr(space + 1));
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        if (!answer) {
            std::cerr << answer.error().message << '\n';
            return 1;
        }
        std::cout << taken.count() << ' ' << *answer << '\n';
    }
    return store ? 0 : 1;
}
