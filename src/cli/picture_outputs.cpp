#include "cli/picture_outputs.hpp"

#include "cli/console.hpp"
#include "formats/video/frame_spool.hpp"
#include "formats/video/video.hpp"
#include "simulation/simulator/frame_pipeline.hpp"
#include "simulation/simulator/saving.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::cli {
namespace {

class PictureOutput : public Output {
public:
    explicit PictureOutput(PictureOptions options) : options_(std::move(options)) {}

    void prepare(Simulator& simulator) override { simulator.prepare_picture(in_format({simulator.view()})); }
    [[nodiscard]] bool takes_frames() const override { return true; }
    [[nodiscard]] bool takes_pictures() const final { return takes_frames(); }

protected:
    [[nodiscard]] const PictureOptions& options() const { return options_; }
    [[nodiscard]] Shot in_format(Shot shot) const {
        shot.format = options_.format;
        shot.view.frame = framing_.frame ? framing_.frame : shot.view.frame;
        shot.view.zoom = shot.view.zoom ? shot.view.zoom : framing_.zoom;
        shot.view.center = shot.view.center ? shot.view.center : framing_.center;
        return shot;
    }

    /// The frame, zoom and center that the format calls for, where the user has left them open.
    View framing_;

private:
    PictureOptions options_;
};

class Png final : public PictureOutput {
public:
    Png(OutputName name, const PictureOptions& options) : PictureOutput(options), name_(std::move(name)) {}

    [[nodiscard]] bool takes_frames() const override { return name_.names_generation(); }
    void take_picture(const film::FilmFrame& take) override {
        const std::int64_t frame = options().reverses ? options().schedule.frames() - 1 - take.number : take.number;
        save_picture(take.simulator, in_format(take.shot),
                     name_.path(0, options().counts_frames() ? frame : take.simulator.generation()));
    }
    void finish(Simulator& simulator, bool interrupted) override {
        if (!takes_frames()) {
            const Shot shot = in_format({simulator.view()});
            ProgressBar progress("writing", simulator.picture_frame(shot.view).height, options().prints_progress);
            save_picture(simulator, shot, (interrupted ? name_.partial() : name_).path(),
                         [&](Index rows) { progress.update(rows); });
        }
    }

private:
    OutputName name_;
};

/// Frames that go to one place, in their order or in reverse.
class FrameStream : public PictureOutput {
public:
    /// Any frames that it has to keep lie beside that file.
    FrameStream(const PictureOptions& options, std::filesystem::path beside)
        : PictureOutput(options), beside_(std::move(beside)) {}

    void prepare(Simulator& simulator) override {
        PictureOutput::prepare(simulator);
        if (options().reverses) {
            spool_.emplace(beside_);
        }
    }
    void take_picture(const film::FilmFrame& take) final {
        const Frame frame = take.simulator.picture_frame(in_format(take.shot).view);
        pipeline_.take(take.simulator, in_format(take.shot),
                       [this, head = header(frame)](const PendingPicture& picture) {
                           std::string bytes = head;
                           picture([&](std::string_view row) {
                               bytes += row;
                               if (constexpr std::size_t enough = 1 << 20; !spool_ && bytes.size() > enough) {
                                   write(std::exchange(bytes, {}));
                               }
                           });
                           spool_ ? spool_->push(bytes) : write(bytes);
                       });
    }
    void finish(Simulator& /*simulator*/, bool /*interrupted*/) override {
        pipeline_.flush();
        if (spool_) {
            spool_->pop_all([this](std::string_view frame) { write(frame); });
        }
    }

private:
    /// What comes before the pixels of a frame.
    [[nodiscard]] virtual std::string header(Frame frame) const = 0;
    virtual void write(std::string_view bytes) = 0;

    std::filesystem::path beside_;
    std::optional<io::FrameSpool> spool_;
    FramePipeline pipeline_;
};

bool is_ever_unbounded(const Simulator& simulator) {
    Settings settings = simulator.settings();
    return settings.world.is_unbounded() ||
           std::ranges::any_of(simulator.scene().timeline.upcoming, [&](const Keyframe& keyframe) {
               settings = after(settings, keyframe);
               return settings.world.is_unbounded();
           });
}

/// A video cannot change its size as a pattern on the plane does, and may store one color for four pixels.
View framing_for_video(const Simulator& simulator, bool shares_colors) {
    const View& view = simulator.settings().view;
    if (view.frame || view.zoom_frame || simulator.frames_by_itself(view)) {
        return {};
    }
    if (simulator.world().is_unbounded()) {
        const Frame frame = as_in_window(view, simulator.subject()).frame.value();
        return {.frame = frame,
                .center = view.zoom ? with_framing_stated(view, simulator.subject(), frame).center : std::nullopt};
    }
    const Frame plain = simulator.picture_frame(view);
    if (is_ever_unbounded(simulator)) {
        return {.frame = plain};
    }
    const bool has_room = 2 * plain.width <= 3840 && 2 * plain.height <= 2160;
    return shares_colors && has_room && !view.zoom ? View{.zoom = 2} : View{};
}

class Video final : public FrameStream {
public:
    Video(const OutputName& name, const PictureOptions& options)
        : FrameStream(options, name.path()), name_(name),
          format_{.fps = options.schedule.options().fps, .pixels = options.format, .codec = options.codec},
          codec_(io::codec_for(name.path(), format_)) {
        if (!options.sound.empty()) {
            format_.sound = {options.sound, std::max(0.0, options.schedule.instant(0).time),
                             static_cast<double>(options.schedule.frames()) / format_.fps};
        }
    }

    void prepare(Simulator& simulator) override {
        const bool shares_colors =
            codec_ && io::subsamples_color(*codec_) && is_flat(simulator.view(), simulator.world().dimensions());
        framing_ = framing_for_video(simulator, shares_colors);
        const View view = in_format({simulator.view()}).view;
        FrameStream::prepare(simulator);
        format_.frame = simulator.picture_frame(view);
        format_.background = view.palette.background;
        writer_.emplace(name_.path(), format_);
        if (!codec_ && format_.sound) {
            print_notice(fmt::format("{}: a GIF holds no sound", name_.text()));
        }
        if (shares_colors && !simulator.frames_by_itself(view) &&
            place(view, simulator.subject(), format_.frame).zoom < 2) {
            print_notice(
                fmt::format("{}: 4:2:0 video dulls the colors of cells that are one pixel wide; give --zoom 2, or "
                            "for an editor --codec h264-444 or prores",
                            name_.text()));
        }
    }
    void finish(Simulator& simulator, bool interrupted) override {
        FrameStream::finish(simulator, interrupted);
        writer_->finish_as((interrupted ? name_.partial() : name_).path());
    }

private:
    [[nodiscard]] std::string header(Frame frame) const override {
        if (frame != format_.frame) {
            throw InputError(
                fmt::format("{}: a keyframe has changed the size of the picture, which a video cannot; add a --frame",
                            name_.text()));
        }
        return "";
    }
    void write(std::string_view bytes) override { writer_->write_row(bytes); }

    OutputName name_;
    io::VideoFormat format_;
    std::optional<io::Codec> codec_;
    std::optional<io::VideoWriter> writer_;
};

class StandardOutput final : public FrameStream {
public:
    explicit StandardOutput(const PictureOptions& options) : FrameStream(options, {}) {
        if (platform::is_terminal(stdout)) {
            throw InputError("-o -: standard output is a terminal; pipe the frames into a program, or redirect them");
        }
        platform::make_standard_output_binary();
    }

private:
    [[nodiscard]] std::string header(Frame frame) const override {
        const int highest = (1 << options().format.bits) - 1;
        return options().format.has_alpha
                   ? fmt::format("P7\nWIDTH {}\nHEIGHT {}\nDEPTH 4\nMAXVAL {}\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
                                 frame.width, frame.height, highest)
                   : fmt::format("P6\n{} {}\n{}\n", frame.width, frame.height, highest);
    }
    void write(std::string_view bytes) override { print_result(bytes); }
};

} // namespace

PictureOptions::PictureOptions(const Arguments& arguments, const film::Schedule& the_schedule)
    : schedule(the_schedule), format{.has_alpha = arguments.has("--alpha")}, reverses(arguments.has("--reverse")),
      prints_progress(arguments.has("--progress")), sound(arguments.text("--audio")) {
    const auto choice = [&](std::string_view flag, std::span<const std::string_view> names) {
        return reading_at(flag, [&] { return parse_choice(arguments.text(flag), names); });
    };
    if (arguments.has("--bits")) {
        format.bits = 8 << choice("--bits", std::array<std::string_view, 2>{"8", "16"});
    }
    if (arguments.has("--codec")) {
        codec = static_cast<io::Codec>(choice("--codec", io::codec_names));
    }
}

std::unique_ptr<Output> make_png_output(const OutputName& name, const PictureOptions& options) {
    return std::make_unique<Png>(name, options);
}

std::unique_ptr<Output> make_video_output(const OutputName& name, const PictureOptions& options) {
    return std::make_unique<Video>(name, options);
}

std::unique_ptr<Output> make_standard_output(const PictureOptions& options) {
    return std::make_unique<StandardOutput>(options);
}

} // namespace chromalife::cli
