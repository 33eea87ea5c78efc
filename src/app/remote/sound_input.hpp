#pragma once

#include "core/settings/loudness.hpp"

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

namespace chromalife::remote {

/// A microphone or another sound input, of which only the loudness is kept. One that is unplugged is silent, and is
/// opened again when it comes back.
class SoundInput {
public:
    /// The first whose name has that text in it, or without any the system's own. Throws an InputError if there is
    /// none, or it cannot be opened.
    explicit SoundInput(const std::string& name);
    SoundInput(const SoundInput&) = delete;
    SoundInput& operator=(const SoundInput&) = delete;
    ~SoundInput();

    [[nodiscard]] static std::vector<std::string> all_names();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_connected() const { return is_connected_; }
    /// Of the last hundredth of a second, with automatic gain.
    [[nodiscard]] PerBand<std::uint8_t> loudness() const;

private:
    class Stream;

    void keep_connected();

    std::string wanted_;
    std::string name_;
    /// A byte for each band. The thread that hears the sound must never wait for a lock.
    std::atomic<std::uint32_t> loudness_ = 0;
    std::atomic<bool> is_connected_ = true;
    std::unique_ptr<Stream> stream_;
    std::mutex mutex_;
    std::condition_variable ending_;
    bool is_ending_ = false;
    std::thread watcher_;
};

} // namespace chromalife::remote
