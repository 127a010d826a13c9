#include "server/background.hpp"

#include <fmt/format.h>

#include "api/operation.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "server/uploads.hpp"

namespace recount {
namespace {

constexpr std::int64_t pause_ms = 200;
constexpr std::int64_t pause_after_fault_ms = 30'000;

void follow_work(Workspace& workspace) {
    (void)run_operation(workspace, find_operation("work"), R"({"follow": true})",
                        {.interim = [](const Json& /*summary*/) {}});
}

/// A fault, such as a full disk, does not end the server: it still answers, and tries again later.
std::jthread repeat(void (*task)(Workspace&), std::unique_ptr<Workspace> workspace) {
    return std::jthread([task, own = std::move(workspace)] {
        Result<void> ended;
        do {
            ended = attempt([&] { task(*own); });
            if (!ended && !stop_requested()) {
                (void)std::fputs(fmt::format("recount: {}\n", printable(ended.error().message())).c_str(),
                                 stderr);
            }
        } while (pause_unless_stopped(ended ? pause_ms : pause_after_fault_ms));
    });
}

}  // namespace

Background::Background(const Workspace& workspace) {
    const Store created(workspace.config().store, Store::Mode::create);
    uploads_ = repeat(ingest_uploads, workspace.sibling());
    work_ = repeat(follow_work, workspace.sibling());
}

Background::~Background() {
    request_stop();
}

}  // namespace recount
