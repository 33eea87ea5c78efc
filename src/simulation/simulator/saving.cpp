#include "simulation/simulator/saving.hpp"

#include "core/world/stencils.hpp"
#include "formats/images/png_writer.hpp"
#include "formats/patterns/pattern_writers.hpp"
#include "formats/streams/output_file.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {

std::optional<std::string> whole_scene(const Scene& scene, const std::filesystem::path& folder) {
    if (!scene.start || scene.timeline.past.bytes() > io::max_edit_bytes) {
        return std::nullopt;
    }
    const auto& [first, past, upcoming, script] = scene.timeline;
    std::vector<Keyframe> keyframes = past.keyframes();
    keyframes.insert(keyframes.end(), upcoming.begin(), upcoming.end());
    std::string text = io::write_scene({first, scene.settings.view}, *scene.start, keyframes, folder, script);
    return io::is_within_limits(text) ? std::optional(std::move(text)) : std::nullopt;
}

namespace {

/// The whole scene, for a picture or a checkpoint, where it may name no file.
std::optional<std::string> inner_scene(const Scene& scene) {
    const bool names_files = (scene.start && scene.start->names_files()) || scene.settings.world.stencils.has_videos();
    return names_files ? std::nullopt : whole_scene(scene, {});
}

/// A picture or a checkpoint opens at its own generation. Where it skipped to before that says nothing more, unless its
/// clock runs from there.
Scene as_stored_at(std::int64_t generation, Scene scene) {
    if (Script& script = scene.timeline.script;
        !script.depends_on_time() && !scene.settings.world.stencils.has_videos() && script.time_zero <= generation) {
        script.time_zero = 0;
    }
    return scene;
}

/// It has no start if live input has had a part in the cells, since that would replay to others.
Scene scene_of_cells(const Simulator& simulator) {
    Scene scene = simulator.scene();
    if (simulator.influence() != Influence::none) {
        scene.start.reset();
    }
    return scene;
}

} // namespace

void save_picture(Simulator& simulator, const Shot& shot, const std::filesystem::path& path,
                  const std::function<void(Index)>& count_rows) {
    simulator.prepare_picture(shot);
    // It keeps the view that it shows, and of the script only what has made its cells.
    Scene scene = scene_of_cells(simulator);
    scene.settings.view = shot.view;
    scene.settings.view.fit = shot.view.fills_screen ? Fit::cover : shot.view.fit;
    scene.timeline.script.view_tracks.clear();
    std::erase_if(scene.timeline.script.pulses,
                  [](const Pulse& pulse) { return pulse.is_of_view() || !pulse.loudness; });
    if (scene.start && scene.start->stored_cells) { // They would show whoever gets the picture what it started from.
        scene.start.reset();
    }
    const std::optional<std::string> replaying = inner_scene(as_stored_at(simulator.generation(), scene));
    const std::map<std::string, std::string> notes =
        replaying ? io::replay_notes(*replaying, simulator.generation())
                  : io::settings_note(io::write_scene(scene.settings, {}, {}, {}));
    const bool is_smooth = shot.view.finish.filter == Filter::smooth || shot.view.finish.bloom > 0;
    io::write_file(path, [&](const ByteSink& sink) {
        io::PngWriter png(simulator.picture_frame(shot.view), notes, sink, shot.format, is_smooth);
        Index rows = 0;
        simulator.take_picture(shot, [&](std::string_view row) {
            png.write_row(row);
            if (count_rows) {
                count_rows(++rows);
            }
        });
        png.finish();
    });
}

io::TrailGaps write_checkpoint(const Simulator& simulator, const ByteSink& file) {
    const ByteSink sink = [&, progress = simulator.engine_options().progress](std::string_view bytes) {
        file(bytes);
        if (progress) {
            progress(std::nullopt);
        }
    };
    const Proof proof = simulator.without_guesses(Proof::Failure::leave_out);
    const Scene scene = as_stored_at(simulator.generation(), scene_of_cells(simulator));
    if (const std::optional<std::string> replaying = inner_scene(scene)) {
        return io::write_checkpoint(simulator.engine(), *replaying, true, sink, simulator.inherited_guesses());
    }
    const std::vector<Keyframe> upcoming(scene.timeline.upcoming.begin(), scene.timeline.upcoming.end());
    Script script = scene.timeline.script;
    std::erase_if(script.world_glides, [&](const Track& glide) {
        return glide.keys.back().at <= static_cast<double>(simulator.generation());
    });
    const std::string text = io::write_scene(scene.settings, {}, upcoming, {}, script);
    if (!io::is_within_limits(text)) {
        throw Error(fmt::format("the {} keyframes to come are too many for a checkpoint", upcoming.size()));
    }
    return io::write_checkpoint(simulator.engine(), text, false, sink, simulator.inherited_guesses());
}

void save_journal(const HistoryPoint& point, const std::filesystem::path& path) {
    const std::optional<std::string> text = inner_scene(as_stored_at(point.generation, point.scene()));
    if (!text) {
        throw Error(fmt::format("cannot write {}: its world has had more changes than a file holds", path.string()));
    }
    io::write_file(
        path, [&](const ByteSink& sink) { io::write_journal(point.generation, *text, sink); }, io::OnInterrupt::finish);
}

void save_rows(std::span<const std::string> rows, const std::filesystem::path& path) {
    io::write_file(path, [&](const ByteSink& sink) {
        io::PngWriter png({std::ssize(rows.front()) / Index{sizeof(Rgb)}, std::ssize(rows)}, {}, sink);
        std::ranges::for_each(rows, [&](const std::string& row) { png.write_row(row); });
        png.finish();
    });
}

io::TrailGaps save_checkpoint(const Simulator& simulator, const std::filesystem::path& path) {
    const bool replaces_whole =
        simulator.has_resumed_whole() &&
        std::ranges::any_of(simulator.sources(), [&](const SourceFile& one) { return one.is_at(path); });
    io::TrailGaps gaps;
    const auto write = [&](const ByteSink& sink) {
        gaps = write_checkpoint(simulator, sink);
        if (gaps.any() && replaces_whole) {
            throw WouldLoseTrails(
                fmt::format("{} has exact trails, and not all of those of generation {} are known; choose another name",
                            path.string(), simulator.generation()));
        }
    };
    io::write_file(path, write, io::OnInterrupt::finish);
    return gaps;
}

std::string what_checkpoint_lacks(const World& world) {
    std::string flags;
    for (std::size_t kind = 0; kind < stencil_kinds.size(); ++kind) {
        if (const auto& video = world.stencils.videos.at(kind)) {
            flags += fmt::format(" --{} {}{}", stencil_names.at(kind), video->file.string(),
                                 video->is_inverted ? " --invert" : "");
        }
    }
    return flags.empty() ? "" : "a checkpoint holds only the first frame of a video; to go on with it, add" + flags;
}

Scene as_preset(const Simulator& simulator) {
    const HistoryPoint now = simulator.now();
    if (now.log.edits() == 0 || !simulator.scene().start) {
        const io::Start start = simulator.origin().request.start;
        return {simulator.settings(), start, {.first = simulator.world()}};
    }
    const HistoryPoint drawing = now.at_last_edit().with_changes_of(now, simulator.world());
    Scene scene = drawing.scene();
    scene.settings = simulator.settings();
    Script& script = scene.timeline.script;
    script.view_tracks.clear();
    script.time_zero =
        script.pulses.empty() && !simulator.world().stencils.has_videos() ? drawing.generation : script.time_zero;
    return scene;
}

std::string portable_scene(const Simulator& simulator, const Scene& scene) {
    if (scene.settings.world.stencils.has_videos()) {
        throw InputError("this world follows a video, which the file cannot hold; give a picture in its place");
    }
    std::optional<std::string> text = simulator.scene().start ? inner_scene(scene) : std::nullopt;
    if (!text && simulator.has_few_cells()) {
        if (Simulator twin = simulator.twin(); twin.store_cells_as_start(false)) {
            twin.view() = scene.settings.view;
            text = inner_scene(twin.scene());
        }
    }
    if (!text) {
        throw InputError("this world starts from too many cells for a scene to hold them all");
    }
    return *text;
}

bool save_scene(const Scene& scene, const std::filesystem::path& path) {
    const std::optional<std::string> whole = whole_scene(scene, path.parent_path());
    io::write_file(path,
                   [&](const ByteSink& sink) { sink(whole ? *whole : io::write_scene(scene.settings, {}, {}, {})); });
    return whole.has_value();
}

bool is_pattern_extension(std::string_view extension) {
    return extension == ".rle" || extension == ".rle3" || extension == ".cells" || extension == ".mc";
}

void check_pattern_format(const World& world, const std::filesystem::path& path) {
    const std::string extension = io::extension_of(path);
    const bool volume = world.dimensions() == 3;
    if (!is_pattern_extension(extension) || (extension == ".rle3") != volume) {
        throw InputError(
            fmt::format("{}: {}", path.string(),
                        volume ? "a 3D world is written as .rle3" : "a 2D world is written as .rle, .mc or .cells"));
    }
}

void check_cells_can_be_saved(const World& world, int channel, const std::filesystem::path& path) {
    check_pattern_format(world, path);
    if (const Rule& rule = world.rules[channel]; io::extension_of(path) == ".cells" && rule.states > 2) {
        throw InputError(fmt::format("{}: .cells cannot hold the {} of {}; write .rle", path.string(),
                                     rule.has_levels() ? "levels" : (rule.has_own_states() ? "states" : "dying states"),
                                     to_string(rule)));
    }
}

void save_cells(Engine& engine, int channel, const std::filesystem::path& path) {
    check_cells_can_be_saved(engine.world(), channel, path);
    const std::string extension = io::extension_of(path);
    io::write_file(path, [&](const ByteSink& sink) {
        if (extension == ".mc") {
            io::write_macrocell(engine, channel, sink);
        } else {
            (extension == ".cells" ? io::write_plaintext : io::write_rle)(engine, channel, sink);
        }
    });
}

} // namespace chromalife
