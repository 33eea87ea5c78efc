#pragma once

#include "core/settings/view.hpp"

#include <filesystem>
#include <string>
#include <variant>

/// What the user did, free of any window library. Positions are in pixels of the frame.
namespace chromalife::editor {

struct KeyPress {
    /// As the help shows it: "N", "+", "F11", "Ctrl+Z".
    std::string chord;
    bool repeated = false;
};

struct ButtonPress {
    bool is_left;
    bool shift = false;
    bool control = false;
};

struct ButtonRelease {
    bool is_left;
};

struct CursorMove {
    Position to;
};

struct WheelTurn {
    double notches;
};

struct FileDrop {
    std::filesystem::path path;
};

struct CloseRequest {};

using Event = std::variant<KeyPress, ButtonPress, ButtonRelease, CursorMove, WheelTurn, FileDrop, CloseRequest>;

/// What input handling needs of the desktop.
class Desktop {
public:
    virtual ~Desktop() = default;

    [[nodiscard]] virtual Frame frame() const = 0;
    [[nodiscard]] virtual bool is_fullscreen() const = 0;
    virtual void set_fullscreen(bool fullscreen) = 0;
    [[nodiscard]] virtual std::string clipboard() const = 0;
    virtual void set_clipboard(const std::string& text) = 0;
};

} // namespace chromalife::editor
