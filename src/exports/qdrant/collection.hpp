#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/json_output.hpp"
#include "store/ledger.hpp"

namespace recount {

constexpr std::string_view sparse_vector_name = "langchain-sparse";

struct CollectionAddress {
    std::string url;
    std::string name;
    std::string key_variable;

    /// Without the parts of the URL that may hold secrets.
    [[nodiscard]] std::string label() const;
};

/// The type of each payload index, by its path.
using PayloadIndexes = std::map<std::string, std::string, std::less<>>;

struct CollectionShape {
    std::size_t dimensions = 0;  ///< Of the unnamed vector; 0 without one.
    std::string distance;
    bool has_sparse = false;
    bool has_idf = false;
    PayloadIndexes indexes;
};

/// One collection, through Qdrant's REST API. A change has been applied when its call returns. Each call can
/// be repeated without harm, and is, after a fault that may pass. Throws a Failure.
class Collection {
public:
    Collection(CollectionAddress address, RetryPolicy retry);

    [[nodiscard]] std::string label() const { return address_.label(); }
    [[nodiscard]] const RetryPolicy& retry() const { return retry_; }

    /// Nothing where it does not exist.
    [[nodiscard]] std::optional<CollectionShape> describe();
    /// Does nothing where it exists.
    void create(std::size_t dimensions);
    void add_index(std::string_view path, std::string_view type);

    [[nodiscard]] std::size_t count(const Json& filter);
    /// Visits the member `key` of each payload. `visit` must not use the collection.
    void scroll(const Json& filter, std::string_view key, const std::function<void(JsonValue)>& visit);
    /// False where the request is too large for the server.
    [[nodiscard]] bool upsert(std::span<const Json> points);
    void remove(const Json& filter);

private:
    struct Reply {
        int status = 0;
        std::string complaint;
        JsonValue result;  ///< Valid until the next call.
    };

    Reply ask_once(std::string_view method, std::string_view path, const std::string& body);
    Reply ask(std::string_view method, std::string_view path, const std::string& body);
    [[nodiscard]] Error refusal(const Reply& reply) const;
    JsonValue result_of(const Reply& reply) const;

    CollectionAddress address_;
    RetryPolicy retry_;
    std::string key_;
    std::string endpoint_;
    JsonParser parser_;
};

}  // namespace recount
