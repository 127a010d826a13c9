#pragma once

#include <cstddef>
#include <string>

namespace recount {

/// The settings under `google_takeout`, by their names.
struct TakeoutSettings {
    std::string relevance_mode = "skill_relevant";
    std::string gmail_mode = "metadata_plus_sent";
    std::string youtube_enrichment = "detailed";
    std::string photos_mode = "fast_vision";
    std::string drive_mode = "selective_docs";
    std::size_t max_photo_vision_samples_per_folder = 8;
};

struct ExportSettings {
    TakeoutSettings takeout;
    std::string date_order =
        "auto";  ///< Or day_first or month_first, for a file whose dates could be either.
};

}  // namespace recount
