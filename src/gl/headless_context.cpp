#include "gl/headless_context.hpp"

namespace chromalife::gl {

HeadlessContext::HeadlessContext(bool debug) : native_(open_native_context(debug)) {
    // The loader's pointers serve the whole process. Loading them again would race with another thread's calls.
    [[maybe_unused]] static const bool loaded = (load_functions(native_->loader()), true);
    device_ = current_device();
}

} // namespace chromalife::gl
