#include "engine/cells/hashlife/stepper.hpp"

namespace chromalife::hashlife {
namespace {

/// The level of the widest root that any number of generations needs.
constexpr int highest_stepped_level = 66;
/// The most nodes or leaves that working out one result adds, apart from the results that it asks for.
constexpr int most_added = 14;

/// The generations of a node's full result.
constexpr std::uint64_t full_span(int level) {
    return std::uint64_t{1} << (level - 2);
}

/// Gosper's recursion. A node is covered by nine overlapping squares of half its side. Their results make four such
/// squares, and the results of those make the node's. For a short result, the nine go either their full span or not
/// forward at all, and the four go the rest, so each level has only one short span in a pass.
class Evolver {
public:
    Evolver(NodeStore& store, const std::function<void()>& heartbeat)
        : store_(store), heartbeat_(heartbeat), hold_(store, frames_) {}

    /// There are fewer generations than the root's full span.
    Id result_of(Root root, std::uint64_t generations) {
        for (int level = root.level; level >= lowest_node_level; --level) {
            if (level < root.level && generations == full_span(level)) {
                break;
            }
            const bool nine_go_on = generations > full_span(level - 1);
            spans_[level] = {generations, store_.tag_of(static_cast<std::int64_t>(generations)), nine_go_on};
            generations -= nine_go_on ? full_span(level - 1) : 0;
        }
        return short_result(root.id, root.level);
    }

private:
    /// How far a level's short results go. Without a tag, as far as its full ones.
    struct ShortSpan {
        std::uint64_t generations = 0;
        std::uint32_t tag = 0;
        bool nine_go_on = false;
    };

    /// The squares in work at one level. Any call that asks for a result may rename them, so they are read from here.
    struct Frame {
        static constexpr std::size_t size = 14;
        Id& node;
        std::span<Id, 9> nine;
        std::span<Id, 4> four;
    };

    HWY_INLINE Id full_result(Id id, int level) {
        const Id known = store_.node(id).full_result;
        return known != unknown ? known : work_out_full(id, level);
    }

    Id short_result(Id id, int level) {
        const std::uint32_t tag = spans_[level].tag;
        if (tag == 0 || id == empty) {
            return full_result(id, level);
        }
        const Notes& notes = store_.notes(id);
        return notes.short_tag == tag ? notes.short_result : work_out_short(id, level);
    }

    HWY_NOINLINE Id work_out_full(Id id, int level) {
        const Frame frame = begin(id, level);
        Id result = empty;
        if (level == lowest_node_level) {
            result = stepped_leaves(store_.node(frame.node).parts, full_span(lowest_node_level));
        } else {
            advance_nine(frame, level);
            join_four(frame);
            for (Id& square : frame.four) {
                square = full_result(square, level - 1);
            }
            result = store_.join({frame.four[0], frame.four[1], frame.four[2], frame.four[3]});
        }
        store_.set_full_result(frame.node, result);
        return result;
    }

    Id work_out_short(Id id, int level) {
        const Frame frame = begin(id, level);
        const ShortSpan& span = spans_[level];
        Id result = empty;
        if (level == lowest_node_level) {
            result = stepped_leaves(store_.node(frame.node).parts, span.generations);
        } else {
            span.nine_go_on ? advance_nine(frame, level) : crop_nine(frame, level);
            join_four(frame);
            for (Id& square : frame.four) {
                square = short_result(square, level - 1);
            }
            result = store_.join({frame.four[0], frame.four[1], frame.four[2], frame.four[3]});
        }
        Notes& notes = store_.edit_notes(frame.node);
        notes.short_tag = span.tag;
        notes.short_result = result;
        return result;
    }

    HWY_INLINE Frame begin(Id id, int level) {
        Id* const ids = &frames_[level * Frame::size];
        ids[0] = id;
        if (--until_pause_ < 0) [[unlikely]] {
            pause();
        }
        return {ids[0], std::span<Id, 9>(ids + 1, 9), std::span<Id, 4>(ids + 10, 4)};
    }

    HWY_NOINLINE void pause() {
        if (heartbeat_) {
            heartbeat_();
        }
        store_.make_room();
        until_pause_ = store_.headroom() / most_added - 1;
    }

    /// The parts of those of the nine squares that are not quarters: top, left, middle, right and bottom.
    [[nodiscard]] HWY_INLINE std::array<Parts, 5> between(const Parts& quarters) const {
        const Parts& a = store_.node(quarters[0]).parts;
        const Parts& b = store_.node(quarters[1]).parts;
        const Parts& c = store_.node(quarters[2]).parts;
        const Parts& d = store_.node(quarters[3]).parts;
        return {{{a[1], b[0], a[3], b[2]},
                 {a[2], a[3], c[0], c[1]},
                 {a[3], b[2], c[1], d[0]},
                 {b[2], b[3], d[0], d[1]},
                 {c[1], d[0], c[3], d[2]}}};
    }

    HWY_INLINE void advance_nine(const Frame& frame, int level) {
        const auto [a, b, c, d] = store_.node(frame.node).parts;
        const auto [top, left, middle, right, bottom] = store_.join_all(between({a, b, c, d}));
        std::ranges::copy(std::array{a, top, b, left, middle, right, c, bottom, d}, frame.nine.begin());
        for (Id& square : frame.nine) {
            square = full_result(square, level - 1);
        }
    }

    /// Takes the middles of the nine squares as they are.
    void crop_nine(const Frame& frame, int level) {
        const Parts quarters = store_.node(frame.node).parts;
        const auto parts = [&](int quarter) { return store_.node(quarters[quarter]).parts; };
        const auto [top, left, middle, right, bottom] = between(quarters);
        std::array nine{parts(0), top, parts(1), left, middle, right, parts(2), bottom, parts(3)};
        if (level - 1 == lowest_node_level) {
            std::ranges::transform(nine, frame.nine.begin(),
                                   [&](const Parts& four) { return stepped_leaves(four, 0); });
            return;
        }
        for (Parts& square : nine) {
            square = inner_parts(store_, square);
        }
        std::ranges::copy(store_.join_all(nine), frame.nine.begin());
    }

    HWY_INLINE void join_four(const Frame& frame) {
        const auto from = [nine = frame.nine](int i) { return Parts{nine[i], nine[i + 1], nine[i + 3], nine[i + 4]}; };
        std::ranges::copy(store_.join_all<4>({from(0), from(1), from(3), from(4)}), frame.four.begin());
    }

    Id stepped_leaves(const Parts& leaves, std::uint64_t generations) {
        const auto planes = [&](int quarter) { return store_.leaf(leaves[quarter]).data(); };
        LeafBuffer middle;
        step_leaves(store_.rule(), {planes(0), planes(1), planes(2), planes(3)}, static_cast<int>(generations), middle);
        return store_.leaf_of(middle);
    }

    NodeStore& store_;
    const std::function<void()>& heartbeat_;
    std::array<ShortSpan, highest_stepped_level + 1> spans_{};
    std::array<Id, (highest_stepped_level + 1) * Frame::size> frames_{};
    NodeStore::Hold hold_;
    std::int64_t until_pause_ = 0;
};

} // namespace

Root advanced(NodeStore& store, Root root, std::int64_t generations, const std::function<void()>& heartbeat) {
    if (generations <= 0 || root.id == empty) {
        return root;
    }
    // Cells spread by at most one a generation. The result is twice as wide as this root, which leaves them room.
    while (std::uint64_t{1} << (root.level - 1) < static_cast<std::uint64_t>(generations)) {
        root = widened(store, root);
    }
    root = widened(store, widened(store, root));
    return tightened(store, {Evolver(store, heartbeat).result_of(root, generations), root.level - 1});
}

} // namespace chromalife::hashlife
