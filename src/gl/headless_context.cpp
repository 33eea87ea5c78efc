#include "gl/headless_context.hpp"

#include "gl/drivers.hpp"
#include "gl/handle.hpp"

namespace chromalife::gl {

HeadlessContext::HeadlessContext(const ContextOptions& options) {
    std::vector<std::unique_ptr<NativeContext>> contexts = open_native_contexts(options.debug);
    for (const std::unique_ptr<NativeContext>& context : contexts) {
        context->make_current();
        devices_.push_back(current_device(context->loader()));
    }
    device_number_ = choose_device(devices_, options.device);
    native_ = std::move(contexts[device_number_]);
    contexts.clear();
    native_->make_current();
    // The loader's pointers serve the whole process. Loading them again would race with another thread's calls.
    [[maybe_unused]] static const bool loaded = (load_functions(native_->loader()), true);
    devices_[device_number_].has_compute = device().has_compute && has_compute();
}

} // namespace chromalife::gl
