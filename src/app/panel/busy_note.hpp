#pragma once

#include "app/window/window.hpp"

struct ImGuiContext;

namespace chromalife::viewer {

/// A line of text with a progress bar, in the middle of the window. It has a context of Dear ImGui to itself, since the
/// work that it tells of may have been started by a widget, in the middle of the panel's frame.
class BusyNote {
public:
    explicit BusyNote(const Window& window);

    /// Without a share, the bar sweeps by the `seconds` that the work has taken.
    void draw(const std::string& text, std::optional<double> share, double seconds, Frame stage);

private:
    struct Destroy {
        void operator()(ImGuiContext* context) const;
    };

    const Window& window_;
    std::unique_ptr<ImGuiContext, Destroy> context_;
};

} // namespace chromalife::viewer
