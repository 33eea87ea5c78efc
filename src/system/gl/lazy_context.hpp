#pragma once

#include "system/gl/headless_context.hpp"

#include <functional>
#include <optional>
#include <string>

namespace chromalife::gl {

/// The OpenGL context to work in: a window's, or a headless one made when it is first needed.
/// It must outlive all that uses it.
class LazyContext {
public:
    LazyContext() = default;
    /// With the number of a device, it is made at once, so that a wrong number is an InputError whatever follows.
    /// `before_opening` may throw an Error, which is then why there is no OpenGL. `turn` is choose_device()'s.
    explicit LazyContext(std::optional<int> device_number, std::function<void()> before_opening = {}, int turn = 0);
    /// Borrows the context that is current.
    explicit LazyContext(Device device) : device_(std::move(device)), searched_(true) {}

    /// Null if there is no OpenGL 3.3.
    [[nodiscard]] const Device* device();
    /// Throws an Error that says what was found and what to do, where device() is null.
    [[nodiscard]] const Device& device_for(std::string_view purpose);

    [[nodiscard]] bool has_compute() { return device() != nullptr && device_->has_compute; }
    /// What was found instead of the OpenGL that is wanted.
    [[nodiscard]] std::string shortcoming();
    /// What to do about a card that is in the machine and out of OpenGL's reach; empty if there is none.
    [[nodiscard]] std::string advice();

    /// Null where the context is borrowed, or there is none.
    [[nodiscard]] const HeadlessContext* headless() { return device() != nullptr && context_ ? &*context_ : nullptr; }

private:
    ContextOptions options_;
    std::function<void()> before_opening_;
    std::optional<HeadlessContext> context_;
    std::optional<Device> device_;
    bool searched_ = false;
    std::string failure_;
};

} // namespace chromalife::gl
