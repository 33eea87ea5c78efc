#include "formats/video/video_file.hpp"

#include "core/base/text.hpp"
#include "formats/streams/input.hpp"
#include "formats/video/frame_stream.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife::io {
namespace {

/// Of ffmpeg's decoders for VP8 and VP9, only those of libvpx read the transparency, which WebM stores apart.
FfmpegArguments decoder_for(const std::filesystem::path& file) {
    Input input(file);
    const std::string_view head = input.peek(4096);
    const auto has = [&](std::string_view part) { return head.find(part) != std::string_view::npos; };
    constexpr std::string_view alpha_mode = "\x53\xc0\x81\x01";
    if (!has(alpha_mode) || (!has("V_VP9") && !has("V_VP8"))) {
        return {};
    }
    return {"-c:v", has("V_VP9") ? "libvpx-vp9" : "libvpx"};
}

/// Reads a video forward, at one rate whatever its own. Seeking could land on another frame than reading does, so
/// going back reads it again from its start.
class VideoFile final : public StencilVideo {
public:
    VideoFile(const std::filesystem::path& path, StencilKind kind, bool inverts, Size world)
        : StencilVideo(path, inverts), kind_(kind), world_(world), decoder_(start()) {
        if (!read_next()) {
            throw InputError("it has no frame");
        }
    }

    std::shared_ptr<const Bitmap> frame_at(double seconds) override {
        constexpr double last_tick = 0x1p62;
        const auto wanted = static_cast<std::int64_t>(std::clamp(std::round(seconds * ticks_a_second), 0.0, last_tick));
        return reading_at(file.string(), [&] {
            for (;;) {
                const std::int64_t tick = length_ ? wanted % *length_ : wanted;
                if (tick == 0 || length_ == std::ssize(first_frames_)) {
                    return first_frames_[tick];
                }
                if (tick == ticks_read_ - 1) {
                    return last_;
                }
                if (tick < ticks_read_) {
                    decoder_ = spare_ ? std::move(spare_) : start();
                    ticks_read_ = 0;
                }
                if (!read_next() && std::exchange(length_, length_.value_or(ticks_read_))) {
                    throw InputError("it has become shorter since it was opened");
                }
            }
        });
    }

private:
    static constexpr int ticks_a_second = 60;
    static constexpr std::size_t most_kept_bytes = 64 << 20;

    [[nodiscard]] std::unique_ptr<platform::ChildProcess> start() const {
        // A playlist under a video's name could lead to other files, or to the network.
        constexpr const char* formats = "mov,matroska,avi,gif,mpeg,mpegts,ogg,yuv4mpegpipe,asf,flv,mxf,nut";
        // The flags rule out arithmetic that differs from one processor to another.
        constexpr std::string_view exactly = "flags=area+bitexact+accurate_rnd+full_chroma_int";
        FfmpegArguments input = decoder_for(file);
        input.insert(input.end(), {"-protocol_whitelist", "file", "-format_whitelist", formats, "-flags", "+bitexact",
                                   "-i", as_ffmpeg_file(file)});
        return start_decoder(
            input, fmt::format("scale='clip(round({1}*dar),1,{0})':'clip(round({0}/dar),1,{1})':{2},format=rgb24|rgba,"
                               "setpts=PTS-STARTPTS,fps={3}:eof_action=pass",
                               world_.width, world_.height, exactly, ticks_a_second));
    }

    /// False at the end.
    bool read_next() {
        std::optional<Bitmap> frame =
            decoder_ ? read_frame(decoder_->output(), kind_ == StencilKind::mask) : std::nullopt;
        if (!frame) {
            if (const std::unique_ptr ended = std::move(decoder_); ended) {
                if (const std::string complaint = decoders_complaint(*ended); !complaint.empty()) {
                    throw InputError("ffmpeg cannot read it as a video: " + complaint);
                }
            }
            return false;
        }
        if (is_inverted && kind_ != StencilKind::mask) {
            frame->invert();
        }
        if (!last_ || *frame != *last_) {
            last_ = std::make_shared<const Bitmap>(std::move(*frame));
            read_bytes_ += std::span(last_->pixels).size_bytes();
        }
        const auto tick = ticks_read_++;
        if (tick == std::ssize(first_frames_) && (tick == 0 || read_bytes_ <= most_kept_bytes)) {
            first_frames_.push_back(last_);
        } else if (!spare_ && read_bytes_ > most_kept_bytes) {
            first_frames_.resize(1);
            spare_ = start();
        }
        return true;
    }

    StencilKind kind_;
    Size world_;
    std::unique_ptr<platform::ChildProcess> decoder_;
    /// One that waits at the start, since ffmpeg takes several frames' time to get there.
    std::unique_ptr<platform::ChildProcess> spare_;
    std::int64_t ticks_read_ = 0;
    std::shared_ptr<const Bitmap> last_;
    /// By their ticks. A short video is all here, and is decoded once. Of a longer one, only the first stays.
    std::vector<std::shared_ptr<const Bitmap>> first_frames_;
    std::size_t read_bytes_ = 0;
    /// In ticks, once the end has been met.
    std::optional<std::int64_t> length_;
};

} // namespace

std::shared_ptr<StencilVideo> open_video(const std::filesystem::path& file, StencilKind kind, bool inverts,
                                         Size world) {
    return reading_at(file.string(), [&] {
        if (std::error_code ignored; !is_regular_file(file, ignored)) {
            throw InputError(exists(file, ignored) ? "a video is read again and again, so it must be a file"
                                                   : "there is no such file");
        }
        return std::make_shared<VideoFile>(file, kind, inverts, world);
    });
}

} // namespace chromalife::io
