#include "formats/video/sound.hpp"

#include "core/base/text.hpp"
#include "formats/streams/output_file.hpp"
#include "formats/streams/text_file.hpp"
#include "formats/video/codecs.hpp"
#include "system/platform/child_process.hpp"

#include <fmt/format.h>

#include <fstream>
#include <system_error>

namespace chromalife::io {
namespace {

constexpr int sample_rate = 16'000;
constexpr int longest_hours = 3;

void decode(const std::filesystem::path& file, const OutputFile& samples) {
    try {
        const auto [succeeded, messages, signal] =
            platform::ChildProcess({"ffmpeg", "-nostdin", "-loglevel", "error", "-y", "-i", as_ffmpeg_file(file),
                                    "-map", "0:a:0", "-t", std::to_string(3600 * longest_hours + 1), "-ac", "1", "-ar",
                                    std::to_string(sample_rate), "-f", "s16le", as_ffmpeg_file(samples.working_path())})
                .finish();
        if (std::string_view lines = trimmed(messages); !succeeded) {
            const bool is_mute = lines.find("matches no streams") != std::string_view::npos;
            throw InputError(fmt::format("cannot read {} as sound: {}", file.string(),
                                         is_mute ? "it has no sound track" : take_line(lines)));
        }
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("cannot read {}: ffmpeg did not start ({}); install it", file.string(),
                                     error.code().message()));
    }
}

/// At the loudness_rate.
std::vector<PerBand<double>> amplitudes_of(std::istream& samples) {
    BandMeter meter(sample_rate);
    std::vector<PerBand<double>> amplitudes;
    for (std::array<std::int16_t, sample_rate / loudness_rate> block{};
         samples.read(reinterpret_cast<char*>(block.data()), sizeof block);) {
        for (const std::int16_t sample : block) {
            if (meter.add(sample)) {
                amplitudes.push_back(meter.amplitudes());
            }
        }
    }
    return amplitudes;
}

} // namespace

Loudnesses measure_sound(const std::filesystem::path& file) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        throw InputError(fmt::format("cannot read {}: {}", file.string(),
                                     std::filesystem::exists(file, ignored)
                                         ? "a sound track is read twice, so it must be a file"
                                         : "there is no such file"));
    }
    const OutputFile scratch(scratch_path());
    decode(file, scratch);
    std::ifstream samples(scratch.working_path(), std::ios::binary);
    const std::vector<PerBand<double>> amplitudes = amplitudes_of(samples);
    if (amplitudes.empty() || amplitudes.size() > std::size_t{3600} * longest_hours * loudness_rate) {
        throw InputError(amplitudes.empty() ? fmt::format("{} holds no sound", file.string())
                                            : fmt::format("{} lasts over {} hours, the most for a sound track",
                                                          file.string(), longest_hours));
    }
    PerBand<double> peaks{};
    for (const PerBand<double>& now : amplitudes) {
        std::ranges::transform(peaks, now, peaks.begin(),
                               [](double one, double other) { return std::max(one, other); });
    }
    Loudnesses loudnesses;
    for (const PerBand<double>& now : amplitudes) {
        constexpr double hiss = 30;
        for (std::size_t band = 0; const std::uint8_t level : loudness_of(now, peaks, hiss)) {
            loudnesses[band++].push_back(level);
        }
    }
    return loudnesses;
}

} // namespace chromalife::io
