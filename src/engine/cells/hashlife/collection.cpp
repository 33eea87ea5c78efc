#include "engine/cells/hashlife/node_store.hpp"

namespace chromalife::hashlife {
namespace {

/// With less memory left free, nearly all the time would go to garbage collection.
constexpr double most_held_share = 0.9;
/// Of the room that the held squares leave, this much may go to remembered work.
constexpr double remembered_share = 0.4;

/// Which entries of a pool stay, and what their numbers are once the gaps are closed. Entry 0 always does.
class Survivors {
public:
    explicit Survivors(std::uint32_t entries) : words_(entries / 64 + 1), before_(words_.size()) { add(0); }

    [[nodiscard]] std::uint32_t count() const { return count_; }
    [[nodiscard]] bool has(std::uint32_t number) const { return (words_[number / 64] >> number % 64 & 1) != 0; }
    void add(std::uint32_t number) {
        words_[number / 64] |= std::uint64_t{1} << number % 64;
        ++count_;
    }

    /// Comes after the last add().
    void renumber() {
        for (std::size_t i = 1; i < words_.size(); ++i) {
            before_[i] = before_[i - 1] + std::popcount(words_[i - 1]);
        }
    }
    [[nodiscard]] std::uint32_t new_number(std::uint32_t number) const {
        return before_[number / 64] + std::popcount(words_[number / 64] & ((std::uint64_t{1} << number % 64) - 1));
    }

    template <typename Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t i = 0; i < words_.size(); ++i) {
            for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
                visit(64 * i + std::countr_zero(word));
            }
        }
    }

private:
    std::vector<std::uint64_t> words_;
    std::vector<std::uint32_t> before_;
    std::uint32_t count_ = 0;
};

} // namespace

/// A mark-compact garbage collection. What stays slides to the start of the pools, and so keeps its order of age.
class NodeStore::Collection {
public:
    explicit Collection(NodeStore& store)
        : store_(store), nodes_(store.nodes_.size()), notes_(store.notes_.size()), leaves_(store.leaves_.size()) {}

    [[nodiscard]] double share() const { return store_.share_of(nodes_.count(), notes_.count(), leaves_.count()); }

    void keep_held() {
        for (const std::span<Id> ids : store_.held_) {
            for (const Id id : ids) {
                keep(id);
            }
        }
    }

    /// First the results of the held squares, and then the newest squares with theirs.
    void keep_work(double share) {
        most_share_ = share;
        keeps_results_ = true;
        nodes_.for_each([&](Id id) { keep_results(id); });
        for (Id id = store_.nodes_.size() - 1; keep(id) && id != empty;) {
            --id;
        }
    }

    void compact() {
        // Whatever can fail comes before the first change.
        HashIndex node_index(nodes_.count());
        HashIndex leaf_index(leaves_.count());
        nodes_.renumber();
        notes_.renumber();
        leaves_.renumber();
        const auto rename = [&](Id& id) { id = renamed(id); };
        nodes_.for_each([&, next = empty](Id id) mutable {
            Node node = store_.node(id);
            std::ranges::for_each(node.parts, rename);
            rename(node.full_result);
            node.notes = notes_.new_number(node.notes);
            store_.nodes_[next++] = node;
        });
        notes_.for_each([&, next = empty](std::uint32_t number) mutable {
            Notes notes = store_.notes_[number];
            rename(notes.short_result);
            notes.short_tag = notes.short_result == unknown ? 0 : notes.short_tag;
            store_.notes_[next++] = notes;
        });
        leaves_.for_each([&, next = empty](std::uint32_t number) mutable {
            const Leaf leaf = store_.leaf(number);
            std::memmove(store_.leaves_.entry(next++), leaf.data(), leaf.size_bytes());
        });
        for (const std::span<Id> ids : store_.held_) {
            std::ranges::for_each(ids, rename);
        }
        store_.nodes_.shrink(nodes_.count());
        store_.notes_.shrink(notes_.count());
        store_.leaves_.shrink(leaves_.count());
        store_.index_nodes(std::move(node_index));
        store_.index_leaves(std::move(leaf_index));
    }

private:
    [[nodiscard]] static bool is_leaf(Id id) { return (id & leaf_flag) != 0; }
    [[nodiscard]] bool stays(Id id) const { return is_leaf(id) ? leaves_.has(id & ~leaf_flag) : nodes_.has(id); }

    [[nodiscard]] Id renamed(Id id) const {
        if (id == unknown || !stays(id)) {
            return unknown;
        }
        return is_leaf(id) ? leaf_flag | leaves_.new_number(id & ~leaf_flag) : nodes_.new_number(id);
    }

    /// A square stays only with all of its parts. Returns whether there was room for that.
    bool keep(Id id) {
        if (stays(id)) {
            return true;
        }
        if (is_full_) {
            return false;
        }
        if (is_leaf(id)) {
            leaves_.add(id & ~leaf_flag);
        } else if (std::ranges::all_of(store_.node(id).parts, [&](Id part) { return keep(part); })) {
            nodes_.add(id);
            if (const std::uint32_t notes = store_.node(id).notes; notes != 0) {
                notes_.add(notes);
            }
        } else {
            return false;
        }
        if (keeps_results_) {
            is_full_ = is_full_ || ((nodes_.count() + leaves_.count()) % 16 == 0 && share() > most_share_);
            if (!is_leaf(id)) {
                keep_results(id);
            }
        }
        return true;
    }

    void keep_results(Id id) {
        for (const Id result : {store_.node(id).full_result, store_.notes(id).short_result}) {
            if (result != unknown) {
                keep(result);
            }
        }
    }

    NodeStore& store_;
    Survivors nodes_;
    Survivors notes_;
    Survivors leaves_;
    bool keeps_results_ = false;
    double most_share_ = 0;
    bool is_full_ = false;
};

void NodeStore::make_room() {
    if (share_of(nodes_.size(), notes_.size(), leaves_.size()) <= 1) {
        return;
    }
    Collection collection(*this);
    collection.keep_held();
    const double held = collection.share();
    if (held <= most_held_share) {
        collection.keep_work(held + remembered_share * (1 - held));
    }
    collection.compact();
    if (held > most_held_share) {
        outgrow();
    }
}

} // namespace chromalife::hashlife
