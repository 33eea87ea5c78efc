#include "platform/interrupts.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace chromalife::platform {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
std::atomic<int> arrived{0};

extern "C" void note_signal(int signal) {
    arrived = signal;
    std::signal(signal, note_signal); // Some systems reset the handler.
}

} // namespace

void defer_interrupts() {
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
#ifdef SIGHUP
    if (std::signal(SIGHUP, note_signal) == SIG_IGN) { // Under nohup.
        std::signal(SIGHUP, SIG_IGN);
    }
#endif
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

int pending_interrupt() {
    return arrived;
}

void leave_signals_to_other_threads() {
#ifndef _WIN32 // Windows sends no signal to a thread.
    sigset_t signals{};
    sigfillset(&signals);
    // A fault must reach the thread that made it, and a profiler wants to see them all.
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF}) {
        sigdelset(&signals, signal);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
#endif
}

} // namespace chromalife::platform
