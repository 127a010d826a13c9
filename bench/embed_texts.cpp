// Runs the tokenizer or the local embedder on a JSON array of texts, for the benchmark and the peer tests.
//
//   embed_texts tokens TEXTS TOKENIZER_JSON WINDOW    prints each text's token IDs
//   embed_texts vectors TEXTS MODEL THREADS           prints the vectors

#include <algorithm>
#include <atomic>
#include <future>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "inference/embedder.hpp"
#include "inference/wordpiece.hpp"

namespace recount {
namespace {

using Texts = std::vector<std::string>;

constexpr std::size_t batch_size = 16;

Texts read_texts(const std::string& path) {
    JsonParser parser;
    Texts texts;
    for (const JsonValue& text : require(parser.parse(read_file(path))).items()) {
        texts.emplace_back(text.text());
    }
    return texts;
}

void print_tokens(const Texts& texts, const std::string& file, std::size_t window) {
    const WordPiece tokenizer(file);
    std::vector<Tokens> tokens;
    for (const std::string& text : texts) {
        tokens.push_back(tokenizer.encode(text, window));
    }
    fmt::println("{}", tokens);
}

std::vector<Vector> embed_all(const Embedder& embedder, std::span<const std::string> texts,
                              std::size_t threads) {
    std::vector<Vector> vectors(texts.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t at = next.fetch_add(batch_size); at < texts.size();
             at = next.fetch_add(batch_size)) {
            const auto batch = texts.subspan(at, std::min(batch_size, texts.size() - at));
            std::ranges::move(require(embedder.embed_passages(batch)),
                              std::span(vectors).subspan(at).begin());
        }
    };
    std::vector<std::future<void>> workers(threads);
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
    std::ranges::for_each(workers, &std::future<void>::get);
    return vectors;
}

void print_vectors(const Texts& texts, const std::string& model, std::size_t threads) {
    const auto embedder = require(open_embedder({.model = model}, Download::if_missing));
    fmt::println(R"({{"generation": {}, "vectors": {}}})", json_string(embedder->generation()),
                 embed_all(*embedder, texts, threads));
}

void run(const Texts& arguments) {
    if (arguments.size() != 5 || (arguments[1] != "tokens" && arguments[1] != "vectors")) {
        fail(ErrorCode::usage, "Usage: embed_texts tokens TEXTS TOKENIZER_JSON WINDOW",
             "| vectors TEXTS MODEL THREADS");
    }
    const auto print = arguments[1] == "tokens" ? print_tokens : print_vectors;
    print(read_texts(arguments[2]), arguments[3], std::stoul(arguments[4]));
}

}  // namespace
}  // namespace recount

int main(int count, char** arguments) {
    const auto done = recount::attempt([&] { recount::run({arguments, std::next(arguments, count)}); });
    if (!done) {
        fmt::println(stderr, "{}", done.error().message());
    }
    return done ? 0 : 1;
}
