#include "app/remote/sound_input.hpp"

#include "core/base/stopwatch.hpp"
#include "core/base/text.hpp"
#include "system/platform/interrupts.hpp"

#include <RtAudio.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#ifdef __linux__
#include <alsa/asoundlib.h>
#endif

#include <algorithm>
#include <cmath>
#include <numeric>

namespace chromalife::remote {
namespace {

// RtAudio 5 numbers its devices from 0 and throws. RtAudio 6 gives them ids, and reports to a function.
#ifdef RTAUDIO_VERSION_MAJOR
std::unique_ptr<RtAudio> client_of(RtAudio::Api system) {
    return std::make_unique<RtAudio>(system, [](RtAudioErrorType, const std::string&) {});
}
std::vector<unsigned> device_ids(RtAudio& client) {
    return client.getDeviceIds();
}
void require(RtAudio& client, auto call) {
    if (call() != RTAUDIO_NO_ERROR) {
        throw std::runtime_error(client.getErrorText());
    }
}
#else
std::unique_ptr<RtAudio> client_of(RtAudio::Api system) {
    auto client = std::make_unique<RtAudio>(system);
    client->showWarnings(false);
    return client;
}
std::vector<unsigned> device_ids(RtAudio& client) {
    std::vector<unsigned> ids(client.getDeviceCount());
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
}
void require(RtAudio& /*client*/, auto call) {
    call();
}
#endif

#ifdef __linux__
void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                       const char* /*format*/, ...) {}
#endif

struct SoundDevice {
    RtAudio::Api system;
    unsigned id;
    RtAudio::DeviceInfo info;
};

std::vector<SoundDevice> inputs_of(RtAudio::Api system) try {
    std::vector<SoundDevice> inputs;
    const std::unique_ptr<RtAudio> client = client_of(system);
    for (const unsigned id : device_ids(*client)) {
        if (const RtAudio::DeviceInfo info = client->getDeviceInfo(id); info.inputChannels > 0) {
            inputs.push_back({system, id, info});
        }
    }
    return inputs;
} catch (const std::runtime_error&) { // A device has gone while they were being counted.
    return {};
}

/// Those of sound servers come first, since a server holds the cards beneath it.
std::vector<SoundDevice> all_inputs() {
#ifdef __linux__
    // It would print eight lines for each card that is busy or absent.
    snd_lib_error_set_handler(ignore_alsa_error);
#endif
    std::vector<RtAudio::Api> systems;
    RtAudio::getCompiledApi(systems);
    std::ranges::stable_sort(systems, {}, [](RtAudio::Api one) {
        return std::pair(one != RtAudio::LINUX_PULSE, one != RtAudio::UNIX_JACK);
    });
    std::vector<SoundDevice> all;
    for (const RtAudio::Api system : systems) {
        std::ranges::move(inputs_of(system), std::back_inserter(all));
    }
    return all;
}

SoundDevice find_input(const std::string& name) {
    const std::vector<SoundDevice> all = all_inputs();
    auto found = std::ranges::find_if(all, [&](const SoundDevice& one) {
        return name.empty() ? one.info.isDefaultInput : lowercase(one.info.name) == lowercase(name);
    });
    if (found == all.end()) {
        found = std::ranges::find_if(all, [&](const SoundDevice& one) {
            return lowercase(one.info.name).find(lowercase(name)) != std::string::npos;
        });
    }
    if (found != all.end()) {
        return *found;
    }
    std::vector<std::string> others;
    std::ranges::transform(all, std::back_inserter(others),
                           [](const SoundDevice& one) { return in_quotes(one.info.name); });
    // ALSA leaves out a card that another program holds.
    throw InputError(others.empty() ? "found no sound input; plug one in, or close the program that is using it"
                                    : fmt::format("no free sound input is called {}; found {}", in_quotes(name),
                                                  fmt::join(others, ", ")));
}

} // namespace

class SoundInput::Stream {
public:
    Stream(const SoundDevice& device, std::atomic<std::uint32_t>& loudness)
        : device_(device), channels_(std::min(device.info.inputChannels, 2U)),
          rate_(device.info.preferredSampleRate > 0 ? device.info.preferredSampleRate : 48'000),
          meter_(static_cast<int>(rate_)), loudness_(loudness), client_(client_of(device.system)) {
        RtAudio::StreamParameters input{.deviceId = device.id, .nChannels = channels_};
        RtAudio::StreamOptions options{.streamName = "chromalife"};
        unsigned frames = 256;
        const auto hear = [](void*, void* samples, unsigned count, double, RtAudioStreamStatus, void* self) {
            static_cast<Stream*>(self)->hear(static_cast<const float*>(samples), count);
            return 0;
        };
        try {
            static_cast<void>(device_ids(*client_)); // The ids exist only once they have been listed.
            require(*client_, [&] {
                return client_->openStream(nullptr, &input, RTAUDIO_FLOAT32, rate_, &frames, hear, this, &options);
            });
            require(*client_, [&] { return client_->startStream(); });
        } catch (const std::runtime_error& error) {
            throw InputError(fmt::format("cannot open the sound input {}, which another program may be using: {}",
                                         in_quotes(device.info.name), printable(error.what())));
        }
    }

    [[nodiscard]] std::string name() const { return printable(device_.info.name); }

    /// No system tells of a device that has gone. Its samples stop, or under ALSA come without waiting, or under JACK
    /// are all zero. Each call judges the time since the last.
    [[nodiscard]] bool is_alive() {
        const double pace = static_cast<double>(frames_heard_.exchange(0)) / (rate_ * since_judged_.lap());
        bad_turns_ = pace == 0 || pace > 4 ? bad_turns_ + 1 : 0;
        const auto is_this = [&](const SoundDevice& one) { return one.info.name == device_.info.name; };
        return bad_turns_ < 3 &&
               (has_heard_anything_.exchange(false) || bad_turns_ > 0 || device_.system != RtAudio::UNIX_JACK ||
                std::ranges::any_of(inputs_of(device_.system), is_this));
    }

private:
    void hear(const float* samples, unsigned frames) {
        for (unsigned frame = 0; frame < frames; ++frame, samples += channels_) {
            const double sum = std::accumulate(samples, samples + channels_, 0.0);
            // One that is no number would stay in the filters for good.
            if (meter_.add(std::isfinite(sum) ? 32'768 * std::clamp(sum / channels_, -4.0, 4.0) : 0)) {
                const auto [bass, mid, treble] = gain_(meter_.amplitudes());
                loudness_ = bass | mid << 8 | treble << 16;
            }
            if (sum != 0) {
                has_heard_anything_.store(true, std::memory_order_relaxed);
            }
        }
        frames_heard_ += frames;
    }

    SoundDevice device_;
    unsigned channels_;
    unsigned rate_;
    BandMeter meter_;
    AutomaticGain gain_;
    std::atomic<std::uint32_t>& loudness_;
    std::atomic<std::uint64_t> frames_heard_ = 0;
    std::atomic<bool> has_heard_anything_ = false;
    Stopwatch since_judged_;
    int bad_turns_ = 0;
    /// Last, so that its thread has ended before the rest goes.
    std::unique_ptr<RtAudio> client_;
};

std::vector<std::string> SoundInput::all_names() {
    std::vector<std::string> names;
    std::ranges::transform(all_inputs(), std::back_inserter(names),
                           [](const SoundDevice& one) { return printable(one.info.name); });
    return names;
}

SoundInput::SoundInput(const std::string& name)
    : wanted_(trimmed(name)), stream_(std::make_unique<Stream>(find_input(wanted_), loudness_)) {
    name_ = stream_->name();
    watcher_ = std::thread([this] {
        platform::leave_signals_to_other_threads();
        for (std::unique_lock lock(mutex_);
             !ending_.wait_for(lock, std::chrono::milliseconds(400), [this] { return is_ending_; });) {
            lock.unlock();
            keep_connected();
            lock.lock();
        }
    });
}

SoundInput::~SoundInput() {
    {
        const std::scoped_lock lock(mutex_);
        is_ending_ = true;
    }
    ending_.notify_one();
    watcher_.join();
}

void SoundInput::keep_connected() {
    if (stream_ && !stream_->is_alive()) {
        stream_.reset();
        loudness_ = 0;
    } else if (!stream_) {
        try {
            stream_ = std::make_unique<Stream>(find_input(wanted_), loudness_);
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): it is tried again in a moment.
        }
    }
    is_connected_ = stream_ != nullptr;
}

PerBand<std::uint8_t> SoundInput::loudness() const {
    const std::uint32_t bytes = loudness_;
    return {static_cast<std::uint8_t>(bytes), static_cast<std::uint8_t>(bytes >> 8),
            static_cast<std::uint8_t>(bytes >> 16)};
}

} // namespace chromalife::remote
