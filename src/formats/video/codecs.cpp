#include "formats/video/codecs.hpp"

#include "core/base/text.hpp"
#include "formats/streams/output_file.hpp"
#include "system/platform/child_process.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <system_error>

namespace chromalife::io {
namespace {

struct CodecTraits {
    std::string_view encoder;
    /// The extensions of the files that hold it, and of those that keep its alpha.
    std::string_view containers;
    std::string_view containers_with_alpha;
    /// The pixels that it is given, without alpha and with it.
    std::array<std::string_view, 2> pixels;
    /// Each side is a multiple of this.
    Index block;
    std::string_view options;
};

constexpr auto codec_traits = std::to_array<CodecTraits>({
    {"libx264", ".mp4 .mov .mkv", "", {"yuv420p", ""}, 2, "-crf 16 -preset veryfast"},
    {"libx264", ".mp4 .mov .mkv", "", {"yuv444p", ""}, 1, "-crf 16 -preset veryfast"},
    {"libvpx-vp9", ".webm .mkv .mp4", ".webm .mkv", {"yuv420p", "yuva420p"}, 2, "-crf 22 -b:v 0 -row-mt 1 -cpu-used 5"},
    {"prores_ks",
     ".mov .mkv",
     ".mov .mkv",
     {"yuv444p10le", "yuva444p10le"},
     1,
     "-profile:v 4444 -vendor apl0 -qscale:v 6"},
    {"hap", ".mov", ".mov", {"rgba", "rgba"}, 4, ""},
    {"ffv1", ".mkv .mov", ".mkv .mov", {"bgr0", "bgra"}, 1, ""},
});

const CodecTraits& traits_of(Codec codec) {
    return codec_traits.at(static_cast<std::size_t>(codec));
}

std::string_view name_of(Codec codec) {
    return codec_names.at(static_cast<std::size_t>(codec));
}

Codec usual_codec(std::string_view extension, bool has_alpha) {
    if (extension == ".webm" || extension == ".mkv") {
        return extension == ".webm" ? Codec::vp9 : Codec::ffv1;
    }
    return has_alpha && extension == ".mov" ? Codec::prores : Codec::h264;
}

/// Editors' codecs go with sound that is not compressed.
std::string_view sound_encoder(std::string_view extension, Codec codec) {
    if (extension == ".webm") {
        return "libopus";
    }
    return codec == Codec::prores || codec == Codec::hap || codec == Codec::ffv1 ? "pcm_s16le" : "aac";
}

void append_words(FfmpegArguments& arguments, std::string_view words) {
    for (const std::string_view word : words.empty() ? std::vector<std::string_view>{} : split(words, ' ')) {
        arguments.emplace_back(word);
    }
}

} // namespace

bool is_video_extension(std::string_view extension) {
    return extension == ".mp4" || extension == ".webm" || extension == ".mov" || extension == ".mkv" ||
           extension == ".gif";
}

std::optional<Codec> codec_for(const std::filesystem::path& path, const VideoFormat& format) {
    const std::string extension = extension_of(path);
    const bool has_alpha = format.pixels.has_alpha;
    const Codec codec = format.codec.value_or(usual_codec(extension, has_alpha));
    const auto holds = [&](std::string_view containers) {
        return std::ranges::count(split(containers, ' '), extension) > 0;
    };
    if (format.codec && !holds(traits_of(codec).containers)) {
        throw InputError(fmt::format("{}: a {} file cannot hold {}; write {}", path.string(), extension, name_of(codec),
                                     alternatives(split(traits_of(codec).containers, ' '))));
    }
    if (has_alpha && !holds(traits_of(codec).containers_with_alpha)) {
        throw InputError(fmt::format(
            "{}: {} keeps no alpha; write .mov in prores or hap, .webm in vp9, or .mkv in ffv1", path.string(),
            extension == ".gif" ? "a GIF" : fmt::format("{} in {}", name_of(codec), extension)));
    }
    return extension == ".gif" ? std::nullopt : std::optional(codec);
}

void check_encoders(const std::filesystem::path& path, Codec codec, const VideoFormat& format) {
    std::string listing;
    try {
        listing = platform::ChildProcess({"ffmpeg", "-nostdin", "-hide_banner", "-encoders"}).finish().messages;
    } catch (const std::system_error&) {
        return; // Starting the video will say so.
    }
    const auto require = [&](std::string_view encoder, std::string_view purpose, std::string_view advice) {
        if (listing.find("Encoders:") != std::string::npos &&
            listing.find(fmt::format(" {} ", encoder)) == std::string::npos) {
            throw InputError(fmt::format("{}: this ffmpeg lacks the encoder {}, which {} needs; {}", path.string(),
                                         encoder, purpose, advice));
        }
    };
    require(traits_of(codec).encoder, name_of(codec), "choose another --codec");
    if (format.sound) {
        require(sound_encoder(extension_of(path), codec), "the sound", "write another kind of file");
    }
}

bool subsamples_color(Codec codec) {
    return traits_of(codec).pixels[0] == "yuv420p";
}

FfmpegArguments encoding(const std::filesystem::path& path, Codec codec, const VideoFormat& format, bool is_stream) {
    const CodecTraits& traits = traits_of(codec);
    const std::string extension = extension_of(path);
    const bool has_alpha = format.pixels.has_alpha;
    std::string_view pixels = traits.pixels[has_alpha ? 1 : 0];
    if (codec == Codec::ffv1 && format.pixels.bits > 8) {
        pixels = has_alpha ? "gbrap16le" : "gbrp16le";
    }
    const bool is_yuv = pixels.starts_with("yuv");
    const Frame padded{round_up(format.frame.width, traits.block), round_up(format.frame.height, traits.block)};
    std::string filters = padded == format.frame ? ""
                                                 : fmt::format("pad={}:{}:0:0:0x{}{},", padded.width, padded.height,
                                                               hexadecimal(format.background), has_alpha ? "00" : "");
    // Converted and tagged as BT.709, so that no player has to guess.
    filters += is_yuv ? "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd," : "";
    filters += fmt::format("format={},setparams=color_primaries=bt709:color_trc=iec61966-2-1", pixels);
    // ProRes states its matrix in each frame, and takes it from there.
    filters += is_yuv ? ":colorspace=bt709:range=tv" : "";

    FfmpegArguments arguments{"-vf", filters, "-c:v", std::string(traits.encoder)};
    // Since 7.1 ffmpeg takes the tags from the frames, and before that from these options.
    append_words(arguments, "-color_primaries bt709 -color_trc iec61966-2-1");
    append_words(arguments, is_yuv ? "-colorspace bt709 -color_range tv" : "");
    append_words(arguments, traits.options);
    append_words(arguments, codec == Codec::hap ? (has_alpha ? "-format hap_alpha" : "-format hap_q") : "");
    if (format.sound) {
        append_words(arguments, fmt::format("-map 0:v -map 1:a:0 -c:a {}", sound_encoder(extension, codec)));
    }
    if (extension == ".mp4" ||
        extension == ".mov") { // Putting the index first takes seeking, so a pipe gets fragments.
        append_words(arguments, is_stream ? "-movflags +frag_keyframe+empty_moov" : "-movflags +faststart");
    }
    arguments.insert(arguments.end(), {"-f", extension == ".mkv" ? "matroska" : extension.substr(1)});
    return arguments;
}

} // namespace chromalife::io
