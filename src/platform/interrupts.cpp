#include "platform/interrupts.hpp"

#include <atomic>
#include <csignal>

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

} // namespace chromalife::platform
