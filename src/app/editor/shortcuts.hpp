#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chromalife::editor {

class Controller;

/// The groups of the help, in its order.
enum class Topic { playing, scenes, looking, drawing, files, window };
inline constexpr std::array topic_names{"Playing", "Scenes", "Looking", "Drawing", "Files", "The window"};

struct Shortcut {
    Topic topic;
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

[[nodiscard]] std::span<const Shortcut> shortcuts();

struct InputHelp {
    Topic topic;
    std::string input;
    const char* action;
};

/// What the mouse and each shortcut does, by topic.
[[nodiscard]] std::vector<InputHelp> input_help();

} // namespace chromalife::editor
