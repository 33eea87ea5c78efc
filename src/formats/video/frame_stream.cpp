#include "formats/video/frame_stream.hpp"

#include "core/base/text.hpp"
#include "formats/streams/text_file.hpp"
#include "system/platform/interrupts.hpp"

#include <fmt/format.h>

#include <cctype>
#include <system_error>

namespace chromalife::io {
namespace {

/// False at the end. A signal must not pass for that.
bool read_exactly(std::FILE* stream, std::span<std::byte> bytes) {
    while (!bytes.empty()) {
        bytes = bytes.subspan(std::fread(bytes.data(), 1, bytes.size(), stream));
        if (!bytes.empty() && (std::feof(stream) != 0 || errno != EINTR || platform::is_told_to_give_up())) {
            return false;
        }
        std::clearerr(stream);
    }
    return true;
}

/// The next word of a header, and the one blank after it. Empty at the end.
std::string read_word(std::FILE* stream) {
    constexpr std::size_t longest = 24;
    std::string word;
    bool is_comment = false;
    for (char letter = 0; word.size() < longest;) {
        if (!read_exactly(stream, std::as_writable_bytes(std::span(&letter, 1)))) {
            return "";
        }
        is_comment = letter == '#' || (is_comment && letter != '\n');
        if (!is_comment && std::isspace(static_cast<unsigned char>(letter)) == 0) {
            word += letter;
        } else if (!is_comment && !word.empty()) {
            break;
        }
    }
    return word;
}

struct FrameHeader {
    Size size;
    Index depth;
};

std::optional<FrameHeader> read_frame_header(std::FILE* stream) {
    const std::string magic = read_word(stream);
    if (!magic.empty() && magic != "P6" && magic != "P7") {
        throw InputError("this is not binary PPM; ffmpeg writes that with '-f image2pipe -c:v ppm -'");
    }
    constexpr std::array<std::string_view, 4> keys{"WIDTH", "HEIGHT", "MAXVAL", "DEPTH"};
    std::array<std::string, keys.size()> values{"", "", "", "3"};
    if (magic == "P6") {
        std::generate_n(values.begin(), 3, [&] { return read_word(stream); });
    } else {
        for (std::string key; !(key = read_word(stream)).empty() && key != "ENDHDR";) {
            const std::string value = read_word(stream);
            if (const auto* const found = std::ranges::find(keys, key); found != keys.end()) {
                values[found - keys.begin()] = value;
            }
        }
    }
    if (std::feof(stream) != 0 || magic.empty()) {
        return std::nullopt;
    }
    if (values[2] != "255" || (values[3] != "3" && values[3] != "4")) {
        throw InputError("a frame has red, green and blue of 8 bits each; ffmpeg writes that with '-pix_fmt rgb24'");
    }
    constexpr Index most_pixels = Index{1} << 28;
    return reading_at("a frame's size", [&] {
        const Index width = parse_integer(values[0], 1, most_pixels);
        return FrameHeader{{width, parse_integer(values[1], 1, most_pixels / width)}, values[3] == "3" ? 3 : 4};
    });
}

} // namespace

std::optional<Bitmap> read_frame(std::FILE* stream, bool takes_opacity) {
    const std::optional<FrameHeader> header = read_frame_header(stream);
    if (!header) {
        return std::nullopt;
    }
    Bitmap frame{header->size, std::vector<Rgb>(header->size.cells())};
    using Rgba = std::array<std::uint8_t, 4>;
    std::vector<Rgba> layered(header->depth == 4 ? frame.pixels.size() : 0);
    if (!read_exactly(stream, layered.empty() ? std::as_writable_bytes(std::span(frame.pixels))
                                              : std::as_writable_bytes(std::span(layered)))) {
        return std::nullopt;
    }
    takes_opacity = takes_opacity && std::ranges::any_of(layered, [](const Rgba& pixel) { return pixel[3] < 255; });
    std::ranges::transform(layered, frame.pixels.begin(), [=](const Rgba& pixel) {
        const auto on_black = [&](int level) {
            return static_cast<std::uint8_t>(((takes_opacity ? 255 : level) * pixel[3] + 127) / 255);
        };
        return Rgb{on_black(pixel[0]), on_black(pixel[1]), on_black(pixel[2])};
    });
    return frame;
}

std::unique_ptr<platform::ChildProcess> start_decoder(FfmpegArguments input, const std::string& filters) try {
    input.insert(input.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error"});
    // A thread for each core would hold back as many frames.
    input.insert(input.end(), {"-map", "0:v:0", "-vf", filters, "-fps_mode", "passthrough", "-threads", "1", "-c:v",
                               "pam", "-f", "image2pipe", "-flush_packets", "1", "pipe:1"});
    return std::make_unique<platform::ChildProcess>(input, platform::ChildProcess::Output::pipe);
} catch (const std::system_error& error) {
    throw InputError(fmt::format("ffmpeg did not start ({}); install it", error.code().message()));
}

std::string decoders_complaint(platform::ChildProcess& decoder) {
    const auto [succeeded, messages, signal] = decoder.finish();
    std::string_view line = trimmed(messages);
    line = take_line(line);
    if (line.starts_with('[')) { // The part of ffmpeg that speaks, and its address.
        line = trimmed(line.substr(line.find(']') + 1));
    }
    return succeeded ? "" : (line.empty() ? "ffmpeg stopped without a word" : std::string(line));
}

} // namespace chromalife::io
