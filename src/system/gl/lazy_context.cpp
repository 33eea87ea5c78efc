#include "system/gl/lazy_context.hpp"

#include "core/base/text.hpp"
#include "system/gl/drivers.hpp"
#include "system/platform/machine.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace chromalife::gl {
namespace {

/// A driver that runs out of memory while it loads aborts the process, so it is not loaded into less than this.
constexpr std::int64_t driver_bytes = 600 << 20;

} // namespace

LazyContext::LazyContext(std::optional<int> device_number, std::function<void()> before_opening, int turn)
    : options_{.device = device_number, .turn = turn}, before_opening_(std::move(before_opening)) {
    if (device_number && device() == nullptr) {
        throw InputError(fmt::format("--device: there is no device {}; {}", *device_number, failure_));
    }
}

const Device* LazyContext::device() {
    if (!std::exchange(searched_, true)) {
        try {
            if (const std::int64_t free = platform::free_memory(); free < driver_bytes) {
                throw Error(fmt::format("a graphics driver needs {} and {} is free", format_bytes(driver_bytes),
                                        format_bytes(static_cast<double>(free))));
            }
            if (before_opening_) {
                before_opening_();
            }
            device_ = context_.emplace(options_).device();
        } catch (const InputError&) {
            throw;
        } catch (const Error& error) {
            const std::string about_card = advice();
            failure_ = error.what() + (about_card.empty() ? "" : "; " + about_card);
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

std::string LazyContext::advice() {
    // A window's device is the desktop's choice, which says nothing of what could be reached.
    const bool is_borrowed = device() != nullptr && !context_;
    return unreached_card_advice(context_ ? context_->devices() : std::vector<Device>{},
                                 !is_borrowed && platform::has_nvidia_card());
}

} // namespace chromalife::gl
