#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "store/store.hpp"

namespace recount {

/// One call, or the sum of several.
struct CallTotals {
    std::string stage;
    std::string model;
    std::int64_t calls = 1;
    std::int64_t failed = 0;
    std::int64_t prompt_tokens = 0;
    std::int64_t completion_tokens = 0;
};

void record_call(Store& store, const CallTotals& call);
/// By stage and model.
[[nodiscard]] std::vector<CallTotals> sum_calls(Store& store);

/// `body` is that of a chat completion. False if the store had that very answer.
bool save_batch_answer(Store& store, std::string_view request, std::string_view body);
/// Empty where there is none.
[[nodiscard]] std::string find_batch_answer(Store& store, std::string_view request);
void remove_batch_answer(Store& store, std::string_view request);
void remove_batch_answers(Store& store);

}  // namespace recount
