#include "core/settings/loudness.hpp"

#include <algorithm>
#include <cmath>

namespace chromalife {

double loudness_at(const Loudness& loudness, double time) {
    const auto value = [&](double index) {
        return index < 0 || index >= static_cast<double>(loudness.size()) ? 0
                                                                          : loudness[static_cast<std::size_t>(index)];
    };
    const double index = std::floor(time * loudness_rate);
    return value(index) + (value(index + 1) - value(index)) * (time * loudness_rate - index);
}

double BandMeter::LowPass::operator()(double sample) {
    first += share * (sample - first);
    return second += share * (first - second);
}

double BandMeter::HighPass::operator()(double sample) {
    for (auto& [last_in, last_out] : poles) {
        last_out = kept * (last_out + sample - std::exchange(last_in, sample));
        sample = last_out;
    }
    return sample;
}

BandMeter::BandMeter(int sample_rate)
    : bass_(200, sample_rate), above_bass_(400, sample_rate), below_treble_(2000, sample_rate),
      treble_(4000, sample_rate), block_samples_(sample_rate / loudness_rate) {}

bool BandMeter::add(double sample) {
    sample += 1e-9; // Or the filters would spend silence on denormal numbers.
    const std::array bands{bass_(sample), below_treble_(above_bass_(sample)), treble_(sample)};
    std::ranges::transform(energies_, bands, energies_.begin(), [](double sum, double one) { return sum + one * one; });
    if (++samples_ < block_samples_) {
        return false;
    }
    samples_ = 0;
    std::ranges::transform(
        std::exchange(energies_, {}), amplitudes_, amplitudes_.begin(),
        [&](double energy, double last) { return std::max(std::sqrt(energy / block_samples_), 0.93 * last); });
    return true;
}

PerBand<std::uint8_t> loudness_of(const PerBand<double>& amplitudes, const PerBand<double>& peaks, double hiss) {
    const double least_peak = std::max(std::ranges::max(peaks) / 10, hiss);
    PerBand<std::uint8_t> loudness{};
    std::ranges::transform(amplitudes, peaks, loudness.begin(), [=](double amplitude, double peak) {
        return static_cast<std::uint8_t>(std::lround(255 * amplitude / std::max(peak, least_peak)));
    });
    return loudness;
}

PerBand<std::uint8_t> AutomaticGain::operator()(const PerBand<double>& amplitudes) {
    constexpr double kept = 0.9986;
    // 46 dB below full scale, so that an empty room is not turned up until it pulses.
    constexpr double hiss = 160;
    std::ranges::transform(amplitudes, peaks_, peaks_.begin(),
                           [](double amplitude, double peak) { return std::max(amplitude, kept * peak); });
    return loudness_of(amplitudes, peaks_, hiss);
}

} // namespace chromalife
