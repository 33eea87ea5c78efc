#pragma once

#include "system/platform/machine.hpp"
#include "system/platform/pages.hpp"

#include <cstdint>
#include <vector>

namespace chromalife::hashlife {

/// Values whose bytes are 0 at first. They cost nothing until they are touched.
template <typename Value>
class PagedArray {
public:
    /// Lookups land anywhere, so large pages save most TLB misses. The first `plain_bytes` go without, which keeps a
    /// small world small.
    explicit PagedArray(std::size_t count, std::size_t plain_bytes = 0)
        : pages_(platform::take_pages(count * sizeof(Value))) {
        if (const std::size_t bytes = count * sizeof(Value); bytes >= plain_bytes + platform::large_page_bytes) {
            platform::prefer_large_pages(static_cast<std::byte*>(pages_.get()) + plain_bytes, bytes - plain_bytes);
        }
    }

    [[nodiscard]] Value* data() const { return static_cast<Value*>(pages_.get()); }

private:
    platform::Pages pages_;
};

/// Numbered entries of `width` values each. It grows by chunks, so it never moves them or holds them twice.
template <typename Value>
class Pool {
public:
    explicit Pool(std::size_t width = 1) : width_(width) {}

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] Value* entry(std::uint32_t number) const {
        return chunks_[number / chunk_entries].data() + number % chunk_entries * width_;
    }
    /// The same without a multiplication, where the width is 1.
    [[nodiscard]] Value& operator[](std::uint32_t number) const {
        return chunks_[number / chunk_entries].data()[number % chunk_entries];
    }

    /// The new entry is uninitialized.
    std::uint32_t add() {
        if (size_ % chunk_entries == 0) [[unlikely]] {
            add_chunk();
        }
        return size_++;
    }

    void shrink(std::uint32_t size) {
        size_ = size;
        chunks_.erase(chunks_.begin() + (size + chunk_entries - 1) / chunk_entries, chunks_.end());
    }

private:
    static constexpr std::uint32_t chunk_entries = 1 << 18;

    void add_chunk() { chunks_.emplace_back(chunk_entries * width_, chunks_.empty() ? platform::large_page_bytes : 0); }

    std::size_t width_;
    std::uint32_t size_ = 0;
    std::vector<PagedArray<Value>> chunks_;
};

} // namespace chromalife::hashlife
