#include "app/editor/shortcuts.hpp"

#include "app/editor/controller.hpp"

#include <fmt/format.h>

namespace chromalife::editor {
namespace {

using Chord = std::string_view;

void escape(Controller& c, Chord /*chord*/) {
    leave_replay_or_fullscreen(c);
    c.shows_help = false;
    c.toolbox.cancel_tool();
    c.follower.stop();
}

void toggle_fullscreen(Controller& c, Chord /*chord*/) {
    c.desktop.set_fullscreen(!c.desktop.is_fullscreen());
    c.fullscreen.update();
}

void toggle_panel(Controller& c, Chord /*chord*/) {
    c.shows_panel = !c.is_panel_in_sight();
    if (c.shows_panel) {
        c.fullscreen.wake();
    }
}

void fit(Controller& c, Chord /*chord*/) {
    c.fullscreen.keep_whole_world_in_sight();
    c.navigator().fit();
}

void pan(Controller& c, Chord chord) {
    const Index stride = std::max<Index>(1, c.stage().height / 12);
    const auto pixels = [&](Chord forward, Chord backward) {
        return static_cast<double>(chord == forward ? stride : (chord == backward ? -stride : 0));
    };
    c.navigator().drag_by({pixels("Left", "Right"), pixels("Up", "Down")});
}

void copy(Controller& c, Chord chord) {
    Selection& selection = c.toolbox.selection;
    const bool cuts = chord == "Ctrl+X";
    if (cuts && selection.empty()) {
        throw InputError("nothing is selected; drag with Ctrl held");
    }
    const Selection::Copy copy = selection.copy();
    c.desktop.set_clipboard(copy.rle);
    if (cuts) {
        selection.erase();
    }
    c.messages.show(fmt::format("Copied the {} channel as RLE", channel_names[copy.channel]));
}

void paste(Controller& c, Chord /*chord*/) {
    // Without an interface, nothing could show where it would land.
    const bool lands = c.toolbox.is_pasting() || !c.has_interface || !c.shows_flat();
    if (!c.toolbox.is_pasting()) {
        c.toolbox.pick_up(c.desktop.clipboard());
    }
    lands ? c.toolbox.land(c.cell_at_cursor())
          : c.messages.show("A click places it. T turns it, X flips it, and Esc drops it.");
}

void open_clipboard(Controller& c, Chord /*chord*/) {
    const io::PatternSource source{.text = c.desktop.clipboard()};
    static_cast<void>(io::read_pattern("the clipboard", source.text)); // For an error that names it.
    c.session.open({.start = {.patterns = {source, source, source}}});
}

void reshape(Controller& c, Chord chord) {
    if (Selection& selection = c.toolbox.selection; !selection.empty()) {
        chord == "T" ? selection.turn() : selection.flip();
    } else {
        chord == "T" ? c.toolbox.stamp.rotate() : c.toolbox.stamp.flip();
        c.toolbox.choose(Tool::stamp);
    }
}

void ask(Controller& c, Chord chord) {
    using Dialog = Controller::Dialog;
    c.wanted_dialog = chord == "Ctrl+O" ? Dialog::open : (chord == "Ctrl+G" ? Dialog::go_to : Dialog::save);
    c.shows_panel = true;
    c.fullscreen.wake();
}

void tell_identity(Controller& c, Chord /*chord*/) {
    const Position cell = c.cell_at_cursor();
    const bool points = c.toolbox.selection.empty() && c.cursor().x < static_cast<double>(c.uncovered_stage().width);
    if (const auto object =
            points ? describe_object_at(c.session, {std::llround(std::floor(cell.x)), std::llround(std::floor(cell.y))})
                   : std::nullopt) {
        c.identity = *object;
    } else {
        analysis::Identity found = identify(c.toolbox.selection, c.simulator.world());
        found.generation += c.simulator.generation();
        const Rule& rule = c.simulator.world().rules[c.toolbox.selection.main_channel()];
        c.identity = to_string(found);
        if (found.census && found.population > 0 &&
            analysis::to_string(*found.census, rule, 1) != "1 " + found.apgcode.value_or("")) {
            c.identity += "; " + analysis::to_string(*found.census, rule, 6);
        }
    }
    c.messages.tell(c.identity);
}

void pick_state(Controller& c, Chord /*chord*/) {
    if (c.toolbox.rule_with_states() != nullptr) {
        c.toolbox.brush_state = c.toolbox.state_at(c.cell_at_cursor()).value_or(c.toolbox.brush_state);
        c.toolbox.choose(Tool::brush);
        c.messages.show(
            fmt::format("Painting with state {}", state_label(*c.toolbox.rule_with_states(), c.toolbox.brush_state)));
    }
}

void switch_engine(Controller& c, Chord /*chord*/) {
    const std::vector<EngineKind> kinds = c.simulator.engines_to_offer();
    const auto present = std::ranges::find(kinds, c.simulator.engine_options().kind);
    const EngineKind kind = present == kinds.end() || present + 1 == kinds.end() ? kinds.front() : *(present + 1);
    c.simulator.use_engine(kind);
    c.messages.show(fmt::format("Running on the {} engine", to_string(kind)));
}

constexpr bool once = false;
constexpr bool held = true;
constexpr bool at_any_time = false;

constexpr auto shortcut_table = std::to_array<Shortcut>({
    {Topic::playing,
     {"Space", "Enter"},
     "run or pause",
     once,
     [](Controller& c, Chord) { c.player.toggle_pause(); },
     at_any_time},
    {Topic::playing, {"N"}, "one generation", held, [](Controller& c, Chord) { c.player.step(); }},
    {Topic::playing, {"B"}, "one generation back", held, [](Controller& c, Chord) { c.player.step_back(); }},
    {Topic::playing, {"Ctrl+G"}, "go to a generation", once, ask},
    {Topic::playing,
     {"+", "-"},
     "faster, slower",
     held,
     [](Controller& c, Chord chord) { c.player.change_speed(chord == "+"); },
     at_any_time},
    {Topic::playing, {"Ctrl+R"}, "back to the start", once, [](Controller& c, Chord) { c.player.back_to_start(); }},
    {Topic::playing, {"E"}, "switch between GPU and CPU", once, switch_engine},

    {Topic::scenes,
     {"PgDn", "PgUp"},
     "next, previous scene",
     once,
     [](Controller& c, Chord chord) { c.change_scene(chord == "PgDn"); }},
    {Topic::scenes, {"R"}, "new soup", once, [](Controller& c, Chord) { c.session.new_soup(); }},
    {Topic::scenes,
     {"I", "M"},
     "invent a rule, mutate this one",
     once,
     [](Controller& c, Chord chord) {
         using Scope = discovery::Search::Scope;
         c.session.find_rules(chord == "I" ? Scope::whole_breed : Scope::variations);
     }},
    {Topic::scenes, {"Ctrl+N"}, "new empty world", once, [](Controller& c, Chord) { c.session.open_empty_world(); }},

    {Topic::looking,
     {"[", "]"},
     "zoom out, in",
     held,
     [](Controller& c, Chord chord) { c.navigator().zoom_by(c.cursor(), chord == "]" ? 1 : -1); },
     at_any_time},
    {Topic::looking, {"F"}, "fit", once, fit, at_any_time},
    {Topic::looking,
     {"1"},
     "one pixel a cell",
     once,
     [](Controller& c, Chord) { c.navigator().zoom_to_cells(c.cursor()); },
     at_any_time},
    {Topic::looking, {"Left", "Right", "Up", "Down"}, "pan; in 3D, orbit", held, pan, at_any_time},
    {Topic::looking,
     {",", "."},
     "move the 3D cut or slice",
     held,
     [](Controller& c, Chord chord) { c.navigator().move_plane(chord == "." ? 1 : -1); }},
    {Topic::looking,
     {"G"},
     "grid lines",
     once,
     [](Controller& c, Chord) { c.shows_grid = !c.shows_grid; },
     at_any_time},
    {Topic::looking, {"W"}, "what is this object or pattern?", once, tell_identity},
    {Topic::looking,
     {"L"},
     "follow this pattern",
     once,
     [](Controller& c, Chord) { c.follower.is_on() ? c.follower.stop() : c.follower.start(); }},

    {Topic::drawing,
     {"F2", "F3", "F4"},
     "pencil, brush, select",
     once,
     [](Controller& c, Chord chord) {
         c.toolbox.choose(chord == "F2" ? Tool::pencil : (chord == "F3" ? Tool::brush : Tool::select));
     }},
    {Topic::drawing, {"T", "X"}, "turn, flip the selection or stamp", once, reshape},
    {Topic::drawing, {"P"}, "pick up a table's state", once, pick_state},
    {Topic::drawing,
     {"Delete"},
     "clear the selection, or everything",
     once,
     [](Controller& c, Chord) { c.toolbox.selection.empty() ? c.simulator.clear() : c.toolbox.selection.erase(); }},
    {Topic::drawing, {"Ctrl+Z"}, "undo", held, [](Controller& c, Chord) { c.player.undo(); }},
    {Topic::drawing, {"Ctrl+Y", "Ctrl+Shift+Z"}, "redo", held, [](Controller& c, Chord) { c.player.redo(); }},
    {Topic::drawing,
     {"Ctrl+A"},
     "select all",
     once,
     [](Controller& c, Chord) {
         c.toolbox.selection.clear();
         c.toolbox.selection.set(c.toolbox.selection.box_or_layer());
     }},
    {Topic::drawing, {"Ctrl+C", "Ctrl+X"}, "copy, cut RLE", once, copy},
    {Topic::drawing, {"Ctrl+V"}, "paste RLE at the cursor", once, paste},

    {Topic::files, {"Ctrl+O"}, "open a file", once, ask},
    {Topic::files, {"Ctrl+Shift+O"}, "open the clipboard", once, open_clipboard},
    {Topic::files, {"Ctrl+S"}, "save a checkpoint", once, [](Controller& c, Chord) { c.session.save_checkpoint(); }},
    {Topic::files, {"Ctrl+Shift+S"}, "save as", once, ask},
    {Topic::files,
     {"S"},
     "screenshot",
     once,
     [](Controller& c, Chord) { c.session.save_screenshot(c.desktop.frame()); }},
    {Topic::files,
     {"V"},
     "start or stop recording",
     once,
     [](Controller& c,
        Chord) { c.player.recorder.is_on() ? c.player.recorder.stop() : c.player.recorder.start(c.desktop.frame()); }},

    {Topic::window, {"F11", "Alt+Enter"}, "fullscreen", once, toggle_fullscreen, at_any_time},
    {Topic::window, {"Esc"}, "leave fullscreen, a tool or a replay", once, escape},
    {Topic::window, {"Tab"}, "panel", once, toggle_panel, at_any_time},
    {Topic::window,
     {"H", "F1"},
     "show or hide the help",
     once,
     [](Controller& c, Chord) { c.shows_help = !c.shows_help; }},
    {Topic::window, {"Q", "Ctrl+Q"}, "quit", once, [](Controller& c, Chord) { c.quit(); }},
});

} // namespace

bool leave_replay_or_fullscreen(Controller& controller) {
    if (controller.player.replay_progress()) {
        controller.player.cancel_replay();
    } else if (controller.desktop.is_fullscreen()) {
        toggle_fullscreen(controller, "");
    } else {
        return false;
    }
    return true;
}

std::span<const Shortcut> shortcuts() {
    return shortcut_table;
}

std::vector<InputHelp> input_help() {
    std::vector<InputHelp> rows{{Topic::drawing, "Drag", "paint; in 3D, orbit"},
                                {Topic::drawing, "Shift+drag", "erase"},
                                {Topic::drawing, "Ctrl+drag", "select"},
                                {Topic::looking, "Right drag", "pan"},
                                {Topic::looking, "Wheel", "zoom at the cursor"}};
    for (const Shortcut& shortcut : shortcut_table) {
        std::string keys;
        for (const std::string_view chord : shortcut.chords) {
            keys += chord.empty() ? "" : fmt::format("{}{}", keys.empty() ? "" : "  ", chord);
        }
        rows.push_back({shortcut.topic, keys, shortcut.help});
    }
    std::ranges::stable_sort(rows, {}, &InputHelp::topic);
    return rows;
}

} // namespace chromalife::editor
