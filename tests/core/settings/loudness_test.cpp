#include "core/settings/loudness.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <numbers>

using namespace chromalife;

namespace {

class Microphone {
public:
    /// The loudness at its end.
    PerBand<std::uint8_t> play(double hertz, double amplitude, double seconds) {
        PerBand<std::uint8_t> loudness{};
        for (int sample = 0; sample < seconds * rate; ++sample) {
            if (meter_.add(amplitude * std::sin(2 * std::numbers::pi * hertz * sample / rate))) {
                loudness = gain_(meter_.amplitudes());
            }
        }
        return loudness;
    }

private:
    static constexpr int rate = 48'000;
    BandMeter meter_{rate};
    AutomaticGain gain_;
};

} // namespace

TEST_CASE_METHOD(Microphone, "a live tone fills its own band within two hundredths of a second, however loud it is") {
    const double amplitude = GENERATE(600, 30'000);
    const auto [hertz, band] = GENERATE(std::pair{60, 0}, std::pair{9000, 2});
    const PerBand<std::uint8_t> loudness = play(hertz, amplitude, 0.02);
    CHECK(loudness[band] > 230);
    CHECK(loudness[2 - band] < 30);
}

TEST_CASE_METHOD(Microphone, "the gain comes back up after a loud passage, but not for the hiss of an empty room") {
    play(100, 30'000, 1);
    CHECK(play(100, 3000, 1)[0] < 40);
    CHECK(play(100, 3000, 20)[0] > 240);
    CHECK(play(100, 20, 60)[0] < 25);
}
