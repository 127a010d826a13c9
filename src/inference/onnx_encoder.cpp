#include "inference/onnx_encoder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <fmt/format.h>
#include <onnxruntime_cxx_api.h>

#include "inference/providers.hpp"

namespace recount {
namespace {

const Ort::Env& runtime() {
    // Failures arrive as exceptions, so the runtime's own log would only repeat them.
    static const Ort::Env env(ORT_LOGGING_LEVEL_FATAL, "recount");
    return env;
}

Ort::SessionOptions session_options() {
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    options.SetGraphOptimizationLevel(ORT_ENABLE_EXTENDED);
    // The runtime would keep a memory plan for each length of text.
    options.DisableMemPattern();
    // Without VNNI, products of full-range int8 weights overflow unless they take a slower path.
    options.AddConfigEntry("session.x64quantprecision", "1");
    return options;
}

/// `states` has a row for each token, or one row where the network pools by itself.
Vector pool(const Ort::Value& states, Pooling pooling) {
    const auto shape = states.GetTensorTypeAndShapeInfo();
    const std::span values(states.GetTensorData<float>(), shape.GetElementCount());
    Vector sum(static_cast<std::size_t>(shape.GetShape().back()));
    const std::size_t end = pooling == Pooling::first_token ? sum.size() : values.size();
    for (std::size_t row = 0; row < end; row += sum.size()) {
        std::ranges::transform(sum, values.subspan(row), sum.begin(), std::plus{});
    }
    return sum;
}

}  // namespace

struct OnnxEncoder::State {
    std::string graph;
    Output wanted_output;
    Ort::Session session{nullptr};
    std::vector<std::string> inputs;
    std::string output;

    [[noreturn]] void unusable(std::string_view cause) const {
        fail(ErrorCode::unavailable,
             fmt::format("Cannot run the {} model {}: {}",
                         wanted_output == Output::score ? "reranking" : "embedding", graph, cause),
             "If the file is damaged, delete it to have it downloaded again. Else choose another model.");
    }

    void load() {
        session = Ort::Session(runtime(), graph.c_str(), session_options());
        inputs = session.GetInputNames();
        const std::vector<std::string> outputs = session.GetOutputNames();
        const auto pooled = std::ranges::find(outputs, "sentence_embedding");
        const auto index = static_cast<std::size_t>(pooled == outputs.end() ? 0 : pooled - outputs.begin());
        output = outputs.at(index);
        const Ort::TypeInfo type = session.GetOutputTypeInfo(index);
        const auto tensor = type.GetTensorTypeAndShapeInfo();
        const bool is_floats = tensor.GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
        if (wanted_output == Output::vectors &&
            (!is_floats || output == "logits" || tensor.GetDimensionsCount() < 2)) {
            unusable("its output is not vectors of floats.");
        }
        if (wanted_output == Output::score && (!is_floats || tensor.GetDimensionsCount() > 2)) {
            unusable("it is no cross-encoder, since its output is not a score.");
        }
    }

    /// The tokens from `second_start` on are of the second text.
    Ort::Value run(Tokens ids, std::size_t second_start) {
        Tokens ones(ids.size(), 1);
        Tokens types(second_start, 0);
        types.resize(ids.size(), 1);
        const std::array<std::int64_t, 2> shape = {1, std::ssize(ids)};
        const auto memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
        std::vector<const char*> names;
        std::vector<Ort::Value> values;
        for (const std::string& name : inputs) {
            Tokens* data = &types;
            if (name == "input_ids") {
                data = &ids;
            } else if (name == "attention_mask") {
                data = &ones;
            } else if (name != "token_type_ids") {
                unusable(fmt::format("it wants the input \"{}\", which BERT does not have.", name));
            }
            names.push_back(name.c_str());
            values.push_back(
                Ort::Value::CreateTensor(memory, data->data(), data->size(), shape.data(), shape.size()));
        }
        const char* wanted = output.c_str();
        return std::move(session.Run({}, names.data(), values.data(), values.size(), &wanted, 1).front());
    }
};

OnnxEncoder::OnnxEncoder(const std::filesystem::path& graph, Output output)
    : state_(std::make_unique<State>(graph, output)) {
    try {
        state_->load();
    } catch (const Ort::Exception& error) {
        state_->unusable(error.what());
    }
}

OnnxEncoder::~OnnxEncoder() = default;

Vector OnnxEncoder::encode(const Tokens& tokens, Pooling pooling) const {
    try {
        Vector vector = pool(state_->run(tokens, tokens.size()), pooling);
        if (!normalize(vector)) {
            state_->unusable("it gave a vector with no direction.");
        }
        return vector;
    } catch (const Ort::Exception& error) {
        state_->unusable(error.what());
    }
}

float OnnxEncoder::score(const TokenPair& pair) const {
    try {
        const Ort::Value logits = state_->run(pair.tokens, pair.second_start);
        if (logits.GetTensorTypeAndShapeInfo().GetElementCount() != 1 ||
            !std::isfinite(*logits.GetTensorData<float>())) {
            state_->unusable("it did not give one score for a pair of texts.");
        }
        return *logits.GetTensorData<float>();
    } catch (const Ort::Exception& error) {
        state_->unusable(error.what());
    }
}

}  // namespace recount
