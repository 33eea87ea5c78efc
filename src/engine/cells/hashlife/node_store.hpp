#pragma once

#include "engine/cells/hashlife/hash_index.hpp"
#include "engine/cells/hashlife/leaf_rule.hpp"

#include <cstring>
#include <list>
#include <unordered_map>

namespace chromalife::hashlife {

/// Names a square of 2^level cells a side: a leaf, or above the leaves' level a node. Equal squares have the same one.
/// A collection renames them, so only those in a Hold last beyond it.
using Id = std::uint32_t;
/// The empty square, at any level.
inline constexpr Id empty = 0;
/// Set in a leaf's id.
inline constexpr Id leaf_flag = Id{1} << 31;
/// In place of what has not been worked out.
inline constexpr Id unknown = ~Id{0};

/// A square's quarters, in reading order.
using Parts = std::array<Id, 4>;

/// A result is the middle of a node, half as wide, some generations later.
struct Node {
    Parts parts;
    /// After a quarter of its side, which is as far as its own cells decide.
    Id full_result = unknown;
    /// The number of its notes, or 0.
    std::uint32_t notes = 0;
};

/// What only few nodes need.
struct Notes {
    /// After the fewer generations that `short_tag` stands for.
    Id short_result = unknown;
    std::uint32_t short_tag = 0;
    /// 0 until it is counted, and where it would not fit.
    std::uint32_t population = 0;
};

/// The hash-consed quadtree: all squares of the cells that stem from one empty plane, each stored once.
class NodeStore {
public:
    NodeStore(const Rule& rule, std::int64_t most_bytes);

    /// While it lasts, collections keep the squares that `ids` name, and keep `ids` up to date.
    class Hold {
    public:
        Hold(NodeStore& store, std::span<Id> ids) : store_(store), place_(store.held_.insert(store.held_.end(), ids)) {}
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { store_.held_.erase(place_); }

    private:
        NodeStore& store_;
        std::list<std::span<Id>>::iterator place_;
    };

    [[nodiscard]] const LeafRule& rule() const { return rule_; }
    [[nodiscard]] const Node& node(Id id) const { return nodes_[id]; }
    [[nodiscard]] const Notes& notes(Id id) const { return notes_[nodes_[id].notes]; }
    [[nodiscard]] Leaf leaf(Id id) const {
        return {leaves_.entry(id & ~leaf_flag), static_cast<std::size_t>(rule_.planes)};
    }

    // These never collect garbage.

    void set_full_result(Id id, Id result) { nodes_[id].full_result = result; }
    [[nodiscard]] Notes& edit_notes(Id id);

    [[nodiscard]] Id leaf_of(const LeafBuffer& planes);
    [[nodiscard]] Id join(const Parts& parts) { return join_all<1>({parts})[0]; }
    /// Faster than one by one, since the cache misses overlap.
    template <std::size_t count>
    [[nodiscard]] HWY_INLINE std::array<Id, count> join_all(const std::array<Parts, count>& squares);

    /// A 32-bit key for a number of generations. It is never 0, and no node has it for any other number.
    [[nodiscard]] std::uint32_t tag_of(std::int64_t generations);

    /// Collects unless `headroom()` more nodes, notes and leaves fit. Throws Outgrown if that frees too little.
    void make_room();
    [[nodiscard]] std::int64_t headroom() const { return headroom_; }

private:
    class Collection;

    /// An index of more would have no bits left to check a hash by.
    static constexpr std::uint32_t max_entries = 1 << 30;

    [[nodiscard]] static std::uint32_t hash_of(const Parts& parts) {
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(parts);
        return static_cast<std::uint32_t>((halves[0] * 0x9E37'79B9'7F4A'7C15U + halves[1] * 0xC2B2'AE3D'27D4'EB4FU) >>
                                          32);
    }
    [[nodiscard]] static std::uint32_t hash_of(Leaf leaf);

    /// How much of the bound this many would take, with the headroom.
    [[nodiscard]] double share_of(std::int64_t nodes, std::int64_t notes, std::int64_t leaves) const;
    [[nodiscard]] HashIndex index_for(std::uint32_t entries) const;
    void index_nodes(HashIndex index);
    void index_leaves(HashIndex index);
    [[noreturn]] void outgrow() const;

    LeafRule rule_;
    std::int64_t most_bytes_;
    std::int64_t headroom_;
    Pool<Node> nodes_;
    Pool<Notes> notes_;
    Pool<LeafPlane> leaves_;
    HashIndex node_index_{1};
    HashIndex leaf_index_{1};
    std::list<std::span<Id>> held_;
    std::unordered_map<std::int64_t, std::uint32_t> tags_;
    std::uint32_t last_tag_ = 0;
};

template <std::size_t count>
std::array<Id, count> NodeStore::join_all(const std::array<Parts, count>& squares) {
    if (!node_index_.has_room_for(nodes_.size() + count)) [[unlikely]] {
        index_nodes(index_for(nodes_.size() + count));
    }
    std::array<std::uint32_t, count> hashes;
    for (std::size_t i = 0; i < count; ++i) {
        hashes[i] = hash_of(squares[i]);
        node_index_.prefetch(hashes[i]);
    }
    std::array<Id, count> ids;
    for (std::size_t i = 0; i < count; ++i) {
        const Parts& parts = squares[i];
        const auto matches = [&](Id id) { return std::memcmp(&nodes_[id].parts, &parts, sizeof parts) == 0; };
        const auto add = [&] {
            const Id id = nodes_.add();
            nodes_[id] = {parts};
            return id;
        };
        const bool is_empty = (parts[0] | parts[1] | parts[2] | parts[3]) == empty;
        ids[i] = is_empty ? empty : node_index_.find_or_add(hashes[i], matches, add);
    }
    return ids;
}

} // namespace chromalife::hashlife
