#pragma once

#include <chromalife/error.hpp>

#include <jack/jack.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <memory>
#include <numbers>

namespace chromalife::targets {

/// A client of JACK, named Tone, that plays 80 Hz while it is on.
class JackTone {
public:
    /// The amplitudes of that tone, and of a second one of 10 kHz.
    explicit JackTone(double bass = 0.2, double treble = 0)
        : bass_(bass), treble_(treble),
          client_(jack_client_open("Tone", JackNoStartServer, nullptr), jack_client_close) {
        if (!client_) {
            throw Error("this needs a JACK server, such as: jackd --no-realtime -d dummy -p 256");
        }
        port_ = jack_port_register(client_.get(), "out", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0);
        const auto play = [](jack_nframes_t frames, void* self) {
            JackTone& tone = *static_cast<JackTone*>(self);
            std::generate_n(static_cast<float*>(jack_port_get_buffer(tone.port_, frames)), frames,
                            [&] { return tone.next_sample(); });
            return 0;
        };
        jack_set_process_callback(client_.get(), play, this);
        jack_activate(client_.get());
    }

    std::atomic<bool> is_on = false;

private:
    float next_sample() {
        angle_ += 2 * std::numbers::pi * 80 / 48'000;
        return static_cast<float>(is_on ? bass_ * std::sin(angle_) + treble_ * std::sin(125 * angle_) : 0);
    }

    double bass_;
    double treble_;
    double angle_ = 0;
    jack_port_t* port_ = nullptr;
    /// Last, so that its thread ends first.
    std::unique_ptr<jack_client_t, decltype(&jack_client_close)> client_;
};

} // namespace chromalife::targets
