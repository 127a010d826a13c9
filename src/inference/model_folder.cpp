#include "inference/model_folder.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "inference/hub.hpp"
#include "inference/wordpiece.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view tokenizer_file = "tokenizer.json";
constexpr std::string_view network_config = "config.json";
constexpr std::string_view window_config = "sentence_bert_config.json";
constexpr std::string_view pooling_config = "1_Pooling/config.json";
constexpr std::string_view modules_config = "modules.json";

/// In order of preference: the int8 files of Transformers.js and of sentence-transformers, then float.
constexpr std::array<std::string_view, 5> graph_files = {
    "onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model_quint8_avx2.onnx",
    "onnx/model.onnx",           "model.onnx",
};

std::optional<fs::path> graph_in(const fs::path& folder) {
    for (const std::string_view file : graph_files) {
        if (fs::is_regular_file(folder / file)) {
            return folder / file;
        }
    }
    return std::nullopt;
}

/// A missing value where the file is absent.
JsonValue read_config(JsonParser& parser, const fs::path& file) {
    if (!fs::exists(file)) {
        return {};
    }
    const Result<JsonValue> config = parser.parse(read_file(file));
    if (!config) {
        fail(ErrorCode::unavailable, fmt::format("{} is not valid JSON.", file.native()),
             "Replace it with the model's own file.");
    }
    return *config;
}

[[noreturn]] void unsupported(const fs::path& file, std::string_view what) {
    fail(ErrorCode::usage, fmt::format("{} asks for {}, which Recount lacks.", file.native(), what),
         "Choose another model, or serve this one and set embedding.provider to openai_compatible.");
}

Pooling read_pooling(const fs::path& folder) {
    JsonParser parser;
    for (const JsonValue& module : read_config(parser, folder / modules_config).items()) {
        const std::string_view type = module["type"].text();
        if (!type.ends_with(".Transformer") && !type.ends_with(".Pooling") && !type.ends_with(".Normalize")) {
            unsupported(folder / modules_config, type);
        }
    }
    std::vector<std::string> modes;
    for (const auto& [key, value] : read_config(parser, folder / pooling_config).members()) {
        if (key == "pooling_mode") {
            modes.push_back(value.scalar());
        } else if (key.starts_with("pooling_mode_") && value.is_true()) {
            modes.push_back(replace_all(key, "pooling_mode_", ""));
        }
    }
    const std::string mode = modes.empty() ? "mean" : join(modes, " and ");
    if (mode == "cls" || mode == "cls_token") {
        return Pooling::first_token;
    }
    if (mode != "mean" && mode != "mean_tokens") {
        unsupported(folder / pooling_config, fmt::format("pooling by \"{}\"", mode));
    }
    return Pooling::mean;
}

std::size_t read_window(const fs::path& folder, std::int64_t usual_window) {
    JsonParser parser;
    const auto size_in = [&](std::string_view file, std::string_view key, std::int64_t fallback) {
        const std::int64_t size = read_config(parser, folder / file)[key].integer().value_or(0);
        return size > 0 ? size : fallback;
    };
    const std::int64_t window = size_in(window_config, "max_seq_length", usual_window);
    return static_cast<std::size_t>(
        std::min(window, size_in(network_config, "max_position_embeddings", window)));
}

ModelFolder read_folder(const fs::path& folder, const ModelUse& use) {
    const std::optional<fs::path> graph = graph_in(folder);
    if (!graph || !fs::exists(folder / tokenizer_file)) {
        fail(ErrorCode::usage,
             fmt::format("The model folder {} has no {}.", folder.native(),
                         graph ? tokenizer_file : "model.onnx or onnx/model.onnx"),
             fmt::format("Set {} to a folder with an ONNX model and its tokenizer.json.", use.setting));
    }
    return {.graph = *graph,
            .tokenizer = folder / tokenizer_file,
            .pooling = read_pooling(folder),
            .window = read_window(folder, use.usual_window)};
}

/// The graph comes last, so that a snapshot with a graph is whole.
void fetch_model(const HubModel& hub, const std::string& model, const ModelUse& use,
                 const DownloadProgress& progress) {
    if (!hub.fetch(tokenizer_file, progress)) {
        fail(ErrorCode::unavailable, "The hub has no such model, or the model has no tokenizer.json.");
    }
    // A tokenizer that we lack should show before the long download.
    const WordPiece usable(hub.snapshot().value_or("") / tokenizer_file);
    for (const std::string_view file : {network_config, window_config, pooling_config, modules_config}) {
        hub.fetch(file, progress);
    }
    if (std::ranges::none_of(graph_files, [&](std::string_view file) { return hub.fetch(file, progress); })) {
        fail(ErrorCode::usage, fmt::format("The model {} has no ONNX file.", model),
             std::string(use.without_onnx));
    }
}

fs::path hub_folder(const std::string& model, const ModelUse& use, Download download,
                    const DownloadProgress& progress) {
    const HubModel hub(model);
    if (const auto here = hub.snapshot(); here && graph_in(*here) && fs::exists(*here / tokenizer_file)) {
        return *here;
    }
    if (download == Download::never) {
        fail(ErrorCode::unavailable, fmt::format("The {} {} is not downloaded yet.", use.noun, model),
             fmt::format("Run `{}` while online.", use.command));
    }
    if (const auto fetched = attempt([&] { fetch_model(hub, model, use, progress); }); !fetched) {
        const Error& cause = fetched.error();
        if (cause.code == ErrorCode::usage || cause.code == ErrorCode::interrupted) {
            throw Failure(cause);
        }
        fail(ErrorCode::unavailable,
             fmt::format("Cannot download the {} {}. {}", use.noun, model, cause.problem),
             fmt::format("Run `{}` to try again, or set {} to a folder that holds the model.", use.command,
                         use.setting));
    }
    return hub.snapshot().value_or("");
}

}  // namespace

ModelFolder find_model(const std::string& model, const ModelUse& use, Download download,
                       const DownloadProgress& progress) {
    const fs::path folder = model.starts_with("~/") ? environment("HOME") + model.substr(1) : model;
    if (fs::is_directory(folder)) {
        return read_folder(folder, use);
    }
    if (!is_hub_name(model)) {
        fail(ErrorCode::usage, fmt::format("{} is \"{}\", but there is no such folder.", use.setting, model),
             "Give a model's folder, or its name on the Hugging Face hub as OWNER/MODEL.");
    }
    return read_folder(hub_folder(model, use, download, progress), use);
}

}  // namespace recount
