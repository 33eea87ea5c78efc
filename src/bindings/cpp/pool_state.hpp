#pragma once

#include "bindings/cpp/simulator_thread.hpp"

namespace chromalife {

class Pool::State {
public:
    /// Whether any of its threads has loaded OpenGL, here or in a process that this one was forked from.
    enum class OpenGl { unused, used, lost_in_fork };

    explicit State(OpenGl history = OpenGl::unused);

    [[nodiscard]] OpenGl history() const { return *history_; }
    /// An idle thread for that device, or else a new one.
    [[nodiscard]] library::OwnedSimulatorThread take(std::optional<int> device);
    void give_back(library::OwnedSimulatorThread thread);

private:
    long process_;
    std::shared_ptr<std::atomic<OpenGl>> history_;
    std::mutex mutex_;
    std::vector<library::OwnedSimulatorThread> idle_;
};

} // namespace chromalife
