#include "bindings/web/stage.hpp"

#include "bindings/web/controls.hpp"
#include "bindings/web/link.hpp"
#include "simulation/simulator/backends.hpp"
#include "simulation/simulator/saving.hpp"
#include "system/gl/fence.hpp"

#include <fmt/format.h>

namespace chromalife::web {
namespace {

Simulator first_simulator(const Json& arguments, Backends& backends) {
    Opening opening(arguments);
    opening.request.is_for_study = true;
    // Up to those of a 4K screen, all trails are kept.
    opening.engine.screen_pixels = Index{3840} * 2160;
    opening.engine.may_race = false;
    return {resolve(opening.request), opening.engine, backends};
}

/// WebGL has no timers to rely on, so this waits for the device. That holds up only the worker.
class WaitingClock final : public WorkClock {
public:
    explicit WaitingClock(const Simulator& simulator) : simulator_(simulator) {}

    void stop(std::int64_t amount) override {
        simulator_.engine().wait();
        WorkClock::stop(amount);
    }

private:
    const Simulator& simulator_;
};

Json list_presets(editor::PresetShelf& shelf) {
    Json all = Json::array();
    for (const auto& [preset, group] : shelf.entries()) {
        all.push_back({{"name", preset.name},
                       {"group", group},
                       {"description", preset.scene.description},
                       {"credit", preset.scene.credit}});
    }
    return all;
}

Position position_in(const Json& arguments) {
    return {arguments.at("x").get<double>(), arguments.at("y").get<double>()};
}

} // namespace

Stage::Stage(const Json& arguments, Backends& backends) : simulator_(first_simulator(arguments, backends)) {
    session_.autosave.turn_off();
    player_.clock = std::make_unique<WaitingClock>(simulator_);
    begin(arguments);
}

void Stage::open(const Json& arguments) {
    const auto [request, engine] = Opening(arguments);
    if (engine.kind != EngineKind::automatic) { // While the present world is still there.
        simulator_.backends().check(resolve(request).settings.world, engine);
    }
    session_.open(request);
    if (engine.kind != EngineKind::automatic) {
        messages_.attempt([&] { simulator_.use_engine(engine.kind); });
    }
    begin(arguments);
}

void Stage::follow(const Change& change) {
    changes_ += change.cause == Change::Cause::edit ? 0 : 1;
    needs_frame_ = true;
    // Whatever is drawn from here on must not replace the strokes that are left behind.
    if (change.cause == Change::Cause::going_back && !session_.history.is_undoing()) {
        world_numbers_.erase(simulator_.now().origin);
    }
}

void Stage::begin(const Json& arguments) {
    // A soup looks like noise until it has run for a while.
    const bool is_soup = simulator_.scene().start == io::Start{} && !simulator_.replay_end();
    if (is_soup && !player_.warns_of_strobing()) {
        simulator_.replay_to(arguments.value("warmUp", 0));
    }
    player_.set_paused(arguments.value("paused", false) || player_.warns_of_strobing());
}

Json Stage::call(std::string_view name, const Json& arguments) {
    if (name == "turn") {
        return take_turn(arguments);
    }
    if (name == "values") {
        Settings shown = simulator_.settings();
        shown.view.fit = shown.view.fills_screen ? Fit::cover : shown.view.fit;
        return values_of(shown);
    }
    if (name == "share") {
        return share();
    }
    if (name == "thumbnail") {
        save_thumbnail(arguments);
        return nullptr;
    }
    if (name == "presets") {
        return list_presets(controller_.shelf);
    }
    needs_frame_ = true;
    if (name == "open") {
        open(arguments);
    } else if (name == "point") {
        point(arguments);
    } else if (name == "zoom") {
        controller_.navigator().zoom_times(position_in(arguments), arguments.at("factor").get<double>());
    } else if (name == "key") {
        controller_.handle(editor::KeyPress{arguments.at("chord").get<std::string>()});
    } else if (name == "pause") {
        player_.set_paused(arguments.at("paused").get<bool>());
    } else if (name == "set") {
        set(arguments);
    } else if (name == "release") {
        session_.history.hold(false);
    } else if (name == "program") {
        run_program(arguments);
    } else if (name == "brush") {
        controller_.toolbox.brush_size = arguments.at("size").get<int>();
        controller_.toolbox.channels = arguments.at("channels").get<PerChannel<bool>>();
    } else if (name == "engine") {
        simulator_.use_engine(
            static_cast<EngineKind>(parse_choice(arguments.at("name").get<std::string>(), engine_names)));
    } else if (name == "picture") {
        save_picture(arguments);
    } else {
        throw std::logic_error(fmt::format("the stage has no call named {}", name));
    }
    return nullptr;
}

Json Stage::take_turn(const Json& arguments) {
    const Frame frame{arguments.at("width").get<Index>(), arguments.at("height").get<Index>()};
    needs_frame_ = std::exchange(frame_, frame) != frame || needs_frame_;
    const std::int64_t revision = simulator_.engine().revision();
    const bool was_still = player_.is_still();
    messages_.attempt([&] { player_.update(arguments.at("seconds").get<double>(), controller_.is_dragging()); });
    messages_.attempt([&] { controller_.settle_view(); });
    messages_.attempt([&] { simulator_.engine().take_in_rebuilt_trails(); });
    const bool has_stepped = revision != simulator_.engine().revision() && !(was_still && player_.is_still());
    needs_frame_ = needs_frame_ || has_stepped || player_.is_animating() || player_.replay_progress();

    // A replay may run far too fast to watch.
    const bool draws = !player_.replay_progress() && std::exchange(needs_frame_, false);
    if (draws) {
        const Stopwatch stopwatch;
        messages_.attempt([&] { simulator_.draw(session_.shown_view(), frame); });
        gl::finish(); // Or frames would pile up on a slow device.
        player_.budget = editor::stepping_budget(1.0 / 60, stopwatch.seconds());
    }
    Json answer = status();
    answer["hasDrawn"] = draws;
    return answer;
}

Json Stage::status() {
    const std::span<const std::string> notices = simulator_.notices();
    const std::span<const std::string> about_machine = notices.first(notices.size() - simulator_.warnings().size());
    Json told = Json::array();
    for (const auto& [text, is_error, seconds_left] : messages_.shown()) {
        if (std::ranges::count(about_machine, text) == 0 && !text.starts_with("drew --seed")) {
            told.push_back({{"text", text}, {"isError", is_error}});
        }
    }
    messages_.age(std::numeric_limits<double>::infinity());
    const std::optional<double> progress = player_.replay_progress();
    const std::optional<double> speed = player_.true_speed();
    Json engines = Json::array();
    for (const EngineKind kind : simulator_.engines_to_offer()) {
        if (simulator_.backends().can_run(kind, simulator_.world())) {
            engines.push_back(to_string(kind));
        }
    }
    return {{"generation", simulator_.generation()},
            {"isPaused", player_.is_paused()},
            {"strobes", player_.warns_of_strobing()},
            {"progress", progress ? Json(*progress) : Json()},
            {"speed", speed && !player_.is_paused() ? editor::speed_text(*speed) : ""},
            {"engine", to_string(simulator_.engine_options().kind)},
            {"engines", engines},
            {"device", simulator_.device_name() + (simulator_.on_software_renderer() ? ", a software renderer" : "")},
            {"preset", simulator_.preset()},
            {"isFlat", controller_.shows_flat()},
            {"canUndo", session_.history.steps() > 0},
            {"changes", changes_},
            {"messages", told}};
}

void Stage::point(const Json& arguments) {
    const auto action = arguments.at("action").get<std::string>();
    controller_.handle(editor::CursorMove{position_in(arguments)});
    if (action == "release") {
        controller_.handle(editor::ButtonRelease{true});
        controller_.handle(editor::ButtonRelease{false});
    } else if (action != "move") {
        controller_.handle(editor::ButtonPress{.is_left = action != "pan", .shift = action == "erase"});
    }
}

void Stage::set(const Json& arguments) {
    const auto key = arguments.at("key").get<std::string>();
    const auto text = arguments.at("text").get<std::string>();
    if (arguments.value("isHeld", false)) {
        session_.history.hold(true);
    }
    if (key == "fit") {
        controller_.fullscreen.keep_whole_world_in_sight();
    }
    if (key == "slice" && text.empty()) { // The setting has no text that means "no slice".
        simulator_.view().slice.reset();
        ++changes_;
    } else {
        session_.set(key, text);
    }
}

void Stage::run_program(const Json& arguments) {
    const auto name = arguments.at("name").get<std::string>();
    const auto text = arguments.at("text").get<std::string>();
    static_cast<void>(read_program(text)); // For a message that shows the line.
    name.empty() ? session_.set("rule", text) : editor::replace_program(simulator_, name, text);
}

Json Stage::share() {
    const Scene scene = scene_to_share(simulator_, frame_);
    const bool is_painted = simulator_.now().log.edits() > 0 || has_strokes_to_come(simulator_) ||
                            (scene.start && scene.start->stored_cells);
    const std::optional<Json> options = is_painted ? std::nullopt : as_options(scene, simulator_.preset());
    const auto states_rule = [](const Json& pair) { return pair.at(0).get<std::string>().ends_with("rule"); };
    const bool has_own_program =
        simulator_.world().has_programs() && (!options || std::ranges::any_of(*options, states_rule));
    const auto work = world_numbers_.try_emplace(simulator_.now().origin, draw_seed()).first;
    return {{"scene", portable_scene(simulator_, scene)},
            {"options", options.value_or(Json())},
            {"isWork", is_painted || has_own_program},
            {"world", work->second}};
}

void Stage::save_picture(const Json& arguments) {
    session_.check_can_be_saved();
    View view = session_.shown_view();
    view.frame = frame_;
    chromalife::save_picture(simulator_, view, arguments.at("file").get<std::string>(), TrailWait::if_storable);
}

void Stage::save_thumbnail(const Json& arguments) {
    std::vector<std::string> rows;
    simulator_.take_picture(Shot{.view = controller_.thumbnail_view(), .trail_wait = TrailWait::never},
                            [&](std::string_view row) { rows.emplace_back(row); });
    save_rows(rows, arguments.at("file").get<std::string>());
}

} // namespace chromalife::web
