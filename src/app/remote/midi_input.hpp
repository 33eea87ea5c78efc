#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

class RtMidiIn;

namespace chromalife::remote {

/// One knob, fader, pad or pitch wheel of a controller.
struct MidiControl {
    enum class Kind { knob, note, bend };

    Kind kind;
    /// From 1 to 16.
    int channel;
    /// A channel has one wheel, whose number is 0.
    int number;

    [[nodiscard]] int highest_value() const { return kind == Kind::bend ? 16'383 : 127; }
    bool operator==(const MidiControl&) const = default;
};

[[nodiscard]] std::string to_string(const MidiControl& control);

struct MidiEvent {
    MidiControl control;
    /// A note that ends has 0.
    int value;
};

/// A MIDI input. One that is unplugged is connected again when it comes back.
class MidiInput {
public:
    /// The first whose name has that text in it. Throws an InputError that lists the inputs if there is none.
    explicit MidiInput(const std::string& name);
    MidiInput(const MidiInput&) = delete;
    MidiInput& operator=(const MidiInput&) = delete;
    ~MidiInput();

    [[nodiscard]] static std::vector<std::string> all_names();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_connected() const { return is_connected_; }
    /// Those since the last call.
    [[nodiscard]] std::vector<MidiEvent> collect();

private:
    /// Opens or closes the port, as it comes and goes.
    void keep_connected();
    void hear(const std::vector<unsigned char>& bytes);

    std::string wanted_;
    std::string name_;
    std::string open_port_;
    std::atomic<bool> is_connected_ = false;
    std::mutex mutex_;
    std::condition_variable ending_;
    bool is_ending_ = false;
    std::vector<MidiEvent> events_;
    std::unique_ptr<RtMidiIn> port_;
    std::thread watcher_;
};

} // namespace chromalife::remote
