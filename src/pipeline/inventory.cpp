#include "pipeline/inventory.hpp"

namespace recount {

void Inventory::put(Outcome outcome) {
    const auto* settled = std::get_if<MaterialOutcome>(&outcome);
    if (settled == nullptr || settled->material.status == MaterialStatus::opened) {
        return;
    }
    const Material& material = settled->material;
    const std::scoped_lock lock(mutex_);
    all_.count(material);
    all_.documents.unchanged += settled->was_read ? 0 : material.documents;
    Group& group = groups_[{material.family, material.subproduct}];
    group.summary.count(material);
    group.bytes += material.size;
    group.detection = std::max(group.detection, material.detection);
}

Json Inventory::to_json() const {
    const Json groups = Json::array_of(groups_, [](const auto& entry) {
        const auto& [name, group] = entry;
        return Json::object({{"family", name.first},
                             {"subproduct", Json::text_or_null(name.second)},
                             {"detection_reason", Json::text_or_null(group.detection)},
                             {"bytes", group.bytes},
                             {"materials", materials_to_json(group.summary)},
                             {"reasons", remarks_to_json(group.summary)}});
    });
    return Json::object({{"materials", materials_to_json(all_)},
                         {"by_family_subproduct", families_to_json(all_)},
                         {"groups", groups}});
}

}  // namespace recount
