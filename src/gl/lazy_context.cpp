#include "gl/lazy_context.hpp"

#include "base/text.hpp"
#include "platform/machine.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace chromalife::gl {
namespace {

/// A driver that runs out of memory while it loads aborts the process, so it is not loaded into less than this.
constexpr std::int64_t driver_bytes = 600 << 20;

} // namespace

const Device* LazyContext::device() {
    if (!std::exchange(searched_, true)) {
        try {
            if (const std::int64_t free = platform::free_memory(); free < driver_bytes) {
                throw Error(fmt::format("a graphics driver needs {} and {} is free", format_bytes(driver_bytes),
                                        format_bytes(static_cast<double>(free))));
            }
            device_ = context_.emplace().device();
        } catch (const Error& error) {
            failure_ = error.what();
        }
    }
    return device_ ? &*device_ : nullptr;
}

const Device& LazyContext::device_for(std::string_view purpose) {
    if (device() == nullptr) {
        throw Error(fmt::format("{} needs OpenGL; {}", purpose, failure_));
    }
    return *device_;
}

std::string LazyContext::shortcoming() {
    return device() == nullptr ? failure_ : fmt::format("found OpenGL {} on {}", device_->version, device_->name);
}

} // namespace chromalife::gl
