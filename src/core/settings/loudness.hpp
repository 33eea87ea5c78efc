#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

/// How loud a sound is in three bands of pitch, whether it is a file's or a microphone's.
namespace chromalife {

enum class Band { bass, mid, treble };
inline constexpr std::array<std::string_view, 3> band_names{"bass", "mid", "treble"};
template <typename Value>
using PerBand = std::array<Value, band_names.size()>;

/// From 0 for silence to 255 for the loudest moment of a band.
using Loudness = std::vector<std::uint8_t>;
/// The values of a sound track's loudness in a second.
inline constexpr int loudness_rate = 100;
[[nodiscard]] double loudness_at(const Loudness& loudness, double time);

/// Follows each band's amplitude at the loudness_rate. That rises at once, and halves in about a tenth of a second.
class BandMeter {
public:
    explicit BandMeter(int sample_rate);

    /// Takes a sample, on the scale of 16 bits. True if that has made new amplitudes.
    bool add(double sample);
    [[nodiscard]] const PerBand<double>& amplitudes() const { return amplitudes_; }

private:
    /// Two one-pole filters in series, each.
    struct LowPass {
        LowPass(double hertz, int rate) : share(6.283 * hertz / (rate + 6.283 * hertz)) {}
        double operator()(double sample);

        double share;
        double first = 0;
        double second = 0;
    };
    struct HighPass {
        HighPass(double hertz, int rate) : kept(rate / (rate + 6.283 * hertz)) {}
        double operator()(double sample);

        double kept;
        std::array<std::pair<double, double>, 2> poles{};
    };

    LowPass bass_;
    HighPass above_bass_;
    LowPass below_treble_;
    HighPass treble_;
    int block_samples_;
    int samples_ = 0;
    PerBand<double> energies_{};
    PerBand<double> amplitudes_{};
};

/// A band is measured against its own peak, unless that is so low that it only leaks from another, or is below `hiss`.
[[nodiscard]] PerBand<std::uint8_t> loudness_of(const PerBand<double>& amplitudes, const PerBand<double>& peaks,
                                                double hiss);

/// For a sound whose loudest moment is yet to come: measures it against peaks that halve in five seconds.
class AutomaticGain {
public:
    /// Call it at the loudness_rate.
    [[nodiscard]] PerBand<std::uint8_t> operator()(const PerBand<double>& amplitudes);

private:
    PerBand<double> peaks_{};
};

} // namespace chromalife
