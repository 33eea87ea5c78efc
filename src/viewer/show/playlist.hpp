#pragma once

#include "editor/edit_session.hpp"
#include "editor/pacer.hpp"
#include "render/canvas.hpp"
#include "scene/presets.hpp"

namespace chromalife::viewer {

/// Cycles through the presets. Each fades into the next while both run.
class Playlist {
public:
    Playlist(editor::EditSession& session, editor::Messages& messages, double seconds_each)
        : session_(session), simulator_(session.simulator()), messages_(messages), seconds_each_(seconds_each) {}

    /// Counts only the time in which the world runs.
    void update(double seconds);
    [[nodiscard]] bool is_fading() const { return outgoing_.has_value(); }
    /// Lays what is left of the last preset over the frame.
    void draw(Frame frame);

private:
    struct Outgoing {
        Simulator simulator;
        View view;
        editor::Pacer pacer;
    };

    [[nodiscard]] double fade_seconds() const { return std::min(2.0, seconds_each_ / 2); }
    void move_on();

    editor::EditSession& session_;
    Simulator& simulator_;
    editor::Messages& messages_;
    double seconds_each_;
    double elapsed_ = 0;
    std::vector<Preset> presets_ = presets();
    std::string last_tried_;
    std::optional<Outgoing> outgoing_;
    render::Canvas canvas_;
};

} // namespace chromalife::viewer
