#pragma once

#include "simulation/scene/scene.hpp"

namespace chromalife::film {

struct Options {
    /// A film has one of these two.
    std::optional<std::int64_t> generations;
    std::optional<double> duration;
    /// Without a duration, the generations from one frame to the next.
    std::int64_t every = 1;
    double fps = 30;
    bool loops = false;
};

/// Those for one scene of a film that has had some frames already. It ends where the scene cuts to its next.
[[nodiscard]] Options until_cut(Options film, const ResolvedScene& scene, std::int64_t frames_before);

/// When a frame is taken.
struct Instant {
    /// The scene's, in seconds.
    double time;
    std::int64_t generation;
    /// For a frame between that generation and the one before: the share of the latter.
    double earlier_share = 0;
};

/// The frames of a run, as a pure function of its scene and options.
class Schedule {
public:
    /// Throws an InputError if it would have no frame, or go past the last generation.
    Schedule(const Options& options, const ResolvedScene& scene);

    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] std::int64_t first() const { return first_; }
    /// It does not depend on the frame rate.
    [[nodiscard]] std::int64_t last() const { return first_ + generations_; }
    [[nodiscard]] std::int64_t frames() const { return frames_; }

    /// The generations never go down from one frame to the next.
    [[nodiscard]] Instant instant(std::int64_t frame) const;
    /// Where the film is over. In a loop, its first frame would come there again.
    [[nodiscard]] Instant end() const;

private:
    [[nodiscard]] double time_of(std::int64_t frame) const;
    /// The generations made since the first, with their fraction.
    [[nodiscard]] double generations_at(double time) const;

    Options options_;
    Clock clock_;
    std::int64_t time_zero_;
    std::int64_t first_;
    double start_;
    std::int64_t generations_ = 0;
    std::int64_t frames_ = 0;
    /// A loop runs slightly faster or slower, to last a whole number of generations.
    double stretch_ = 1;
};

} // namespace chromalife::film
