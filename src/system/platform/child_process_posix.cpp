#include "system/platform/child_process.hpp"

#include "system/platform/files.hpp"
#include "system/platform/interrupts.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

extern char** environ; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): declared by POSIX

namespace chromalife::platform {

struct ChildProcess::Native {
    pid_t id = 0;
    File input;
    File output;
    /// A file, which unlike a pipe cannot fill up and block the child.
    File messages{std::tmpfile()};

    void heed_interrupt() const {
        if (is_told_to_give_up()) {
            ::kill(-id, SIGKILL);
        }
    }

    int wait() {
        int status = 0;
        input.reset();
        while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
            heed_interrupt();
        }
        id = 0;
        return status;
    }
};

ChildProcess::ChildProcess(const std::vector<std::string>& arguments, Output output)
    : native_(std::make_unique<Native>()) {
    // A socket pair is the one kind of pipe that can be written without risking SIGPIPE.
    std::array<int, 2> ends{};
    if (!native_->messages || socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    const File childs_end(fdopen(ends[0], "rb"));
    native_->input.reset(fdopen(ends[1], "wb"));
    for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    File childs_output;
    if (std::array<int, 2> piped{}; output == Output::pipe) {
        if (pipe(piped.data()) != 0) {
            throw std::system_error(errno, std::generic_category());
        }
        std::ranges::for_each(piped, keep_from_children);
        native_->output.reset(fdopen(piped[0], "rb"));
        childs_output.reset(fdopen(piped[1], "wb"));
#ifdef F_SETPIPE_SZ
        fcntl(piped[0], F_SETPIPE_SZ, 1 << 20); // A frame of video then takes two wakeups, and not forty.
#endif
    }

    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno((childs_output ? childs_output : native_->messages).get()),
                                     STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(native_->messages.get()), STDERR_FILENO);
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    sigset_t none{}; // The calling thread may be one that leaves signals to others.
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    std::vector<std::string> copies = arguments;
    std::vector<char*> argv;
    argv.reserve(copies.size() + 1);
    for (std::string& argument : copies) {
        argv.push_back(argument.data());
    }
    argv.push_back(nullptr);
    const int error = posix_spawnp(&native_->id, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category());
    }
}

ChildProcess::~ChildProcess() {
    if (native_->id != 0) {
        kill();
        native_->wait();
    }
}

bool ChildProcess::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(fileno(native_->input.get()), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        native_->heed_interrupt();
        bytes.remove_prefix(sent < 0 ? 0 : sent);
    }
    return true;
}

std::FILE* ChildProcess::output() const {
    return native_->output.get();
}

std::string ChildProcess::latest_messages() const {
    // The child writes at the file's one position, so this must not move it.
    const int file = fileno(native_->messages.get());
    std::string text(1 << 12, '\0');
    const off_t first = std::max<off_t>(0, lseek(file, 0, SEEK_CUR) - std::ssize(text));
    text.resize(std::max<ssize_t>(0, pread(file, text.data(), text.size(), first)));
    return text;
}

bool ChildProcess::has_ended() const {
    siginfo_t state{};
    return waitid(P_PID, native_->id, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
}

void ChildProcess::lower_priority() const {
    setpriority(PRIO_PGRP, native_->id, 19);
}

void ChildProcess::kill() const {
    ::kill(-native_->id, SIGKILL);
}

ChildProcess::Outcome ChildProcess::finish() {
    const int status = native_->wait();
    std::string messages(1 << 16, '\0');
    std::fseek(native_->messages.get(), 0, SEEK_SET);
    messages.resize(std::fread(messages.data(), 1, messages.size(), native_->messages.get()));
    return {WIFEXITED(status) && WEXITSTATUS(status) == 0, messages, WIFSIGNALED(status) ? WTERMSIG(status) : 0};
}

void keep_from_children(std::intptr_t handle) {
    fcntl(static_cast<int>(handle), F_SETFD, FD_CLOEXEC);
}

} // namespace chromalife::platform
