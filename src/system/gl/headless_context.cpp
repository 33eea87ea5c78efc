#include "system/gl/headless_context.hpp"

#include "system/gl/drivers.hpp"
#include "system/gl/handle.hpp"

#include <limits>

namespace chromalife::gl {

HeadlessContext::HeadlessContext(const ContextOptions& options) {
    // Each takes a moment to open, and a server may have eight.
    const std::size_t most = options.device ? *options.device + 1 : std::numeric_limits<std::size_t>::max();
    std::vector<std::unique_ptr<NativeContext>> contexts = open_native_contexts(options.debug, most);
    for (const std::unique_ptr<NativeContext>& context : contexts) {
        context->make_current();
        devices_.push_back(current_device(context->loader()));
    }
    device_number_ = choose_device(devices_, options.device, options.turn);
    native_ = std::move(contexts[device_number_]);
    contexts.clear();
    native_->make_current();
    // The loader's pointers serve the whole process. Loading them again would race with another thread's calls.
    [[maybe_unused]] static const bool loaded = (load_functions(native_->loader()), true);
    devices_[device_number_].has_compute = device().has_compute && has_compute();
}

} // namespace chromalife::gl
