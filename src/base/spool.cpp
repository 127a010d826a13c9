#include "base/spool.hpp"

#include <cstdlib>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace recount {
namespace {

[[noreturn]] void fail_as_own(Error error) {
    fail(ErrorCode::store, std::move(error.problem), std::move(error.next_step));
}

}  // namespace

Spool::Place Spool::reserve(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    if (!file_) {
        std::string name = folder_ / "spool-XXXXXX";
        file_ = Descriptor(::mkostemp(name.data(), O_CLOEXEC));
        if (!file_) {
            fail_as_own(system_error("write in", folder_.string()));
        }
        ::unlink(name.c_str());
    }
    return {.offset = std::exchange(size_, size_ + size), .size = size};
}

Spool::Place Spool::add(std::string_view bytes) {
    const Place place = reserve(bytes.size());
    if (const auto written = attempt([&] { write_at(file_, bytes, place.offset, folder_.native()); });
        !written) {
        fail_as_own(written.error());
    }
    return place;
}

std::string Spool::read(Place place) const {
    std::string bytes(place.size, '\0');
    for (std::size_t done = 0; done < place.size;) {
        const ssize_t size =
            ::pread(file_.get(), &bytes[done], place.size - done, static_cast<off_t>(place.offset + done));
        if (size <= 0) {
            fail_as_own(system_error("read in", folder_.string()));
        }
        done += static_cast<std::size_t>(size);
    }
    return bytes;
}

}  // namespace recount
