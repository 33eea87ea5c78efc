#pragma once

#include <cstddef>
#include <memory>

namespace chromalife::platform {

inline constexpr std::size_t large_page_bytes = 2 << 20;

struct ReturnPages {
    void* start = nullptr;
    std::size_t bytes = 0;
    void operator()(void* memory) const;
};

using Pages = std::unique_ptr<void, ReturnPages>;

/// Memory straight from the system. It is zero, costs nothing until it is touched, and is sure to go back when it is
/// freed. Where large pages can be asked for, a block of that size or more is aligned to one. Throws std::bad_alloc.
[[nodiscard]] Pages take_pages(std::size_t bytes);

} // namespace chromalife::platform
