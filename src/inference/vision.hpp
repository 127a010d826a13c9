#pragma once

#include <string>
#include <string_view>

#include "domain/annotation.hpp"
#include "inference/chat.hpp"

namespace recount {

/// Shows a model the JPEG file together with its parent's text, and completes the annotation with its reply.
[[nodiscard]] Result<Annotation> describe_picture(ChatModel& model, Annotation annotation,
                                                  std::string picture, std::string_view parent_text);

}  // namespace recount
