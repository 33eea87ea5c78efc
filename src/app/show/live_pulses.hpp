#pragma once

#include "app/editor/edit_session.hpp"

#include <set>

namespace chromalife::viewer {

/// Chooses the settings that follow live sound: those that the user has bound, and those of the scene's own pulses.
/// With none of either, it picks some that suit the scene.
class LivePulses {
public:
    /// The user's bindings are kept in that file, which is a scene with nothing but pulses. Throws an InputError if it
    /// has a mistake.
    LivePulses(editor::EditSession& session, std::filesystem::path file);
    LivePulses(const LivePulses&) = delete;
    LivePulses& operator=(const LivePulses&) = delete;
    ~LivePulses() { simulator_.live_input.pulses.reset(); }

    /// They last from scene to scene, and act in those that they suit.
    [[nodiscard]] const std::vector<Pulse>& bindings() const { return bindings_; }
    /// It takes the place of any for the same setting.
    void bind(Pulse pulse);
    void unbind(std::size_t index);

    /// A pulse for each number that can follow sound in this world, from its present value to one well above.
    [[nodiscard]] std::vector<Pulse> offers(Frame stage) const;

private:
    void follow(const Change& change);
    void choose();
    void save() const;
    [[nodiscard]] std::vector<Pulse> usual_pulses() const;
    [[nodiscard]] bool suits(const Pulse& pulse) const;

    Simulator& simulator_;
    editor::Messages& messages_;
    std::filesystem::path file_;
    std::vector<Pulse> bindings_;
    /// Those for a scene without any, made from the values that it began with.
    std::vector<Pulse> usual_;
    /// By name_of(): what the user has set by hand in this scene.
    std::set<std::string> released_;
    /// The chosen pulses as text, to tell whether a choice is new.
    std::string chosen_;
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

/// The key of its setting, or the name of its parameter.
[[nodiscard]] std::string name_of(const Pulse& pulse);
/// One end of a pulse, as it is typed. Setting it throws an InputError if the setting takes no such value.
[[nodiscard]] std::string value_at(const Pulse& pulse, Settings Pulse::* end);
void set_value_at(Pulse& pulse, Settings Pulse::* end, const std::string& text);

} // namespace chromalife::viewer
