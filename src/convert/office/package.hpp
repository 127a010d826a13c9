#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "convert/converter.hpp"
#include "convert/office/budget.hpp"
#include "convert/office/zip.hpp"
#include "convert/xml.hpp"

namespace recount::office {

[[noreturn]] void fail_as_encrypted();

/// A document that is a zip of members, and the Draft that it is being written to.
/// A member that is missing or damaged gives what can be read of it, and a warning.
class Package {
public:
    /// If `bytes` are no zip, they are the one member, named "content.xml".
    Package(std::string_view bytes, const ConvertOptions& options, Draft& draft);

    [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
    [[nodiscard]] std::string read(std::string_view name);
    [[nodiscard]] xml::Document xml(std::string_view name, const xml::Records& records = {});

    [[nodiscard]] Draft& draft() { return draft_; }
    [[nodiscard]] Budget& budget() { return budget_; }
    [[nodiscard]] const ConvertOptions& options() const { return options_; }
    [[nodiscard]] bool is_damaged() const { return is_damaged_; }

private:
    [[nodiscard]] const Zip::Entry* find(std::string_view name) const;
    const Zip::Entry* need(std::string_view name);
    void report(std::string_view name, std::string_view fault);

    std::optional<Zip> zip_;
    Zip::Entry flat_;
    const ConvertOptions& options_;
    Draft& draft_;
    Budget budget_;
    bool is_damaged_ = false;
};

/// The member that a URI in the member `base` points to.
[[nodiscard]] std::string resolve(std::string_view base, std::string_view uri);

/// A member of an Office Open XML package, with its relationships to others and to the web.
class Member {
public:
    /// An empty `name` is the package itself.
    Member(Package& package, std::string name);

    [[nodiscard]] Package& package() const { return *package_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] xml::Document xml(const xml::Records& records = {}) const;

    /// The member's name or the address that an attribute such as `r:id` stands for; empty if there is none.
    [[nodiscard]] std::string_view target(const xml::Node& node, std::string_view attribute = "id") const;
    /// Like `target`, but only an address outside the package.
    [[nodiscard]] std::string_view address(const xml::Node& node) const;
    /// Members by the last word of the relationship's type, which Strict and Transitional files share.
    [[nodiscard]] std::vector<std::string> related(std::string_view type) const;
    /// The first of them; without elements if there is none.
    [[nodiscard]] xml::Document related_xml(std::string_view type, const xml::Records& records = {}) const;

private:
    struct Relationship {
        std::string type;
        std::string target;
        bool is_external = false;
    };

    [[nodiscard]] const Relationship& relationship(const xml::Node& node, std::string_view attribute) const;

    Package* package_;
    std::string name_;
    std::map<std::string, Relationship, std::less<>> relationships_;
};

/// A number in an attribute or element, kept within bounds. `fallback` if there is none.
[[nodiscard]] int number(std::string_view text, int fallback = 0, int low = 0, int high = 1'000'000'000);
[[nodiscard]] inline bool is_true(std::string_view text) {
    return text == "1" || text == "true" || text == "on";
}

/// The element whose children to read: itself, or one of the two versions in an `AlternateContent`.
[[nodiscard]] const xml::Node& content_of(const xml::Node& node);

}  // namespace recount::office
