#include "convert/pdf/workers.hpp"

#include <mutex>

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/process.hpp"

namespace recount::pdf {
namespace {

constexpr std::string_view file_label = "the PDF reader's input";
constexpr std::string_view damage_advice = "The file may be damaged: try a copy saved from a PDF viewer.";

struct Worker {
    Descriptor file;  ///< In memory, since the input may be an archive's member.
    std::unique_ptr<ChildProcess> process;
};

std::string worker_program() {
    return program_folder() / "recount-pdf";
}

Worker start_worker() {
    const std::string program = worker_program();
    if (!find_program(program)) {
        fail(ErrorCode::unavailable, fmt::format("The PDF reader {} is missing.", program),
             "Keep it in the same folder as recount.");
    }
    Worker worker{.file = Descriptor(::memfd_create("pdf", MFD_CLOEXEC))};
    if (!worker.file) {
        throw Failure(system_error("make", file_label));
    }
    worker.process = std::make_unique<ChildProcess>(std::vector{program}, ProcessLimits{}, &worker.file);
    return worker;
}

/// It grows to one worker for each thread that converts PDFs at the same time.
class Pool {
public:
    Worker take() {
        {
            const std::scoped_lock lock(mutex_);
            std::erase_if(idle_, [](const Worker& worker) { return !worker.process->is_running(); });
            if (!idle_.empty()) {
                Worker worker = std::move(idle_.back());
                idle_.pop_back();
                return worker;
            }
        }
        return start_worker();
    }

    void give_back(Worker worker) {
        if (::ftruncate(worker.file.get(), 0) == 0) {
            const std::scoped_lock lock(mutex_);
            idle_.push_back(std::move(worker));
        }
    }

private:
    std::mutex mutex_;
    std::vector<Worker> idle_;
};

void copy_input(const Input& input, const Descriptor& file) {
    const std::size_t limit = input.options.limits.whole_file_bytes;
    std::size_t size = 0;
    for (auto bytes = input.bytes.read(); !bytes.empty(); bytes = input.bytes.read()) {
        if (size + bytes.size() > limit) {
            fail(ErrorCode::limit, fmt::format("This PDF is larger than {} MB.", limit >> 20U),
                 "Split it, or raise `limits.whole_file_mb`.");
        }
        write_at(file, bytes, size, file_label);
        size += bytes.size();
    }
}

/// A worker that is given a page's number draws that page alone. It is another one than is reading the file,
/// so pages are drawn side by side, and a file without scans pays nothing.
std::string draw_page(const Descriptor& file, int number, const ProcessLimits& limits) {
    ChildProcess process({worker_program(), std::to_string(number)}, limits, &file);
    std::string picture = process.read_all(limits.memory_bytes);
    if (const Exit exit = process.wait(); !exit.succeeded()) {
        fail(ErrorCode::bad_input,
             fmt::format("The PDF reader {} as it drew page {}.", exit.describe(), number),
             std::string(damage_advice));
    }
    return picture;
}

}  // namespace

void ask_worker(const Input& input, const std::function<void(Reply&, const PageDrawer&)>& read) {
    static Pool pool;
    Worker worker = pool.take();
    copy_input(input, worker.file);
    const ProcessLimits limits{
        .time = std::chrono::seconds(input.options.limits.pdf_seconds),
        .memory_bytes = input.options.limits.pdf_memory_bytes,
        .advice = "If the file is sound, raise `limits.pdf_seconds` or `limits.pdf_memory_mb`.",
    };
    worker.process->set_limits(limits);
    worker.process->send("\n");
    Reply reply(*worker.process);
    const PageDrawer draw = [&](int number) { return draw_page(worker.file, number, limits); };
    Result<void> outcome = attempt([&] { read(reply, draw); });
    if (reply.is_cut_short()) {
        fail(ErrorCode::bad_input,
             fmt::format("The PDF reader {} on this file.", worker.process->wait().describe()),
             std::string(damage_advice));
    }
    if (reply.is_complete()) {
        pool.give_back(std::move(worker));
    }
    require(std::move(outcome));
}

}  // namespace recount::pdf
