#include "app/remote/midi_input.hpp"

#include "core/base/text.hpp"
#include "system/platform/interrupts.hpp"

#include <RtMidi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace chromalife::remote {
namespace {

/// Calls `visit` with a client of each system that works here, such as ALSA and JACK, until it returns true.
void for_each_system(auto visit) {
    std::vector<RtMidi::Api> systems;
    RtMidi::getCompiledApi(systems);
    for (const RtMidi::Api system : systems) {
        std::unique_ptr<RtMidiIn> client;
        try {
            client = std::make_unique<RtMidiIn>(system, "chromalife");
        } catch (const RtMidiError&) {
            continue;
        }
        // Without this it would throw, or print, for a port that has just gone.
        client->setErrorCallback([](RtMidiError::Type, const std::string&, void*) {});
        if (visit(client)) {
            return;
        }
    }
}

std::vector<std::string> port_names(RtMidiIn& client) {
    std::vector<std::string> names(client.getPortCount());
    for (unsigned index = 0; index < names.size(); ++index) {
        names[index] = client.getPortName(index);
    }
    return names;
}

auto find_port(const std::vector<std::string>& names, const std::string& wanted) {
    return std::ranges::find_if(
        names, [&](const std::string& name) { return lowercase(name).find(wanted) != std::string::npos; });
}

} // namespace

std::string to_string(const MidiControl& control) {
    const std::string name =
        control.kind == MidiControl::Kind::bend
            ? "pitch bend"
            : fmt::format("{} {}", control.kind == MidiControl::Kind::knob ? "CC" : "note", control.number);
    return control.channel == 1 ? name : fmt::format("{} ch {}", name, control.channel);
}

std::vector<std::string> MidiInput::all_names() {
    std::vector<std::string> all;
    for_each_system([&](const std::unique_ptr<RtMidiIn>& client) {
        std::ranges::move(port_names(*client), std::back_inserter(all));
        return false;
    });
    return all;
}

MidiInput::MidiInput(const std::string& name) : wanted_(lowercase(trimmed(name))) {
    // ALSA ends a name with numbers, which change when the device is plugged in again.
    if (const std::size_t space = wanted_.rfind(' ');
        space != std::string::npos && wanted_.find(':', space) != std::string::npos &&
        wanted_.find_first_not_of(" 0123456789:", space) == std::string::npos) {
        wanted_.resize(space);
    }
    std::vector<std::string> others;
    for_each_system([&](std::unique_ptr<RtMidiIn>& client) {
        const std::vector<std::string> names = port_names(*client);
        if (const auto found = find_port(names, wanted_); found != names.end()) {
            name_ = printable(*found);
            port_ = std::move(client);
        }
        std::ranges::transform(names, std::back_inserter(others), in_quotes);
        return port_ != nullptr;
    });
    if (!port_) {
        throw InputError(fmt::format("no MIDI input is called {}; found {}", in_quotes(name),
                                     others.empty() ? "none" : fmt::to_string(fmt::join(others, ", "))));
    }
    port_->setCallback(
        [](double, std::vector<unsigned char>* bytes, void* self) { static_cast<MidiInput*>(self)->hear(*bytes); },
        this);
    keep_connected();
    watcher_ = std::thread([this] {
        platform::leave_signals_to_other_threads();
        for (std::unique_lock lock(mutex_);
             !ending_.wait_for(lock, std::chrono::milliseconds(500), [this] { return is_ending_; });) {
            lock.unlock();
            keep_connected();
            lock.lock();
        }
    });
}

MidiInput::~MidiInput() {
    {
        const std::scoped_lock lock(mutex_);
        is_ending_ = true;
    }
    ending_.notify_one();
    watcher_.join();
}

void MidiInput::keep_connected() {
    const std::vector<std::string> names = port_names(*port_);
    const auto found = find_port(names, wanted_);
    if (const std::string present = found == names.end() ? "" : *found; present != open_port_) {
        port_->closePort();
        if (!present.empty()) {
            port_->openPort(static_cast<unsigned>(found - names.begin()), "in");
        }
        is_connected_ = port_->isPortOpen();
        open_port_ = is_connected_ ? present : "";
    }
}

void MidiInput::hear(const std::vector<unsigned char>& bytes) {
    constexpr int note_off = 8;
    constexpr int note_on = 9;
    constexpr int control_change = 11;
    constexpr int pitch_bend = 14;
    constexpr std::size_t most_events = 4096;
    const std::scoped_lock lock(mutex_);
    if (bytes.size() != 3 || events_.size() == most_events) {
        return;
    }
    const int kind = bytes[0] >> 4;
    const int channel = (bytes[0] & 15) + 1;
    const int first = bytes[1] & 127;
    const int second = bytes[2] & 127;
    if (kind == note_off || kind == note_on) {
        events_.push_back({{MidiControl::Kind::note, channel, first}, kind == note_on ? second : 0});
    } else if (kind == control_change) {
        events_.push_back({{MidiControl::Kind::knob, channel, first}, second});
    } else if (kind == pitch_bend) {
        events_.push_back({{MidiControl::Kind::bend, channel, 0}, second << 7 | first});
    }
}

std::vector<MidiEvent> MidiInput::collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(events_, {});
}

} // namespace chromalife::remote
