#pragma once

namespace chromalife::platform {

/// From now on, SIGINT, SIGTERM and SIGHUP are noted instead of ending the process, and a file that outgrows its limit
/// fails to be written like any other. For programs only: a library leaves signals to its host.
void defer_interrupts();

/// The signal that has arrived, or 0.
[[nodiscard]] int pending_interrupt();

} // namespace chromalife::platform
