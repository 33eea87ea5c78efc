#include "app/show/take.hpp"

#include "formats/recent_work.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/simulator/saving.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace chromalife::viewer {
namespace {

/// A value that keeps moving gets a keyframe this often, and glides between them.
constexpr double key_spacing = 0.1;
constexpr std::size_t bytes_of_heading = 64;
/// With room below a scene's limit.
constexpr std::size_t most_bytes = 800'000;
constexpr double seconds_between_copies = 3;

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

/// No scene holds frames, and a video would keep the take's time in place of its own.
bool follows_frames(const Simulator& simulator) {
    return simulator.world().stencils.has_videos() || !simulator.live_input.stencils.empty();
}

/// The first name under which neither the take nor its video would replace a file.
std::filesystem::path free_take_path(const std::filesystem::path& folder) {
    for (int number = 1;; ++number) {
        std::filesystem::path path =
            folder / fmt::format("chromalife-take{}.mp4", number == 1 ? "" : fmt::format("-{}", number));
        if (io::unused_path(path) == path && io::unused_path(path.replace_extension(".toml")) == path) {
            return path;
        }
    }
}

} // namespace

Take::Take(editor::Controller& controller) : controller_(controller), simulator_(controller.simulator) {
    if (follows_frames(simulator_) || simulator_.influence() == Influence::camera) {
        throw InputError("keyframes cannot hold a video or a camera; record a video instead (V)");
    }
    if (!begin_part()) {
        throw InputError("keyframes need a scene that leads to these cells, and this world follows a sound track, or "
                         "is too large to be stored as a start; start a new soup or scene first");
    }
}

double Take::seconds() const {
    return std::accumulate(finished_.begin(), finished_.end(), part_ ? part_->time : 0,
                           [](double sum, const Finished& one) { return sum + one.seconds; });
}

Settings Take::sample(const Part& part) const {
    View view = controller_.session.steady_view();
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

bool Take::begin_part() {
    const Scene& scene = simulator_.scene();
    const bool needs_start = !scene.start || simulator_.influence() != Influence::none ||
                             scene.timeline.past.change_bytes() > most_bytes / 2;
    if (follows_frames(simulator_) ||
        std::ranges::any_of(scene.timeline.script.pulses,
                            [](const Pulse& pulse) { return pulse.loudness != nullptr; }) ||
        (needs_start && !simulator_.store_cells_as_start(true))) {
        return false;
    }
    const auto generation = static_cast<double>(simulator_.generation());
    Part part{simulator_.now(),
              simulator_.generation(),
              controller_.stage(),
              for_any_frame(controller_.session.steady_view(), controller_.stage()),
              controller_.player.position(),
              simulator_.view().orbit * generation};
    part.pulses = simulator_.live_input.pulses;
    part.heard.resize(simulator_.live_input.all_pulses().size());
    const Settings first = sample(part);
    part.tracks.push_back({&find_setting("speed"), {}});
    for (const Setting& setting : setting_table()) {
        if (has_own_track(setting) &&
            (setting.dimensions != Dimensions::three || simulator_.world().dimensions() == 3)) {
            part.tracks.push_back({&setting, {{0, first}}});
        }
    }
    part_ = std::move(part);
    kept_as_.emplace_back(io::new_recent_name(".toml"));
    return true;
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

bool Take::can_go_on(const Part& part) const {
    // A world without a scene is one whose glide the user has cut short.
    const HistoryPoint now = simulator_.now();
    if (now.origin != part.point.origin || !now.has_scene || part.pulses != simulator_.live_input.pulses ||
        follows_frames(simulator_)) {
        return false;
    }
    constexpr double seconds_to_spare = 120;
    const double loudnesses = std::max(static_cast<double>(now.generation - part.first_generation),
                                       (part.time + seconds_to_spare) * loudness_rate);
    return part.bytes + now.log.change_bytes() <= most_bytes &&
           (part.heard.empty() || loudnesses <= io::most_pulsed_generations);
}

void Take::note_loudness(Part& part) const {
    for (std::size_t index = 0; index < part.heard.size(); ++index) {
        const Pulse& pulse = (*part.pulses)[index];
        Loudness& heard = part.heard[index];
        const std::size_t size = pulse.is_of_view() ? static_cast<std::size_t>(part.time * loudness_rate) + 1
                                                    : simulator_.generation() - part.first_generation;
        part.bytes += 2 * (size - heard.size());
        heard.resize(size, simulator_.live_input.loudness_of(pulse));
    }
}

void Take::update(double seconds) {
    if (simulator_.replay_end()) {
        end_part();
        return;
    }
    if (part_ && !can_go_on(*part_)) {
        end_part();
    }
    if (!part_) {
        if (!awaits_restart_ && !begin_part()) {
            controller_.messages.tell("no scene can hold this world; the keyframes go on with the next soup or scene");
            awaits_restart_ = true;
        }
        return;
    }
    Part& part = *part_;
    const double before = part.time;
    pass_time(part, seconds);
    note_loudness(part);
    const Settings values = sample(part);
    // What was changed before these generations were made shows with them.
    for (Track& track : std::span(part.tracks).subspan(1)) {
        part.bytes += extend(track, values, before, std::round(1000 * part.time) / 1000);
    }
    part.point = simulator_.now();
    if (since_kept_.seconds() > seconds_between_copies) {
        since_kept_.lap();
        controller_.session.autosave.keep_take(kept_as_.back(), scene_of(part));
    }
}

Scene Take::scene_of(const Part& part) {
    Scene scene = part.point.scene();
    scene.settings.view = part.first_view;
    scene.settings.view.frame = Frame{1920, 1080};
    Script& script = scene.timeline.script;
    script.time_zero = part.first_generation;
    script.pulses.clear();
    for (std::size_t index = 0; index < part.heard.size(); ++index) {
        Pulse& pulse = script.pulses.emplace_back((*part.pulses)[index]);
        pulse.loudness = std::make_shared<const Loudness>(part.heard[index]);
        pulse.was_heard = true;
    }
    script.view_tracks = part.tracks;
    // Drop tracks that never change, except the speed's, which says how fast the generations were made.
    std::erase_if(script.view_tracks,
                  [](const Track& track) { return track.keys.size() == 1 && has_own_track(*track.setting); });
    return scene;
}

void Take::end_part() {
    const std::optional<Part> part = std::exchange(part_, std::nullopt);
    if (!part || part->time == 0) {
        return;
    }
    const Scene scene = scene_of(*part);
    if (std::optional<std::string> text = whole_scene(scene, controller_.session.folder())) {
        finished_.push_back({std::move(*text), std::ceil(100 * part->time) / 100});
        controller_.session.autosave.keep_take(kept_as_.back(), scene);
    } else {
        controller_.messages.tell("this world has had more changes than a scene can hold, so its keyframes are lost",
                                  true);
    }
}

void Take::save(const std::filesystem::path& folder) {
    end_part();
    if (finished_.empty()) {
        return;
    }
    std::error_code ignored; // If this fails, the write reports it.
    std::filesystem::create_directories(folder, ignored);
    const std::filesystem::path first = free_take_path(folder);
    const std::string stem = first.stem().string();
    const std::string command = fmt::format("chromalife run {0}.toml --duration {1:.10g} -o {0}.mp4", stem, seconds());
    // From the last, so that no file names one that is missing.
    std::string next;
    for (std::size_t number = finished_.size(); number > 0; --number) {
        const Finished& part = finished_[number - 1];
        const std::filesystem::path path =
            number == 1 ? first : io::unused_path(folder / fmt::format("{}.part{}.toml", stem, number));
        const std::string cut = next.empty() ? "" : fmt::format("length = {}\nnext = \"{}\"\n", part.seconds, next);
        io::write_file(
            path, [&](const ByteSink& sink) { sink(fmt::format("# {}\n{}{}", command, cut, part.scene)); },
            io::OnInterrupt::finish);
        next = path.filename().string();
    }
    finished_.clear();
    for (const std::filesystem::path& name : std::exchange(kept_as_, {})) {
        controller_.session.autosave.remove(name);
    }
    controller_.messages.tell(fmt::format("saved {}; render it with: {}", first.string(), command));
}

} // namespace chromalife::viewer
