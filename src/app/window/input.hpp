#pragma once

#include "app/editor/events.hpp"

#include <optional>

namespace chromalife::viewer {

/// What the keyboard and the mouse did, in GLFW's own terms, which the panel's widgets take.
namespace raw {

/// The action of a key or a button that goes down.
inline constexpr int pressed = 1;

struct Key {
    int key;
    int scancode;
    int action;
    int modifiers;
};

struct Character {
    unsigned code;
};

struct Button {
    int button;
    int action;
    int modifiers;
};

struct Scroll {
    double x;
    double y;
};

/// In the window's units.
struct Cursor {
    double x;
    double y;
};

using Event = std::variant<std::monostate, Key, Character, Button, Scroll, Cursor>;

} // namespace raw

/// One thing that happened, as the widgets and as the editor see it. It may mean nothing to one of them.
struct InputEvent {
    raw::Event raw;
    std::optional<editor::Event> event;
};

} // namespace chromalife::viewer
