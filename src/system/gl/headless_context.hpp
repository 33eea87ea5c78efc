#pragma once

#include "system/gl/device.hpp"
#include "system/gl/native_context.hpp"

namespace chromalife::gl {

struct ContextOptions {
    /// The device's number among HeadlessContext::devices(). By default the best one.
    std::optional<int> device;
    /// Whether the driver keeps a log for take_debug_messages().
    bool debug = false;
    /// As for choose_device().
    int turn = 0;
};

/// An OpenGL context without a window or a display, current on this thread while it lives.
class HeadlessContext {
public:
    /// Throws an Error that says what to do if there is no OpenGL 3.3, and an InputError if there is no such device.
    explicit HeadlessContext(const ContextOptions& options = {});

    [[nodiscard]] const Device& device() const { return devices_[device_number_]; }
    [[nodiscard]] std::size_t device_number() const { return device_number_; }
    /// All that there were to choose from, or with a number given, those up to it.
    [[nodiscard]] const std::vector<Device>& devices() const { return devices_; }

private:
    std::unique_ptr<NativeContext> native_;
    std::vector<Device> devices_;
    std::size_t device_number_ = 0;
};

} // namespace chromalife::gl
