#pragma once

#include "app/editor/controller.hpp"

namespace chromalife::viewer {

/// Records a performance as a scene with keyframes, which `run` renders at any size. A scene has one start, so each
/// new start begins another part, in a file that the one before cuts to.
class Take {
public:
    /// Throws an InputError if no scene leads to the world, or can tell of what it follows.
    explicit Take(editor::Controller& controller);
    Take(const Take&) = delete;
    Take& operator=(const Take&) = delete;

    /// Call it after Player::update(), while the live input is still the one that the generations were made with.
    void update(double seconds);
    [[nodiscard]] double seconds() const;
    /// Writes the files, and says how to render them.
    void save(const std::filesystem::path& folder);

private:
    struct Part {
        /// As of the last frame.
        HistoryPoint point;
        std::int64_t first_generation;
        /// The stage, which its zooms are meant for.
        Frame frame;
        View first_view;
        double position;
        /// The degrees that the orbit has turned the camera by.
        double turned;
        double time = 0;
        /// The first track is that of the speed.
        std::vector<Track> tracks{};
        /// The live pulses, and the loudness that each has had.
        std::shared_ptr<const std::vector<Pulse>> pulses;
        std::vector<Loudness> heard;
        /// About what the tracks and the pulses take in a file.
        std::size_t bytes = 0;
    };
    struct Finished {
        std::string scene;
        double seconds;
    };

    /// False if no scene can lead to the world.
    bool begin_part();
    [[nodiscard]] static Scene scene_of(const Part& part);
    void end_part();
    [[nodiscard]] bool can_go_on(const Part& part) const;
    /// The view with all of its framing stated, as a scene would have it.
    [[nodiscard]] Settings sample(const Part& part) const;
    void pass_time(Part& part, double seconds) const;
    void note_loudness(Part& part) const;

    editor::Controller& controller_;
    Simulator& simulator_;
    std::optional<Part> part_;
    std::vector<Finished> finished_;
    bool awaits_restart_ = false;
    /// The files in which the parts are kept until they are saved. The last is the present part's.
    std::vector<std::filesystem::path> kept_as_;
    Stopwatch since_kept_;
    Subscription ending_ = simulator_.before_change([this](Effect effect) {
        if (effect == Effect::restart) {
            end_part();
            awaits_restart_ = false;
        }
    });
};

} // namespace chromalife::viewer
