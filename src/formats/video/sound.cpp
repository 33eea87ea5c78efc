#include "formats/video/sound.hpp"

#include "core/base/text.hpp"
#include "formats/streams/output_file.hpp"
#include "formats/streams/text_file.hpp"
#include "formats/video/codecs.hpp"
#include "system/platform/child_process.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <system_error>
#include <utility>

namespace chromalife::io {
namespace {

constexpr int sample_rate = 16'000;
constexpr int longest_hours = 3;

/// Two one-pole low-pass filters in series.
class LowPass {
public:
    explicit LowPass(double hertz) : share_(6.283 * hertz / (sample_rate + 6.283 * hertz)) {}

    double operator()(double sample) {
        first_ += share_ * (sample - first_);
        return second_ += share_ * (first_ - second_);
    }

private:
    double share_;
    double first_ = 0;
    double second_ = 0;
};

/// Two one-pole high-pass filters in series.
class HighPass {
public:
    explicit HighPass(double hertz) : kept_(sample_rate / (sample_rate + 6.283 * hertz)) {}

    double operator()(double sample) {
        for (auto& [last_in, last_out] : poles_) {
            last_out = kept_ * (last_out + sample - std::exchange(last_in, sample));
            sample = last_out;
        }
        return sample;
    }

private:
    double kept_;
    std::array<std::pair<double, double>, 2> poles_{};
};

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

/// Each band's amplitude at the loudness_rate. It rises at once, and halves in about a tenth of a second.
std::array<std::vector<double>, 3> amplitudes_of(std::istream& samples) {
    LowPass bass(200);
    HighPass above_bass(400);
    LowPass below_treble(2000);
    HighPass treble(4000);
    std::array<std::vector<double>, 3> amplitudes;
    for (std::array<std::int16_t, sample_rate / loudness_rate> block{};
         samples.read(reinterpret_cast<char*>(block.data()), sizeof block);) {
        std::array<double, 3> energies{};
        for (const std::int16_t whole : block) {
            const double sample = whole + 1e-9; // Or the filters would spend silence on denormal numbers.
            const std::array bands{bass(sample), below_treble(above_bass(sample)), treble(sample)};
            std::ranges::transform(energies, bands, energies.begin(),
                                   [](double sum, double one) { return sum + one * one; });
        }
        for (std::size_t band = 0; band < amplitudes.size(); ++band) {
            std::vector<double>& of_band = amplitudes[band];
            of_band.push_back(
                std::max(std::sqrt(energies[band] / block.size()), of_band.empty() ? 0 : 0.93 * of_band.back()));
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
    const std::array<std::vector<double>, 3> amplitudes = amplitudes_of(samples);
    if (amplitudes[0].empty() || amplitudes[0].size() > std::size_t{3600} * longest_hours * loudness_rate) {
        throw InputError(amplitudes[0].empty() ? fmt::format("{} holds no sound", file.string())
                                               : fmt::format("{} lasts over {} hours, the most for a sound track",
                                                             file.string(), longest_hours));
    }
    // A band is measured against its own peak, unless that is so low that it only leaks from another, or is hiss.
    const std::array peaks{std::ranges::max(amplitudes[0]), std::ranges::max(amplitudes[1]),
                           std::ranges::max(amplitudes[2])};
    const double least_peak = std::max(std::ranges::max(peaks) / 10, 30.0);
    Loudnesses loudnesses;
    for (std::size_t band = 0; band < loudnesses.size(); ++band) {
        for (const double amplitude : amplitudes[band]) {
            loudnesses[band].push_back(
                static_cast<std::uint8_t>(std::lround(255 * amplitude / std::max(peaks[band], least_peak))));
        }
    }
    return loudnesses;
}

} // namespace chromalife::io
