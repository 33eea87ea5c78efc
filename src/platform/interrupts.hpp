#pragma once

namespace chromalife::platform {

/// From now on, SIGINT, SIGTERM and SIGHUP are noted instead of ending the process, and a file that outgrows its limit
/// fails to be written like any other. For programs only: a library leaves signals to its host.
void defer_interrupts();

/// The signal that has arrived, or 0.
[[nodiscard]] int pending_interrupt();

/// For a library's thread and those that it starts, so that a signal goes where its host expects it.
void leave_signals_to_other_threads();

} // namespace chromalife::platform
