#pragma once

#include "app/editor/controller.hpp"
#include "bindings/web/opening.hpp"

namespace chromalife::web {

/// A world that a visitor watches and paints in: the desktop's editor, with a canvas for its window.
class Stage final : private editor::Desktop {
public:
    /// `arguments` are those of the call "open".
    Stage(const Json& arguments, Backends& backends);

    /// Makes a call of the page's. Throws an Error for one that is refused, and the world stays as it was.
    [[nodiscard]] Json call(std::string_view name, const Json& arguments);

private:
    [[nodiscard]] Frame frame() const override { return frame_; }
    /// So that a soup goes from edge to edge.
    [[nodiscard]] bool is_fullscreen() const override { return true; }
    void set_fullscreen(bool /*fullscreen*/) override {}
    [[nodiscard]] std::string clipboard() const override { return clipboard_; }
    void set_clipboard(const std::string& text) override { clipboard_ = text; }

    void open(const Json& arguments);
    void follow(const Change& change);
    void begin(const Json& arguments);
    [[nodiscard]] Json take_turn(const Json& arguments);
    [[nodiscard]] Json status();
    void point(const Json& arguments);
    void set(const Json& arguments);
    void run_program(const Json& arguments);
    [[nodiscard]] Json share();
    void save_picture(const Json& arguments);
    void save_thumbnail(const Json& arguments);

    Frame frame_{1, 1};
    std::string clipboard_;
    editor::Messages messages_{[](const std::string& /*text*/) {}};
    Simulator simulator_;
    editor::EditSession session_{simulator_, messages_, {}, {}};
    editor::Player player_{session_, messages_, false, std::nullopt};
    editor::Controller controller_{session_, player_, messages_, *this};
    /// Counts the changes to the settings, so that the page knows when to ask for them.
    std::int64_t changes_ = 0;
    bool needs_frame_ = true;
    /// A number for each world that has been shared, which comes back with it when undo does.
    std::map<std::weak_ptr<const Origin>, std::uint64_t, std::owner_less<>> world_numbers_;
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::web
