#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chromalife::editor {

class Controller;

struct Shortcut {
    /// Those that are not used are empty.
    std::array<std::string_view, 4> chords;
    const char* help;
    /// Whether holding the key repeats it.
    bool repeats;
    void (*act)(Controller& controller, std::string_view chord);
    /// If not, it may act in the middle of a generation.
    bool needs_world = true;
};

/// The first thing that Esc does. False if there was no replay or fullscreen to leave.
bool leave_replay_or_fullscreen(Controller& controller);

/// Every key, in the order of the help overlay.
[[nodiscard]] std::span<const Shortcut> shortcuts();

struct InputHelp {
    std::string input;
    const char* action;
};

/// What the mouse and then each shortcut does.
[[nodiscard]] std::vector<InputHelp> input_help();

} // namespace chromalife::editor
