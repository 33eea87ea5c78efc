#include "system/platform/pages.hpp"

#include <windows.h>

#include <new>

namespace chromalife::platform {

Pages take_pages(std::size_t bytes) {
    void* const start = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (start == nullptr) {
        throw std::bad_alloc();
    }
    return {start, ReturnPages{start, bytes}};
}

void ReturnPages::operator()(void* /*memory*/) const {
    VirtualFree(start, 0, MEM_RELEASE);
}

} // namespace chromalife::platform
