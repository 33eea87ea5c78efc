#pragma once

#include "simulation/film/framer.hpp"
#include "simulation/film/loop_join.hpp"
#include "simulation/film/schedule.hpp"

namespace chromalife::film {

/// A frame that is ready to be taken.
struct FilmFrame {
    /// Near the end of a loop, this is the LoopJoin's copy of the world, and not the one that is run.
    Simulator& simulator;
    /// All but its format.
    Shot shot;
    std::int64_t number;
};

/// Gives out a schedule's frames as a world runs: each with the view of its time, and blended or looped as need be.
/// It never changes that world.
class Projector {
public:
    /// The generations that a loop wants to have skipped, which its end then leads through.
    static constexpr std::int64_t least_skip = 60;

    /// The scene is the one that the schedule was made for. Throws an InputError if it cannot be looped.
    /// Without `takes_pictures`, it only counts the frames.
    /// Its frames are numbered on from those of the scenes before it in the film.
    Projector(const Schedule& schedule, const ResolvedScene& scene, bool takes_pictures,
              std::int64_t frames_before = 0);

    /// Call this at each generation where the world stops, from the first that is skipped.
    void visit(const Simulator& simulator);
    /// The generation where it has to stop next.
    [[nodiscard]] std::int64_t next_stop(std::int64_t generation) const;

    /// The next frame, if it is one of the present generation. It lasts until the next call of anything else.
    [[nodiscard]] std::optional<FilmFrame> next_take(Simulator& simulator);
    [[nodiscard]] std::int64_t frames_taken() const { return taken_; }

private:
    [[nodiscard]] Simulator& shown(Simulator& simulator) { return join_ ? join_->world() : simulator; }
    /// With the orbit as part of the camera, and without the pulses.
    [[nodiscard]] Settings directed(const Simulator& simulator, const Instant& instant) const;
    [[nodiscard]] View view_at(const Simulator& simulator, const Instant& instant);
    void ease_back_to_start(Settings& settings, const Simulator& simulator, double progress) const;

    const Schedule& schedule_;
    bool takes_pictures_;
    std::int64_t frames_before_;
    std::int64_t taken_ = 0;
    Framer framer_;
    /// The generation before the present one, for blending.
    std::optional<Simulator> earlier_;
    std::int64_t join_generations_ = 0;
    /// The world from that long before the first frame, until the join takes it.
    std::optional<Simulator> before_start_;
    std::optional<LoopJoin> join_;
};

} // namespace chromalife::film
