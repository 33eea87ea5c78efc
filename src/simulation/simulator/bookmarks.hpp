#pragma once

#include "core/base/stopwatch.hpp"
#include "simulation/simulator/bookmark.hpp"
#include "simulation/simulator/simulator.hpp"

#include <list>

namespace chromalife {

/// Copies of earlier generations, which shorten the replay to a point of the history. They are only a cache.
class Bookmarks {
public:
    static constexpr std::int64_t most_bytes = 256 << 20;

    /// How the world is being advanced, which decides the share of the time that may go into bookmarks.
    enum class Pace {
        /// None, since an audience would see a late frame.
        show,
        /// A fiftieth of the playing time.
        play,
        /// A fifth of the time that the stepping takes.
        step,
    };

    explicit Bookmarks(Simulator& simulator) : simulator_(simulator) {}

    /// Takes one if it would save enough replaying.
    void offer(Pace pace);
    /// The time that some generations or an edit took, whenever that becomes known.
    void record_stepping(double seconds) { seconds_stepped_ += seconds; }
    void record_editing(double seconds) { seconds_edited_ += seconds; }
    /// For when the world has started over, or gone back.
    void note_leap(bool is_other_world);

    /// The latest that leads to a point; perhaps null.
    [[nodiscard]] const Bookmark* nearest_to(const HistoryPoint& goal) const;
    [[nodiscard]] std::int64_t bytes() const;

private:
    [[nodiscard]] bool is_due(Pace pace) const;
    /// The seconds that the next one is likely to take.
    [[nodiscard]] double cost() const;
    void thin_out();

    Simulator& simulator_;
    /// In the order in which they were taken.
    std::list<Bookmark> all_;
    /// That of the last one, or of the last leap.
    std::int64_t last_generation_ = simulator_.generation();
    double last_cost_ = 0;
    double seconds_stepped_ = 0;
    double seconds_edited_ = 0;
    Stopwatch since_last_;
};

} // namespace chromalife
