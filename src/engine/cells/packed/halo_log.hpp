#pragma once

#include "core/world/world.hpp"

#include <map>

namespace chromalife {

/// The halos that a slab was given, without which its generations cannot be made again.
class HaloLog {
public:
    struct Halo {
        Layers layers;
        std::string bytes;
    };

    void add(std::int64_t generation, Layers layers, std::string_view bytes) {
        halos_.emplace(generation, Halo{layers, std::string(bytes)});
        bytes_ += std::ssize(bytes);
    }
    void forget_before(std::int64_t generation) {
        for (auto oldest = halos_.begin(); oldest != halos_.end() && oldest->first < generation;) {
            bytes_ -= std::ssize(oldest->second.bytes);
            oldest = halos_.erase(oldest);
        }
    }

    template <typename Visit>
    void for_each_at(std::int64_t generation, Visit visit) const {
        for (auto [halo, end] = halos_.equal_range(generation); halo != end; ++halo) {
            visit(halo->second);
        }
    }
    /// The first later generation that has any.
    [[nodiscard]] std::int64_t next_after(std::int64_t generation) const {
        const auto next = halos_.upper_bound(generation);
        return next == halos_.end() ? max_generation : next->first;
    }
    [[nodiscard]] std::int64_t bytes() const { return bytes_; }

private:
    std::multimap<std::int64_t, Halo> halos_;
    std::int64_t bytes_ = 0;
};

} // namespace chromalife
