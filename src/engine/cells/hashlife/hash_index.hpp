#pragma once

#include "engine/cells/hashlife/pool.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <bit>

namespace chromalife::hashlife {

/// Finds the entries of a pool by their content, all but number 0. It is a table with linear probing, at most 3/4
/// full. The high bits of a hash choose the slot. The others are stored above the entry's number, so that a search
/// seldom reads an entry that it does not want.
class HashIndex {
public:
    /// It touches no memory until fill(), which comes once.
    explicit HashIndex(std::uint32_t entries)
        : bits_(std::countr_zero(slots_for(entries))), mask_((1U << bits_) - 1), slots_(std::size_t{mask_} + 1) {}

    [[nodiscard]] static std::int64_t bytes_for(std::int64_t entries) {
        return static_cast<std::int64_t>(slots_for(entries) * sizeof(std::uint32_t));
    }
    [[nodiscard]] bool has_room_for(std::uint32_t entries) const { return entries <= (mask_ + 1) / 4 * 3; }

    template <typename HashOf>
    void fill(std::uint32_t entries, HashOf hash_of) {
        // In batches, so that their cache misses overlap.
        constexpr std::uint32_t batch = 32;
        std::array<std::uint32_t, batch> hashes{};
        for (std::uint32_t first = 1; first < entries; first += batch) {
            const auto count = std::min(batch, entries - first);
            for (std::uint32_t i = 0; i < count; ++i) {
                hashes[i] = hash_of(first + i);
                prefetch(hashes[i]);
            }
            for (std::uint32_t i = 0; i < count; ++i) {
                find_or_add(hashes[i], [](std::uint32_t) { return false; }, [&] { return first + i; });
            }
        }
    }

    void prefetch(std::uint32_t hash) const { hwy::Prefetch(slots_.data() + home(hash)); }

    /// The number of the entry that `matches(number)`, or else of the one that `add()` makes. There must be room.
    template <typename Matches, typename Add>
    HWY_INLINE std::uint32_t find_or_add(std::uint32_t hash, Matches matches, Add add) {
        const std::uint32_t check = hash << bits_;
        for (std::uint32_t place = home(hash);; place = (place + 1) & mask_) {
            std::uint32_t& slot = slots_.data()[place];
            if (slot == 0) {
                const std::uint32_t number = add();
                slot = check | number;
                return number;
            }
            if (const std::uint32_t number = slot ^ check; number <= mask_ && matches(number)) {
                return number;
            }
        }
    }

private:
    [[nodiscard]] static std::uint64_t slots_for(std::int64_t entries) {
        return std::bit_ceil(static_cast<std::uint64_t>(std::max<std::int64_t>((4 * entries + 2) / 3, 64)));
    }
    [[nodiscard]] std::uint32_t home(std::uint32_t hash) const { return hash >> (32 - bits_); }

    int bits_;
    std::uint32_t mask_;
    PagedArray<std::uint32_t> slots_;
};

} // namespace chromalife::hashlife
