#include "bindings/web/link.hpp"

#include "simulation/simulator/saving.hpp"

namespace chromalife::web {

bool has_strokes_to_come(const Simulator& simulator) {
    return !std::ranges::all_of(simulator.scene().timeline.upcoming, &Edit::empty, &Keyframe::edit);
}

Scene scene_to_share(const Simulator& simulator, Frame frame) {
    // A scene's own keyframes stay only until the user overrides them.
    const Log log = simulator.now().log;
    const bool is_as_opened =
        (log.edits() == 0 && log.users_changes() == 0) || (simulator.replay_end() && has_strokes_to_come(simulator));
    Scene scene = is_as_opened ? simulator.scene() : as_preset(simulator);
    View& view = scene.settings.view;
    view.frame.reset();
    view.fills_screen = false;
    view = view.zoom ? for_any_frame(view, frame) : view;
    return scene;
}

std::optional<Json> as_options(const Scene& scene, const std::string& preset) try {
    constexpr std::size_t longest = 200;
    const std::optional<std::string> wanted = whole_scene(scene, {});
    const Settings first{scene.timeline.first, scene.settings.view};
    // A seed that a preset leaves open would be drawn anew each time.
    Request request{.preset = preset, .settings = {{"seed", std::to_string(first.world.seed), "seed"}}};
    // Stating one setting may change the default of another, as a rule does that of the soup.
    for (int round = 0; wanted && round < 4; ++round) {
        const ResolvedScene opened = resolve(request);
        if (const std::int64_t skip = scene.timeline.script.time_zero; opened.timeline.script.time_zero != skip) {
            request.skip = skip;
        } else if (whole_scene(opened, {}) == wanted) {
            Json pairs = preset.empty() ? Json::array() : Json::array({Json::array({"preset", preset})});
            for (const StatedSetting& value : request.settings) {
                pairs.push_back(Json::array({value.key, value.text}));
            }
            if (request.skip) {
                pairs.push_back(Json::array({"skip", std::to_string(*request.skip)}));
            }
            return pairs;
        }
        for (const SettingValue& value : differences(opened.settings, first)) {
            if (value.text.size() > longest || value.text.find('\n') != std::string::npos) {
                return std::nullopt;
            }
            if (const std::string key(value.setting->key);
                !value.text.empty() && !states(request.settings, *value.setting)) {
                request.settings.push_back({key, value.text, key});
            }
        }
    }
    return std::nullopt;
} catch (const InputError&) { // Its rule names a table that only this world has.
    return std::nullopt;
}

} // namespace chromalife::web
