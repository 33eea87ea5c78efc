#pragma once

#include "app/editor/controller.hpp"
#include "app/remote/bindings.hpp"
#include "app/remote/osc.hpp"

#include <map>

namespace chromalife::remote {

/// Hears OSC and MIDI. It needs no window, so it can be opened, and refused, before there is one.
class RemoteControl {
public:
    /// The bindings are kept in that file. They are read when MIDI is first used.
    explicit RemoteControl(std::filesystem::path bindings_file) : bindings_file_(std::move(bindings_file)) {}

    /// These throw an InputError if there is no such place to listen.
    void listen(std::string_view osc_address);
    void connect(const std::string& midi_name);
    void stop_listening() { osc_.reset(); }

    [[nodiscard]] const OscListener* osc() const { return osc_ ? &*osc_ : nullptr; }
    [[nodiscard]] const MidiInput* midi() const { return midi_.get(); }
    [[nodiscard]] bool is_on() const { return osc_ || midi_; }
    [[nodiscard]] Tally tally() const { return mailbox_.tally(); }

    /// MIDI learn: the next control to move gets this binding, and replaces the control that it names.
    std::optional<Binding> learning;
    [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
    void unbind(std::size_t index);
    void set_encoder(std::size_t index, Encoder encoder);

    /// Carries out what has come since the last call. True if anything has.
    bool update(editor::Controller& controller);

private:
    void obey(editor::Controller& controller, const Order& order);
    void paint(editor::Controller& controller, const Order& order);
    void hear_midi(editor::Controller& controller);
    void learn(const MidiControl& control, editor::Messages& messages);

    std::filesystem::path bindings_file_;
    std::vector<Binding> bindings_;
    /// The last value of each knob and wheel, by its channel and number.
    std::map<std::tuple<MidiControl::Kind, int, int>, int> knobs_;
    std::optional<Position> last_painted_;
    Stopwatch since_painted_;
    bool was_connected_ = true;
    Tally told_;
    Mailbox mailbox_;
    std::optional<OscListener> osc_;
    std::unique_ptr<MidiInput> midi_;
};

} // namespace chromalife::remote
