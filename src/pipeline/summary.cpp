#include "pipeline/summary.hpp"

#include <algorithm>
#include <cmath>

namespace recount {
namespace {

/// For each status. The manifest has them all.
constexpr std::ptrdiff_t max_remarks = 50;

Json documents_to_json(const Summary& summary) {
    return Json::object({{"new", summary.documents.added},
                         {"changed", summary.documents.changed},
                         {"unchanged", summary.documents.unchanged},
                         {"deleted", summary.documents.deleted}});
}

void remark_on(Summary& summary, const Material& material) {
    const std::pair key(material.status, material.reason);
    const auto alike = std::ranges::count(summary.remarks, material.status,
                                          [](const auto& entry) { return entry.first.first; });
    if (alike < max_remarks || summary.remarks.contains(key)) {
        Remark& remark = summary.remarks[key];
        remark.example = remark.count++ == 0 ? material.source : std::min(remark.example, material.source);
    }
}

}  // namespace

void Summary::count(const Material& material) {
    ++materials.at(std::to_underlying(material.status));
    ++by_family_subproduct[material.subproduct.empty() ? material.family
                                                       : material.family + "/" + material.subproduct];
    if (!material.reason.empty() && material.status != MaterialStatus::unchanged) {
        remark_on(*this, material);
    }
}

std::int64_t Summary::count_of(MaterialStatus status) const {
    return materials.at(std::to_underlying(status));
}

Json materials_to_json(const Summary& summary) {
    Json json = Json::object();
    for (std::size_t status = 0; status < manifest_statuses; ++status) {
        json.set(name_of(static_cast<MaterialStatus>(status)), summary.materials.at(status));
    }
    return json;
}

Json families_to_json(const Summary& summary) {
    Json json = Json::object();
    for (const auto& [name, count] : summary.by_family_subproduct) {
        json.set(name, count);
    }
    return json;
}

Json remarks_to_json(const Summary& summary) {
    return Json::array_of(summary.remarks, [](const auto& entry) {
        return Json::object({{"status", name_of(entry.first.first)},
                             {"reason", entry.first.second},
                             {"count", entry.second.count},
                             {"example", entry.second.example}});
    });
}

Json to_json(const Summary& summary) {
    Json json = Json::object({
        {"manifest", Json::text_or_null(summary.manifest)},
        {"materials", materials_to_json(summary)},
        {"documents", documents_to_json(summary)},
        {"chunks", Json::object({{"new", summary.chunks.added}, {"reused", summary.chunks.reused}})},
        {"annotations",
         Json::object({{"pictures", summary.described_pictures}, {"links", summary.summarised_links}})},
        {"metadata", Json::object({{"filled", summary.filled}})},
        {"claims", Json::object({{"new", summary.new_claims}, {"embedded", summary.embedded_claims}})},
        {"profiles", Json::object({{"embedded", summary.embedded_profiles}})},
        {"facts", Json::object({{"new", summary.new_facts}})},
        {"skills", Json::object({{"records", summary.new_skill_records}, {"scored", summary.scored_skills}})},
        {"model_calls", summary.model_calls},
        {"model_tokens", summary.model_tokens},
        {"embedded", summary.embedded},
        {"pending", Json::object({{"embed", summary.unembedded},
                                  {"metadata", summary.unfilled},
                                  {"claims", summary.unextracted},
                                  {"facts", summary.unread_claims},
                                  {"embed_claims", summary.unembedded_claims},
                                  {"embed_profiles", summary.unembedded_profiles},
                                  {"pictures", summary.unread_pictures},
                                  {"links", summary.unread_links},
                                  {"skills", summary.unscored}})},
        {"failed_work", summary.failed_work},
        {"deletions_held", summary.documents.held},
        {"by_family_subproduct", families_to_json(summary)},
        {"reasons", remarks_to_json(summary)},
        {"notes", summary.notes},
    });
    if (const auto& estimate = summary.estimate) {
        json.set("estimate", Json::object({{"chunks", estimate->chunks},
                                           {"seconds_to_search", std::ceil(estimate->seconds_to_search)},
                                           {"seconds", std::ceil(estimate->seconds_in_all)},
                                           {"disk_bytes", estimate->disk_bytes},
                                           {"model_calls", estimate->model_calls},
                                           {"model_tokens", estimate->model_tokens}}));
    }
    return json;
}

Json counts_to_json(const Summary& summary) {
    return Json::object({
        {"manifest", Json::text_or_null(summary.manifest)},
        {"by_family_subproduct", families_to_json(summary)},
        {"materials", materials_to_json(summary)},
        {"documents", documents_to_json(summary)},
    });
}

}  // namespace recount
