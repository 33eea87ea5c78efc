#pragma once

#include <chromalife/export.hpp>

#include <memory>

namespace chromalife {

/// Keeps the threads, OpenGL contexts and compiled shaders of a few simulations that have ended, so that later ones
/// start sooner. Copies are the same pool. Any thread may use it, and its simulations may outlive it.
class Pool {
public:
    CHROMALIFE_EXPORT Pool();

    /// An empty pool for a child process. OpenGL does not survive a fork, so if this pool had used it, that one does
    /// without.
    [[nodiscard]] CHROMALIFE_EXPORT Pool after_fork() const;

    class State;

private:
    friend class Simulation;

    std::shared_ptr<State> state_;
};

} // namespace chromalife
