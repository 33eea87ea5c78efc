#pragma once

#include "app/remote/mailbox.hpp"
#include "app/remote/midi_input.hpp"
#include "core/settings/setting_table.hpp"

#include <filesystem>

namespace chromalife::remote {

/// How an endless knob says how far it has been turned. One click up and one down are 1 and 127, 65 and 63, or 1
/// and 65.
enum class Encoder { absolute, twos_complement, binary_offset, sign_bit };
inline constexpr std::array<std::string_view, 4> encoder_names{"absolute", "twos-complement", "binary-offset",
                                                               "sign-bit"};

/// What one control of a MIDI controller does. A knob or a wheel sweeps a setting's slider, or its list. A pad gives
/// the order as it stands, and so does a knob that has nothing to sweep, as it passes its middle.
struct Binding {
    MidiControl control;
    Order order;
    /// Which slider, of a setting that has several.
    int part = 0;
    Encoder encoder = Encoder::absolute;
    bool operator==(const Binding&) const = default;
};

/// "Bloom", "Palette: neon", "Preset bosco".
[[nodiscard]] std::string describe(const Binding& binding);

/// What it asks for when its control goes from one value to another, if anything.
[[nodiscard]] std::optional<Order> order_for(const Binding& binding, int from, int to, const Settings& settings);

/// There are none in a file that does not exist. Throws an InputError that says where one is wrong.
[[nodiscard]] std::vector<Binding> load_bindings(const std::filesystem::path& file);
void save_bindings(const std::vector<Binding>& bindings, const std::filesystem::path& file);

} // namespace chromalife::remote
