#pragma once

#include "core/base/geometry.hpp"
#include "system/platform/machine.hpp"

#include <hwy/aligned_allocator.h>

#include <new>

namespace chromalife::cpu {

/// Uninitialized, aligned memory, on large pages where the system grants them.
template <typename Value>
class LargeArray {
public:
    explicit LargeArray(Index count) : values_(hwy::AllocateAligned<Value>(std::max<Index>(count, 1))) {
        if (!values_) {
            throw std::bad_alloc();
        }
        if (count * sizeof(Value) >= 4 << 20) {
            platform::prefer_large_pages(values_.get(), count * sizeof(Value));
        }
    }

    [[nodiscard]] Value* data() const { return values_.get(); }

private:
    hwy::AlignedFreeUniquePtr<Value[]> values_;
};

} // namespace chromalife::cpu
