#include "engine/cells/hashlife/node_store.hpp"

#include "core/base/text.hpp"
#include "engine/engine.hpp"

#include <fmt/format.h>

namespace chromalife::hashlife {

NodeStore::NodeStore(const Rule& rule, std::int64_t most_bytes)
    : rule_(rule), most_bytes_(std::max<std::int64_t>(most_bytes, 1)),
      headroom_(std::clamp<std::int64_t>(most_bytes / rule_.planes / 4096, 16, 1 << 15)), leaves_(rule_.planes) {
    nodes_[nodes_.add()] = {.parts = {}, .full_result = empty};
    notes_[notes_.add()] = {};
    std::fill_n(leaves_.entry(leaves_.add()), rule_.planes, LeafPlane{});
    index_nodes(index_for(1));
    index_leaves(index_for(1));
}

std::uint32_t NodeStore::hash_of(Leaf leaf) {
    constexpr std::array<std::uint64_t, 4> factors{0x9E37'79B9'7F4A'7C15U, 0xC2B2'AE3D'27D4'EB4FU,
                                                   0xD6E8'FEB8'6659'FD93U, 0xA076'1D64'78BD'642FU};
    std::uint64_t hash = 0;
    for (const LeafPlane& plane : leaf) {
        const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(plane.words);
        for (std::size_t i = 0; i < words.size(); ++i) {
            // A product alone would let a word's last row reach only the highest bits.
            hash += (words[i] ^ words[i] >> 29) * factors[i];
        }
        hash = (hash ^ hash >> 32) * factors[0];
    }
    return static_cast<std::uint32_t>(hash >> 32);
}

Id NodeStore::leaf_of(const LeafBuffer& planes) {
    const Leaf wanted = Leaf(planes).first(rule_.planes);
    const auto matches = [&](std::uint32_t number) {
        return std::ranges::equal(wanted, leaf(number), [](const LeafPlane& a, const LeafPlane& b) {
            return std::memcmp(a.words.data(), b.words.data(), sizeof a.words) == 0;
        });
    };
    if (matches(empty)) {
        return empty;
    }
    if (!leaf_index_.has_room_for(leaves_.size() + 1)) {
        index_leaves(index_for(leaves_.size() + 1));
    }
    return leaf_flag | leaf_index_.find_or_add(hash_of(wanted), matches, [&] {
        const std::uint32_t number = leaves_.add();
        std::ranges::copy(wanted, leaves_.entry(number));
        return number;
    });
}

Notes& NodeStore::edit_notes(Id id) {
    std::uint32_t& number = nodes_[id].notes;
    if (number == 0) {
        number = notes_.add();
        notes_[number] = {};
    }
    return notes_[number];
}

std::uint32_t NodeStore::tag_of(std::int64_t generations) {
    // Smaller numbers stand for themselves.
    constexpr std::uint32_t first_tag = 1U << 31;
    constexpr std::size_t most_tags = 1024;
    if (generations < first_tag) {
        return static_cast<std::uint32_t>(generations);
    }
    if (const auto found = tags_.find(generations); found != tags_.end()) {
        return found->second;
    }
    if (tags_.size() == most_tags) {
        tags_.clear();
    }
    if (++last_tag_ == first_tag) {
        // The tags start over, so the old ones must go.
        last_tag_ = 0;
        tags_.clear();
        for (std::uint32_t number = 0; number < notes_.size(); ++number) {
            notes_[number].short_tag = 0;
        }
    }
    return tags_[generations] = first_tag + last_tag_;
}

double NodeStore::share_of(std::int64_t nodes, std::int64_t notes, std::int64_t leaves) const {
    nodes += headroom_;
    leaves += headroom_;
    const std::int64_t bytes = nodes * std::int64_t{sizeof(Node)} + HashIndex::bytes_for(nodes) +
                               (notes + headroom_) * std::int64_t{sizeof(Notes)} +
                               leaves * rule_.planes * std::int64_t{sizeof(LeafPlane)} + HashIndex::bytes_for(leaves);
    return std::max(static_cast<double>(bytes) / static_cast<double>(most_bytes_),
                    static_cast<double>(std::max(nodes, leaves) + headroom_) / max_entries);
}

HashIndex NodeStore::index_for(std::uint32_t entries) const {
    if (entries > max_entries) {
        outgrow();
    }
    return HashIndex(entries);
}

void NodeStore::index_nodes(HashIndex index) {
    node_index_ = std::move(index);
    node_index_.fill(nodes_.size(), [&](Id id) { return hash_of(nodes_[id].parts); });
}

void NodeStore::index_leaves(HashIndex index) {
    leaf_index_ = std::move(index);
    leaf_index_.fill(leaves_.size(), [&](Id id) { return hash_of(leaf(id)); });
}

void NodeStore::outgrow() const {
    throw Outgrown(fmt::format("the pattern has outgrown the {} of memory that hashlife may use; go on from here "
                               "where more is free",
                               format_bytes(static_cast<double>(most_bytes_))));
}

} // namespace chromalife::hashlife
