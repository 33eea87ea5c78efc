#include "system/platform/machine.hpp"

#include "system/platform/pages.hpp"

#include <emscripten/heap.h>
#include <hwy/aligned_allocator.h>
#include <hwy/base.h>
#include <malloc.h>

#include <cstdlib>
#include <new>

namespace chromalife::platform {

std::int64_t free_memory() {
    return static_cast<std::int64_t>(emscripten_get_heap_max()) - static_cast<std::int64_t>(mallinfo().uordblks);
}

std::optional<double> cpu_quota() {
    return 1;
}

std::string processor_name() {
    return "WebAssembly on one thread";
}

bool has_nvidia_card() {
    return false;
}

void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}

Pages take_pages(std::size_t bytes) {
    void* const start = hwy::AllocateAlignedBytes(bytes, nullptr, nullptr);
    if (start == nullptr) {
        throw std::bad_alloc();
    }
    std::fill_n(static_cast<std::byte*>(start), bytes, std::byte{});
    return {start, ReturnPages{start, bytes}};
}

void ReturnPages::operator()(void* /*memory*/) const {
    hwy::FreeAlignedBytes(start, nullptr, nullptr);
}

} // namespace chromalife::platform

// All that we use of Highway beyond its headers.
namespace hwy {

void* AllocateAlignedBytes(std::size_t payload_size, AllocPtr /*alloc_ptr*/, void* /*opaque_ptr*/) {
    return operator new(payload_size, std::align_val_t{HWY_ALIGNMENT}, std::nothrow);
}

void FreeAlignedBytes(const void* aligned_pointer, FreePtr /*free_ptr*/, void* /*opaque_ptr*/) {
    operator delete(const_cast<void*>(aligned_pointer), std::align_val_t{HWY_ALIGNMENT});
}

void Abort(const char* /*file*/, int /*line*/, const char* /*format*/, ...) {
    std::abort();
}

} // namespace hwy
