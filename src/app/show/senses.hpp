#pragma once

#include "app/remote/sound_input.hpp"
#include "app/show/live_pulses.hpp"
#include "app/show/live_video.hpp"

#include <list>

namespace chromalife::viewer {

/// The window's microphone and cameras, which it turns into the simulator's live input. Only a flag or a click may lead
/// to listen() and watch(): never a scene, a picture or a message.
class Senses {
public:
    /// What sound is bound to is kept in that file.
    Senses(editor::EditSession& session, std::filesystem::path bindings_file)
        : session_(session), simulator_(session.simulator()), bindings_file_(std::move(bindings_file)) {}
    Senses(const Senses&) = delete;
    Senses& operator=(const Senses&) = delete;

    /// These throw an InputError if there is no such device, or it is busy, or this world cannot take a camera.
    void listen(const std::string& name);
    void watch(LiveVideo::Order order);
    void stop_listening();
    void stop_camera();

    /// Null while it is not listening.
    [[nodiscard]] const remote::SoundInput* sound() const { return sound_.get(); }
    [[nodiscard]] LivePulses* pulses() { return pulses_ ? &*pulses_ : nullptr; }
    /// Null while none is open.
    [[nodiscard]] const LiveVideo* camera() const;
    [[nodiscard]] bool is_on() const { return sound_ || !videos_.empty(); }

    /// Takes in what is heard and seen now. True if the loudness has changed.
    bool update();
    /// Gives the same to a world that is fading out.
    void pass_on_to(Simulator& other) const;

private:
    void take_frames();

    editor::EditSession& session_;
    Simulator& simulator_;
    std::filesystem::path bindings_file_;
    std::unique_ptr<remote::SoundInput> sound_;
    std::optional<LivePulses> pulses_;
    bool was_connected_ = true;
    std::list<LiveVideo> videos_;
    std::string told_obstacle_;
    /// A stencil must not outlast the world that it was fitted into, even until the next frame.
    Subscription following_ = simulator_.on_change([this](const Change& /*change*/) { take_frames(); });
};

} // namespace chromalife::viewer
