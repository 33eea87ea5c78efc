#include "cli/outputs.hpp"

#include "cli/console.hpp"
#include "cli/output_names.hpp"
#include "cli/picture_outputs.hpp"
#include "cli/piece_output.hpp"
#include "formats/checkpoint.hpp"
#include "formats/npy.hpp"
#include "formats/patterns/pattern_writers.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/simulator/channels.hpp"
#include "simulation/simulator/saving.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

namespace chromalife::cli {
namespace {

[[noreturn]] void refuse(const OutputName& name, std::string_view problem) {
    throw InputError(fmt::format("{}: {}", name.text(), problem));
}

/// The world at one moment: at the end, or with {generation} in the name, at each frame.
class Snapshot : public Output {
public:
    using Write = std::function<void(Simulator&, const OutputName&)>;

    Snapshot(OutputName name, Write write) : name_(std::move(name)), write_(std::move(write)) {}

    [[nodiscard]] bool takes_frames() const override { return name_.names_generation(); }
    void take_frame(Simulator& simulator) override { write(simulator, name_); }
    void finish(Simulator& simulator, bool interrupted) override {
        if (!takes_frames()) {
            write(simulator, interrupted ? name_.partial() : name_);
        }
    }

protected:
    [[nodiscard]] const OutputName& name() const { return name_; }
    void write(Simulator& simulator, const OutputName& as) const { write_(simulator, as); }

private:
    OutputName name_;
    Write write_;
};

std::filesystem::path path_now(const OutputName& name, const Simulator& simulator, int channel = 0) {
    return name.path(channel, simulator.generation());
}

/// Nothing unless `path` is a checkpoint that can be read.
std::optional<std::int64_t> stored_generation(const std::filesystem::path& path) try {
    if (std::error_code ignored; !is_regular_file(path, ignored)) {
        return std::nullopt;
    }
    io::Input input(path);
    return io::read_checkpoint_header(input).generation;
} catch (const Error&) {
    return std::nullopt;
}

/// The command that began a long run, given again in place of the one that resumes it, must not cost that run.
/// Returns the second name that the checkpoint of `generation` at `path` now has, or nothing if none could be made.
std::optional<std::filesystem::path> keep_aside(const std::filesystem::path& path, std::int64_t generation) {
    std::error_code error;
    const std::filesystem::path file = canonical(path, error);
    const std::filesystem::path kept =
        io::unused_path(std::filesystem::path(file).replace_extension(fmt::format("replaced-{}.clife", generation)));
    create_hard_link(file, kept, error);
    if (error) { // A link leaves the file in place until it is replaced, but not every disk has links.
        rename(file, kept, error);
    }
    return error ? std::nullopt : std::optional(kept);
}

/// A checkpoint is complete whenever it is taken, so it keeps its name.
class Checkpoint final : public Snapshot {
public:
    explicit Checkpoint(const OutputName& name) : Snapshot(name, save) {}

    [[nodiscard]] bool is_checkpoint() const override { return true; }
    void prepare(Simulator& simulator) override {
        if (const std::string notice = what_checkpoint_lacks(simulator.world()); !notice.empty()) {
            print_notice(notice);
        }
    }
    void autosave(Simulator& simulator) override { write(simulator, name()); }
    void finish(Simulator& simulator, bool interrupted) override {
        if (interrupted || !takes_frames()) {
            write(simulator, name());
        }
    }

private:
    static void save(Simulator& simulator, const OutputName& name) {
        std::filesystem::path path = path_now(name, simulator);
        std::string notice; // It waits for the write, since whoever reads standard error may have stalled.
        if (const auto stored = stored_generation(path); stored && *stored > simulator.generation()) {
            notice = fmt::format("{} was at generation {}, further than this run, and is kept", path.string(), *stored);
            if (const auto kept = keep_aside(path, *stored)) {
                notice += " as " + kept->string();
            } else {
                path = path_now(name.partial(), simulator);
                notice += "; wrote " + path.string();
            }
        }
        io::TrailGaps gaps;
        try {
            gaps = save_checkpoint(simulator, path);
        } catch (const WouldLoseTrails&) {
            const std::filesystem::path kept = std::exchange(path, path_now(name.partial(), simulator));
            gaps = save_checkpoint(simulator, path);
            print_notice(fmt::format("kept {}, whose trails are exact, and wrote {}", kept.string(), path.string()));
        }
        if (!notice.empty()) {
            print_notice(notice);
        }
        if (gaps.has_unknown) {
            print_notice(fmt::format("{} leaves out the trails that cannot be proved exact; most grow back as it runs",
                                     path.string()));
        }
    }
};

class Cells final : public Snapshot {
public:
    explicit Cells(const OutputName& name)
        : Snapshot(name, [this](Simulator& simulator, const OutputName& as) { write_channels(simulator, as); }) {}

    [[nodiscard]] bool frames_show_trails() const override { return false; }
    void prepare(Simulator& simulator) override {
        const World& world = simulator.world();
        if (!name().names_channel()) {
            const std::optional<int> only = only_distinct_channel(simulator);
            if (!only) {
                refuse(name(), fmt::format("this format holds one channel, and the three may differ; write -o '{}'",
                                           name().before_extension("-{channel}").text()));
            }
            channels_ = {*only};
        }
        std::set<std::string> caveats;
        for (const int channel : channels_) {
            check_cells_can_be_saved(world, channel, name().text());
            caveats.insert(io::golly_caveat(world, channel));
        }
        caveats.erase("");
        for (const std::string& caveat : caveats) {
            print_notice(fmt::format("{}: {}", name().text(), caveat));
        }
    }

private:
    void write_channels(Simulator& simulator, const OutputName& as) const {
        for (const int channel : channels_) {
            save_cells(simulator.engine(), channel, path_now(as, simulator, channel));
        }
    }

    std::vector<int> channels_{0, 1, 2};
};

class Populations final : public Output {
public:
    explicit Populations(OutputName name) : name_(std::move(name)) {}

    void prepare(Simulator& /*simulator*/) override {
        file_.emplace(name_.path()).write("generation,red,green,blue\n");
    }
    [[nodiscard]] bool takes_frames() const override { return true; }
    [[nodiscard]] bool frames_show_trails() const override { return false; }
    void take_frame(Simulator& simulator) override {
        const Population population = simulator.engine().population();
        file_->write(fmt::format("{},{}\n", simulator.generation(), fmt::join(population, ",")));
    }
    void finish(Simulator& /*simulator*/, bool interrupted) override {
        file_->commit_as((interrupted ? name_.partial() : name_).path());
    }

private:
    OutputName name_;
    std::optional<io::OutputFile> file_;
};

std::unique_ptr<Output> make_array(const OutputName& name, void (*format)(Engine&, const ByteSink&)) {
    return std::make_unique<Snapshot>(name, [format](Simulator& simulator, const OutputName& as) {
        const Proof proof = simulator.without_guesses();
        io::write_file(path_now(as, simulator), [&](const ByteSink& sink) { format(simulator.engine(), sink); });
    });
}

std::unique_ptr<Output> make_output(const OutputName& name, const ResolvedScene& scene,
                                    const PictureOptions& pictures) {
    const std::string extension = name.extension();
    if (extension == ".png") {
        const auto& [world, view] = scene.settings;
        check_picture_size(view, world, whole(world.is_unbounded() ? Size{1, 1} : world.size));
        return make_png_output(name, pictures);
    }
    if (extension == ".clife") {
        return std::make_unique<Checkpoint>(name);
    }
    if (is_pattern_extension(extension)) {
        check_pattern_format(scene.settings.world, name.text());
        return std::make_unique<Cells>(name);
    }
    if (extension != ".toml" && extension != ".csv" && extension != ".html" && !io::is_video_extension(extension)) {
        refuse(name, extension == ".npy"
                         ? "use --save-cells or --save-trails for an array"
                         : "the extension picks the format: .png, .rle, .rle3, .mc, .cells, .mp4, .webm, "
                           ".mov, .mkv, .gif, .csv, .toml, .html or .clife");
    }
    if (name.names_generation()) {
        refuse(name, "this format makes one file for the whole run, so its name takes no {generation}");
    }
    if (extension == ".toml") {
        return std::make_unique<Snapshot>(name, [](Simulator& simulator, const OutputName& as) {
            if (!save_scene(simulator.scene(), as.path())) {
                print_notice(fmt::format("{} holds only the settings, since no scene leads to these cells; a .clife "
                                         "checkpoint holds both",
                                         as.text()));
            }
        });
    }
    if (extension == ".html") {
        return make_piece_output(name);
    }
    if (extension == ".csv") {
        return std::make_unique<Populations>(name);
    }
    return make_video_output(name, pictures);
}

/// Checks that a name can be written, and overwrites no input. Unless it `is_array`, its extension picks the format.
OutputName checked_name(const std::string& text, bool is_array, const ResolvedScene& scene, const Frames& frames) {
    OutputName name(text);
    if (text == "-") {
        refuse(name, "standard output takes only pictures; name a file, or a FIFO to stream into another program");
    }
    const std::string format = is_array ? ".npy" : name.extension();
    if (name.names_channel() && !is_pattern_extension(format)) {
        refuse(name, "this format holds all three channels, so its name takes no {channel}");
    }
    if (const auto lost = source_lost_to(name, format, frames, scene.sources)) {
        refuse(name, fmt::format("the world starts from {}, which would be lost; choose another name", lost->string()));
    }
    while (source_lost_to(name.partial(), format, frames, scene.sources)) {
        name.mark_partial_again();
    }
    return name;
}

bool ever_has_trails(const Scene& scene) {
    return scene.settings.world.has_trails() || std::ranges::any_of(scene.timeline.upcoming, [](const Keyframe& one) {
               return states(one.values, find_setting("trail"));
           });
}

} // namespace

std::vector<std::unique_ptr<Output>> make_outputs(const Arguments& arguments, const ResolvedScene& scene,
                                                  const film::Schedule& schedule) {
    const PictureOptions pictures(arguments, schedule);
    const Frames frames = pictures.counts_frames()
                              ? Frames{0, std::max(schedule.last(), schedule.frames()), 1}
                              : Frames{schedule.first(), schedule.last(), schedule.options().every};
    std::vector<std::unique_ptr<Output>> outputs;
    std::set<std::filesystem::path> taken;
    bool has_checkpoint = false;
    const auto add = [&](const OutputName& name, std::unique_ptr<Output> output) {
        for (int channel = 0; channel < (name.names_channel() ? channel_count : 1); ++channel) {
            io::check_writable(name.path(channel));
            std::error_code ignored;
            if (!taken.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(name.path(channel)), ignored))
                     .second) {
                refuse(name, "two outputs have this name");
            }
        }
        has_checkpoint = has_checkpoint || name.extension() == ".clife";
        outputs.insert(name.extension() == ".clife" ? outputs.begin() : outputs.end(), std::move(output));
    };

    bool has_video = false;
    for (const std::string& text : arguments.all("--output")) {
        if (text != "-") {
            const OutputName name = checked_name(text, false, scene, frames);
            add(name, make_output(name, scene, pictures));
            has_video = has_video || io::is_video_extension(name.extension());
        } else if (taken.insert(text).second) {
            outputs.push_back(make_standard_output(pictures));
        } else {
            refuse(OutputName(text), "two outputs have this name");
        }
    }
    if (pictures.codec && !has_video) {
        throw InputError("--codec needs a video to write; add -o NAME.mov");
    }
    for (const std::string& text : arguments.all("--save-cells")) {
        const OutputName name = checked_name(text, true, scene, frames);
        add(name, make_array(name, io::write_cells_npy));
    }
    for (const std::string& text : arguments.all("--save-trails")) {
        if (!ever_has_trails(scene)) {
            throw InputError("--save-trails: no trails are stored with --trail off");
        }
        const OutputName name = checked_name(text, true, scene, frames);
        add(name, make_array(name, io::write_trails_npy));
    }
    if (arguments.has("--autosave") && !has_checkpoint) {
        throw InputError("--autosave needs a checkpoint to write; add -o NAME.clife");
    }
    return outputs;
}

} // namespace chromalife::cli
