#pragma once

#include "app/editor/events.hpp"
#include "app/editor/follower.hpp"
#include "app/editor/fullscreen.hpp"
#include "app/editor/navigator.hpp"
#include "app/editor/object_list.hpp"
#include "app/editor/player.hpp"
#include "app/editor/preset_shelf.hpp"
#include "app/editor/toolbox.hpp"

namespace chromalife::editor {

/// Turns events into actions. It knows no window, so it is tested without one.
class Controller {
public:
    Controller(EditSession& the_session, Player& the_player, Messages& the_messages, Desktop& the_desktop)
        : simulator(the_session.simulator()), session(the_session), player(the_player), messages(the_messages),
          desktop(the_desktop), toolbox(the_session), follower(the_session, toolbox.selection), shelf(the_session),
          fullscreen(simulator, the_desktop) {}
    Controller(const Controller&) = delete;
    Controller& operator=(const Controller&) = delete;

    /// What the panel has been asked to show.
    enum class Dialog { none, open, save, go_to };

    Simulator& simulator;
    EditSession& session;
    Player& player;
    Messages& messages;
    Desktop& desktop;
    Toolbox toolbox;
    Follower follower;
    ObjectList census{simulator};
    PresetShelf shelf;
    Fullscreen fullscreen;
    /// Whether anything can be drawn over the world at all.
    bool has_interface = false;
    bool shows_panel = true;
    bool shows_help = false;
    bool shows_grid = true;
    /// Ignores all input but Ctrl+Q.
    bool is_kiosk = false;
    /// What the last pattern to be identified was, until the cells are edited.
    std::string identity;
    Dialog wanted_dialog = Dialog::none;
    /// The pixels that the panel takes at the right of the window, while it is shown.
    Index panel_width = 0;
    /// Goes to the next scene, or the previous one.
    std::function<void(bool is_next)> change_scene = [this](bool is_next) { shelf.open_neighbor(is_next); };
    /// Saves what only the window knows of, as a take. False if that fails.
    std::function<bool()> save_other_work = [] { return true; };

    /// What fails becomes a message.
    void handle(const Event& event);
    /// The same in the middle of work on the world. False, with nothing done, for an event that has to wait for that.
    [[nodiscard]] bool handle_while_busy(const Event& event);

    /// Pauses, and selects and shows the next object of a kind in the census.
    void go_to_object(const std::string& apgcode);
    /// Brings the view up to date with the world, before each frame.
    void settle_view();

    /// The part of the window that shows the world, from its top left corner.
    [[nodiscard]] Frame stage() const;
    /// The part of that which the panel does not lie over, as it does in fullscreen.
    [[nodiscard]] Frame uncovered_stage() const;
    [[nodiscard]] bool is_panel_in_sight() const { return shows_panel && !fullscreen.is_at_rest(); }
    [[nodiscard]] Navigator navigator() const { return {simulator.view(), simulator.world(), subject(), stage()}; }
    [[nodiscard]] bool shows_flat() const { return is_flat(simulator.view(), simulator.world().dimensions()); }
    [[nodiscard]] Placement placement() const { return place(simulator.view(), subject(), stage()); }
    /// The same without asking the engine.
    [[nodiscard]] Placement placement_while_busy() const { return place(simulator.view(), settled_subject_, stage()); }
    /// The middle of the frame until the cursor has been seen.
    [[nodiscard]] Position cursor() const;
    [[nodiscard]] Position cell_at_cursor() const { return placement().cell_under(cursor()); }
    [[nodiscard]] bool is_dragging() const { return left_moves_view_ || other_moves_view_ || toolbox.is_dragging(); }
    /// Whether the world is a pattern to be studied, or began empty.
    [[nodiscard]] bool is_for_drawing() const {
        return !simulator.studied_pattern().empty() || simulator.scene().start == io::Start::empty();
    }
    [[nodiscard]] bool has_quit() const { return has_quit_; }

    /// What the stage shows, for a small picture of a piece of work.
    [[nodiscard]] View thumbnail_view() const;
    /// Gives the autosave its turn.
    void keep_work();
    /// Saves all unsaved work, and finishes a recording. False if the former failed.
    bool save_work();
    /// Saves the work first. If that fails, it takes a second call.
    void quit();

private:
    [[nodiscard]] Box subject() const { return is_busy_ ? settled_subject_ : simulator.subject(); }
    [[nodiscard]] bool needs_world(const Event& event) const;
    void follow(const Change& change);
    void on(const KeyPress& key);
    void on(const ButtonPress& button);
    void on(const ButtonRelease& button);
    void on(const CursorMove& move);
    void on(const WheelTurn& wheel);
    void on(const FileDrop& drop);
    void on(const CloseRequest& /*request*/) { quit(); }

    std::optional<Position> cursor_;
    bool left_moves_view_ = false;
    bool other_moves_view_ = false;
    /// A touchpad turns the wheel by fractions.
    double notches_ = 0;
    /// Whether the user has been warned that quitting would lose work, and has done nothing since.
    bool may_lose_work_ = false;
    /// The simulator's subject() as of the last frame.
    Box settled_subject_;
    bool is_busy_ = false;
    bool has_quit_ = false;
    bool has_new_scene_ = true;
    /// The view as the user moved it during long work, which may end by restoring an older view.
    std::optional<View> view_amid_work_;
    Subscription following_ = simulator.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::editor
