#include "convert/office/package.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount::office {
namespace {

std::string percent_decoded(std::string_view uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const bool is_escape =
            uri[at] == '%' && at + 2 < uri.size() &&
            std::from_chars(&uri[at + 1], &uri[at + 2] + 1, byte, 16).ptr == &uri[at + 2] + 1;
        path += is_escape ? static_cast<char>(byte) : uri[at];
        at += is_escape ? 2 : 0;
    }
    return path;
}

std::string_view folder_of(std::string_view name) {
    return name.substr(0, name.rfind('/') + 1);
}

}  // namespace

void fail_as_encrypted() {
    fail(ErrorCode::bad_input, "The file is encrypted, so its text cannot be read.",
         "Open it with its password, and save a copy without one.");
}

Package::Package(std::string_view bytes, const ConvertOptions& options, Draft& draft)
    : flat_{.packed = bytes}, options_(options), draft_(draft), budget_(options.limits, bytes.size()) {
    if (bytes.starts_with(Zip::magic)) {
        zip_.emplace(bytes);
    }
}

const Zip::Entry* Package::find(std::string_view name) const {
    if (zip_) {
        return zip_->find(name);
    }
    return name == "content.xml" ? &flat_ : nullptr;
}

const Zip::Entry* Package::need(std::string_view name) {
    const Zip::Entry* entry = find(name);
    if (entry == nullptr) {
        report(name, "it is missing");
    } else if (entry->is_encrypted) {
        fail_as_encrypted();
    }
    return entry;
}

void Package::report(std::string_view name, std::string_view fault) {
    is_damaged_ = true;
    draft_.warn(fmt::format("Text may be lost, because the part \"{}\" is damaged ({}).",
                            printable(utf8_prefix(name, 100)), printable(fault)));
}

std::string Package::read(std::string_view name) {
    const Zip::Entry* entry = need(name);
    if (entry == nullptr) {
        return {};
    }
    ZipStream stream(*entry, budget_);
    std::string bytes = stream.read_all(options_.limits.whole_file_bytes);
    if (stream.is_damaged()) {
        report(name, "its checksum is wrong");
    }
    return bytes;
}

xml::Document Package::xml(std::string_view name, const xml::Records& records) {
    const Zip::Entry* entry = need(name);
    if (entry == nullptr) {
        return {};
    }
    ZipStream stream(*entry, budget_);
    xml::Document document(stream, options_.limits, records);
    if (!document.damage().empty()) {
        report(name, document.damage());
    } else if (zip_ && stream.is_damaged()) {
        report(name, "its checksum is wrong");
    }
    return document;
}

std::string resolve(std::string_view base, std::string_view uri) {
    const std::string path = std::string(uri.starts_with('/') ? "" : folder_of(base)) +
                             percent_decoded(uri.substr(0, uri.find('#')));
    std::vector<std::string> steps;
    for (const std::string_view step : split(path, '/')) {
        if (step == ".." && !steps.empty()) {
            steps.pop_back();
        } else if (!step.empty() && step != "." && step != "..") {
            steps.emplace_back(step);
        }
    }
    return join(steps, "/");
}

Member::Member(Package& package, std::string name) : package_(&package), name_(std::move(name)) {
    const std::string list = fmt::format("{}_rels/{}.rels", folder_of(name_), file_name(name_));
    const xml::Document document = package.has(list) ? package.xml(list) : xml::Document();
    for (const xml::Node& node : document.root()) {
        const bool is_external = node.attribute("TargetMode") == "External";
        const std::string_view target = node.attribute("Target");
        if (!target.empty()) {
            package.budget().spend(name_.size());
            relationships_[std::string(node.attribute("Id"))] = {
                .type = std::string(file_name(node.attribute("Type"))),
                .target = is_external ? std::string(target) : resolve(name_, target),
                .is_external = is_external};
        }
    }
}

xml::Document Member::xml(const xml::Records& records) const {
    return package_->xml(name_, records);
}

const Member::Relationship& Member::relationship(const xml::Node& node, std::string_view attribute) const {
    static const Relationship none;
    for (const xml::Attribute& candidate : node.attributes) {
        if (candidate.name == attribute && candidate.space.ends_with("relationships")) {
            const auto found = relationships_.find(candidate.value);
            const Relationship& named = found == relationships_.end() ? none : found->second;
            package_->budget().spend(named.target.size());
            return named;
        }
    }
    return none;
}

std::string_view Member::target(const xml::Node& node, std::string_view attribute) const {
    return relationship(node, attribute).target;
}

std::string_view Member::address(const xml::Node& node) const {
    const Relationship& found = relationship(node, "id");
    return found.is_external ? found.target : std::string_view();
}

std::vector<std::string> Member::related(std::string_view type) const {
    std::vector<std::string> names;
    for (const auto& [id, relationship] : relationships_) {
        if (relationship.type == type && !relationship.is_external) {
            names.push_back(relationship.target);
        }
    }
    return names;
}

xml::Document Member::related_xml(std::string_view type, const xml::Records& records) const {
    const std::vector<std::string> names = related(type);
    return names.empty() ? xml::Document() : package_->xml(names.front(), records);
}

int number(std::string_view text, int fallback, int low, int high) {
    return static_cast<int>(std::clamp<std::int64_t>(parse_integer(text).value_or(fallback), low, high));
}

const xml::Node& content_of(const xml::Node& node) {
    if (node.name != "AlternateContent") {
        return node;  // NOLINT(bugprone-return-const-ref-from-parameter): nodes live in their Document.
    }
    const xml::Node& choice = node["Choice"];
    const xml::Node& fallback = node["Fallback"];
    return !fallback || choice.find("t") || choice.find("graphicData") ? choice : fallback;
}

}  // namespace recount::office
