#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "store/address.hpp"

namespace recount {

/// What belongs to a store but not to its transactions: large objects, manifests and the user's data files.
/// A name is a relative path. Usable from several threads.
class StoreFiles {
public:
    virtual ~StoreFiles() = default;

    [[nodiscard]] virtual bool has(const std::string& name) const = 0;
    [[nodiscard]] virtual std::optional<std::string> read(const std::string& name) const = 0;
    /// The names of all under a folder, in order.
    [[nodiscard]] virtual std::vector<std::string> list(const std::string& folder) const = 0;
    /// What people are told: a path where there is one, and else the name.
    [[nodiscard]] virtual std::string location(const std::string& name) const = 0;

    /// Readers see the old bytes or the new ones, never a mixture.
    virtual void replace(const std::string& name, std::string_view bytes, Durability durability) const = 0;
    /// Puts `bytes` in place of all from `offset` on.
    virtual void replace_from(const std::string& name, std::uint64_t offset,
                              std::string_view bytes) const = 0;
    virtual void remove(const std::string& name) const = 0;
};

[[nodiscard]] std::shared_ptr<const StoreFiles> files_of(const StoreAddress& address);

}  // namespace recount
