#pragma once

#include "simulation/simulator/simulator.hpp"

namespace chromalife {

/// What an engine's heartbeat throws to give up a jump or a search, which may take any time.
class Canceled : public std::exception {};

/// Advances in strides short enough to be stopped between and long enough to batch, and keeps the time they take.
/// A stride that is Canceled just ends early.
class StrideRunner {
public:
    explicit StrideRunner(Simulator& simulator) : simulator_(simulator) {}

    void advance_at_most(std::int64_t generations);
    void replay_at_most(std::int64_t generations);
    void finish();

    [[nodiscard]] double seconds() const { return seconds_; }

private:
    void adjust_stride(double seconds_taken);
    double timed(const std::function<void()>& action);

    Simulator& simulator_;
    std::int64_t stride_ = 1;
    bool jumped_ = false;
    double seconds_ = 0;
};

} // namespace chromalife
