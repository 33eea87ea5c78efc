#pragma once

namespace chromalife::platform {

/// From now on, SIGINT, SIGTERM, SIGHUP and SIGUSR1 are noted instead of ending the process, and make a call that waits
/// on a pipe fail. A pipe with no reader, or a file that outgrows its limit, fails to be written like any other.
/// For programs only: a library leaves signals to its host.
void defer_interrupts();

/// The last signal that has arrived, or 0.
[[nodiscard]] int pending_interrupt();
/// How many have arrived. Those within half a second count as one, since `timeout` and a closing terminal send two.
[[nodiscard]] int interrupt_count();
/// Whether the user has interrupted so often that even a checkpoint or a video is to be given up.
[[nodiscard]] inline bool is_told_to_give_up() {
    return interrupt_count() >= 3;
}

/// Differs in a child that has been forked, which has none of its parent's threads.
[[nodiscard]] long process_number();

/// For a library's thread and those that it starts, so that a signal goes where its host expects it.
void leave_signals_to_other_threads();

} // namespace chromalife::platform
