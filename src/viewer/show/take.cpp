#include "viewer/show/take.hpp"

#include "io/streams/output_file.hpp"
#include "simulator/saving.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <utility>

namespace chromalife::viewer {
namespace {

/// A value that keeps moving gets a keyframe this often, and glides between them.
constexpr double key_spacing = 0.1;
constexpr std::size_t bytes_of_heading = 64;
/// With room below a scene's limit.
constexpr std::size_t most_bytes = 800'000;
constexpr std::size_t most_parts = 200;

bool has_own_track(const Setting& setting) {
    return setting.effect == Effect::view && setting.key != "speed" && setting.type.kind != SettingType::Kind::sides;
}

/// Returns the bytes that this adds.
std::size_t extend(Track& track, const Settings& values, double before, double now) {
    std::vector<Track::Key>& keys = track.keys;
    const std::string text = track.setting->type.print(values);
    if (text.empty() || !track.setting->type.differs(keys.back().values, values)) {
        return 0;
    }
    const std::size_t count = keys.size();
    const bool glides = track.setting->key != "orbit" && track.setting->type.kind != SettingType::Kind::choice;
    if (!glides || now - keys.back().at > 2 * key_spacing) { // It had been at rest.
        keys.push_back({now, values, Ease::step});
    } else if (count > 1 && keys.back().ease == Ease::linear && before - keys[count - 2].at < key_spacing) {
        keys.back() = {now, values, Ease::linear};
    } else {
        keys.push_back({now, values, Ease::linear});
    }
    return (keys.size() - count) * (bytes_of_heading + text.size());
}

} // namespace

Take::Take(editor::Controller& controller) : controller_(controller), simulator_(controller.simulator) {
    if (!can_begin()) {
        throw InputError(
            "keyframes need a scene that leads to these cells, and this world has been painted, or follows "
            "a sound track; start a new soup or scene first");
    }
    begin_part();
}

bool Take::can_begin() const {
    const Scene& scene = simulator_.scene();
    return scene.start && std::ranges::none_of(scene.timeline.script.pulses,
                                               [](const Pulse& pulse) { return pulse.loudness != nullptr; });
}

Settings Take::sample(const Part& part) const {
    View view = controller_.session.shown_view();
    const Frame stage = controller_.stage();
    if (view.zoom) {
        view.zoom = std::clamp(*view.zoom * zoom_scale(view, stage) / zoom_scale({.zoom_frame = part.frame}, stage),
                               min_zoom, max_zoom);
    }
    view.zoom_frame = part.frame;
    view = with_framing_stated(view, simulator_.subject(), part.frame);
    // A scene's camera turns by the sum of its orbits, and the window's by the last of them times the generation.
    double& yaw = view.camera.yaw;
    yaw += view.orbit * static_cast<double>(simulator_.generation()) - part.turned;
    const auto camera = std::ranges::find(part.tracks, &find_setting("camera"), &Track::setting);
    const double last = camera == part.tracks.end() ? yaw : camera->keys.back().values.view.camera.yaw;
    yaw = std::round(100 * (last + std::remainder(yaw - last, 360))) / 100;
    return {{}, view};
}

void Take::begin_part() {
    const auto generation = static_cast<double>(simulator_.generation());
    Part part{*simulator_.scene().start,     simulator_.generation(),
              controller_.stage(),           for_any_frame(controller_.session.shown_view(), controller_.stage()),
              controller_.player.position(), simulator_.view().orbit * generation};
    const Settings first = sample(part);
    part.tracks.push_back({&find_setting("speed"), {}});
    for (const Setting& setting : setting_table()) {
        if (has_own_track(setting)) {
            part.tracks.push_back({&setting, {{0, first}}});
        }
    }
    part_ = std::move(part);
}

/// Its clock goes by the generations that were made, so frames that came late leave no mark.
void Take::pass_time(Part& part, double seconds) const {
    const editor::Player& player = controller_.player;
    const double position = player.position();
    const double generations = position - part.position;
    double speed = generations > 0 ? simulator_.view().speed : 0;
    if (generations > 0 && (player.is_paused() || speed == 0)) {
        speed = View{}.speed;
    } else if (std::isinf(speed)) {
        const double top = std::clamp(player.top_speed(simulator_.engine_options().kind), 1.0, 1e9);
        speed = static_cast<double>(std::bit_floor(static_cast<std::uint64_t>(top)));
    } else if (generations <= 0 && !player.is_paused() && simulator_.view().speed > 0) {
        return;
    }
    if (std::vector<Track::Key>& keys = part.tracks[0].keys; keys.empty() || keys.back().values.view.speed != speed) {
        keys.push_back({part.time, {{}, {.speed = speed}}, Ease::step});
        part.bytes += bytes_of_heading + 16;
    }
    part.time += speed > 0 ? generations / speed : seconds;
    part.turned += simulator_.view().orbit * (std::floor(position) - std::floor(part.position));
    part.position = std::max(position, part.position);
}

void Take::update(double seconds) {
    if (simulator_.replay_end()) {
        end_part();
        return;
    }
    if (!part_) {
        if (!awaits_restart_ && can_begin() && finished_.size() < most_parts) {
            begin_part();
        }
        return;
    }
    Part& part = *part_;
    const double before = part.time;
    pass_time(part, seconds);
    const Settings values = sample(part);
    // What was changed before these generations were made shows with them.
    for (Track& track : std::span(part.tracks).subspan(1)) {
        part.bytes += extend(track, values, before, std::round(1000 * part.time) / 1000);
    }
    const std::vector<Keyframe>& past = simulator_.scene().timeline.past;
    std::size_t bytes = part.bytes + past.size() * bytes_of_heading;
    for (const Keyframe& keyframe : past) {
        std::ranges::for_each(keyframe.values, [&](const StatedSetting& value) { bytes += value.text.size(); });
    }
    if (!simulator_.scene().start || bytes > most_bytes) {
        controller_.messages.tell(bytes > most_bytes
                                      ? "these keyframes fill a scene; they go on with the next soup or scene"
                                      : "keyframes cannot hold painting; they go on with the next soup or scene");
        end_part();
        awaits_restart_ = true;
    }
}

void Take::end_part() {
    std::optional<Part> part = std::exchange(part_, std::nullopt);
    if (!part || part->time == 0) {
        return;
    }
    Scene scene = simulator_.scene();
    scene.start = part->start;
    scene.settings.view = part->first_view;
    scene.settings.view.frame = Frame{1920, 1080};
    Script& script = scene.timeline.script;
    script.time_zero = part->first_generation;
    script.pulses.clear();
    script.view_tracks = std::move(part->tracks);
    // That of the speed stays even so, since it is the one that the generations were made at.
    std::erase_if(script.view_tracks,
                  [](const Track& track) { return track.keys.size() == 1 && has_own_track(*track.setting); });
    if (std::optional<std::string> text = whole_scene(scene, controller_.session.folder())) {
        finished_.push_back({std::move(*text), std::ceil(100 * part->time) / 100});
    } else {
        controller_.messages.tell("this world has had more changes than a scene can hold, so its keyframes are lost",
                                  true);
    }
}

void Take::save() {
    end_part();
    for (; !finished_.empty(); finished_.erase(finished_.begin())) {
        const Finished& part = finished_.front();
        const std::filesystem::path path = io::unused_path(controller_.session.folder() / "chromalife-take.toml");
        const std::string command =
            fmt::format("chromalife run {} --duration {} -o take.mp4", path.filename().string(), part.seconds);
        io::write_file(
            path, [&](const ByteSink& sink) { sink(fmt::format("# {}\n{}", command, part.scene)); }, io::Worth::rescue);
        controller_.messages.tell(fmt::format("saved {}; render it with: {}", path.string(), command));
    }
}

} // namespace chromalife::viewer
