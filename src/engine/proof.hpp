#pragma once

#include "engine/engine.hpp"

#include <utility>

namespace chromalife {

/// Stands for a trail that could be anything. Only an engine that keeps the trails in view gives or takes it.
inline constexpr float unknown_trail = -1;

/// While it lasts, an engine gives out no guessed trail. One that keeps only those in view then goes further back to
/// prove them, where it can.
class Proof {
public:
    /// What becomes of a trail that cannot be proved.
    enum class Failure {
        /// Nothing is asked for after all.
        guess,
        /// Reading it throws an InputError.
        refuse,
        /// It is read as the unknown_trail.
        leave_out,
    };

    Proof(Engine& engine, Failure on_failure)
        : failure(on_failure), engine_(engine),
          outer_(std::exchange(engine.proof_, on_failure == Failure::guess ? nullptr : this)) {}
    Proof(const Proof&) = delete;
    Proof& operator=(const Proof&) = delete;
    ~Proof() { engine_.proof_ = outer_; }

    Failure failure;
    bool has_left_out = false;

private:
    Engine& engine_;
    Proof* outer_;
};

} // namespace chromalife
