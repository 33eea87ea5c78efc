#include "system/platform/pages.hpp"

#include <sys/mman.h>

#include <new>

namespace chromalife::platform {

Pages take_pages(std::size_t bytes) {
    const std::size_t alignment = bytes >= large_page_bytes ? large_page_bytes : 1;
    const std::size_t mapped = bytes + alignment - 1;
    void* const start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw std::bad_alloc();
    }
    void* aligned = start;
    std::size_t room = mapped;
    return {std::align(alignment, bytes, aligned, room), ReturnPages{start, mapped}};
}

void ReturnPages::operator()(void* /*memory*/) const {
    munmap(start, bytes);
}

} // namespace chromalife::platform
