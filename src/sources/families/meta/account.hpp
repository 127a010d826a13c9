#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sources/families/meta/layout.hpp"

namespace recount::meta {

/// What the front page says of the export's making.
struct Byline {
    std::string name;
    std::string shown_time;  ///< On the account's clock.
    std::optional<Time> instant;
};

/// Whose export it is.
struct Account {
    /// `threads` are those that are this service's.
    Account(Service its_service, const Export& found, std::span<const ExportFile> threads);

    [[nodiscard]] std::string_view service_name() const {
        return service == Service::instagram ? "Instagram" : "Facebook";
    }
    [[nodiscard]] Speaker owner() const;
    /// `uri` is as a record in the file at `path` has it.
    [[nodiscard]] Attachment attachment(std::string_view uri, std::string_view path) const;

    Service service;
    const Export& files;
    Byline byline;
    std::vector<std::string> names;  ///< Under which the owner sends; empty where nothing tells.
    bool is_inferred = false;        ///< The name is only the one that the threads have in common.
};

/// Those that the start of a thread names. The first is the one after whom it is titled, and so not the
/// owner; it is empty for a group. There are none where fewer than two are named.
[[nodiscard]] std::vector<std::string> participants_of(const Probe& probe);

}  // namespace recount::meta
