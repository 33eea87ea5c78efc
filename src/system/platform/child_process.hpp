#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace chromalife::platform {

/// A program that we feed through a pipe, or read from. No shell is involved, and Ctrl+C reaches only us, so that we
/// can let it finish. It is killed if the user insists: see is_told_to_give_up().
class ChildProcess {
public:
    /// Where its standard output goes.
    enum class Output { messages, pipe };

    /// Looks the first argument up in PATH. Throws std::system_error if it cannot be started.
    explicit ChildProcess(const std::vector<std::string>& arguments, Output output = Output::messages);
    /// Kills it if it has not finished.
    ~ChildProcess();

    /// False if it has stopped reading.
    [[nodiscard]] bool write(std::string_view bytes);

    /// Null without Output::pipe.
    [[nodiscard]] std::FILE* output() const;
    /// The end of what it has printed so far.
    [[nodiscard]] std::string latest_messages() const;
    [[nodiscard]] bool has_ended() const;
    /// Lets our own work go first.
    void lower_priority() const;
    /// Ends its output, also for another thread that is reading that. Not after finish().
    void kill() const;

    struct Outcome {
        bool succeeded;
        /// What it printed.
        std::string messages;
        /// The signal that ended it, or 0.
        int signal = 0;
    };
    /// Ends its input and waits for it.
    [[nodiscard]] Outcome finish();

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

/// For a socket or a file that a library has opened, which a child would otherwise hold open.
void keep_from_children(std::intptr_t handle);

} // namespace chromalife::platform
