#include "system/platform/interrupts.hpp"

#ifndef _WIN32
#include <unistd.h>
#endif

#include <atomic>
#include <chrono>
#include <csignal>
#include <initializer_list>

namespace chromalife::platform {
namespace {

using Clock = std::chrono::steady_clock;

struct Arrivals {
    std::atomic<int> signal{0};
    std::atomic<int> count{0};
    std::atomic<Clock::time_point> last_counted{};
};
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
constinit Arrivals arrivals; // NOLINT(bugprone-throwing-static-initialization): constinit cannot throw

extern "C" void note_signal(int signal) {
    // NOLINTBEGIN(bugprone-signal-handler): the clock and these atomics take no lock
    const Clock::time_point now = Clock::now();
    if (arrivals.signal.exchange(signal) == 0 || now - arrivals.last_counted.load() > std::chrono::milliseconds(500)) {
        arrivals.last_counted = now;
        ++arrivals.count;
    }
    // NOLINTEND(bugprone-signal-handler)
#ifdef _WIN32
    std::signal(signal, note_signal); // Windows resets the handler.
#endif
}

} // namespace

void defer_interrupts() {
#ifdef _WIN32
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
#else
    struct sigaction noting{};
    noting.sa_handler = note_signal;
    sigaction(SIGINT, &noting, nullptr);
    sigaction(SIGTERM, &noting, nullptr);
    sigaction(SIGUSR1, &noting, nullptr);          // Launchers of jobs pass it on, and follow it with no SIGKILL.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) { // Not under nohup.
        sigaction(SIGHUP, &noting, nullptr);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

int pending_interrupt() {
    return arrivals.signal;
}

int interrupt_count() {
    return arrivals.count;
}

long process_number() {
#ifdef _WIN32
    return 0;
#else
    return getpid();
#endif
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
