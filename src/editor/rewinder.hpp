#pragma once

#include "base/stopwatch.hpp"
#include "editor/edit_session.hpp"
#include "simulator/bookmark.hpp"

#include <list>

namespace chromalife::editor {

/// Takes a world back in time, by way of bookmarks that it leaves as the world runs.
class Rewinder {
public:
    static constexpr std::int64_t most_bytes = 256 << 20;

    /// How the world is being advanced, which decides how much time bookmarks may take.
    enum class Pace {
        /// For an audience, who would see a late frame: none.
        show,
        /// A fiftieth.
        play,
        /// A fifth of what the stepping takes.
        step,
    };

    explicit Rewinder(EditSession& session) : session_(session), simulator_(session.simulator()) {}
    Rewinder(const Rewinder&) = delete;
    Rewinder& operator=(const Rewinder&) = delete;

    /// These two go around each advance.
    void prepare(Pace pace);
    void note_generation() { generation_ = simulator_.generation(); }
    /// The time that an advance took, whenever that becomes known.
    void record(double seconds) { seconds_stepped_ += seconds; }

    /// Starts a replay to an earlier generation. Throws an InputError if nothing leads there.
    void go_back(std::int64_t generation);
    [[nodiscard]] std::int64_t bytes() const;

private:
    struct Entry {
        Bookmark bookmark;
        /// The last generation that it leads to, since an edit came then.
        std::int64_t last = max_generation;
    };

    void notice_edits();
    [[nodiscard]] bool is_due(Pace pace) const;
    /// What the next bookmark is likely to take.
    [[nodiscard]] double cost() const;
    void thin_out();
    void follow(const Change& change);

    EditSession& session_;
    Simulator& simulator_;
    /// In the order of their generations.
    std::list<Entry> entries_;
    std::int64_t interventions_ = simulator_.interventions();
    std::int64_t generation_ = simulator_.generation();
    double last_cost_ = 0;
    double seconds_stepped_ = 0;
    Stopwatch since_last_;
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::editor
