#pragma once

#include <cstdint>

namespace chromalife::editor {

/// Turns time into generations: as many as the speed asks for, whatever the frame rate, but never more than the
/// device gets through in a moment. What it cannot do is forgotten, so that no backlog builds up.
class Pacer {
public:
    /// The generations to make now that `seconds` have passed. The speed may be infinite.
    [[nodiscard]] std::int64_t due(double seconds, double speed);
    /// How long until the next one is due.
    [[nodiscard]] double seconds_to_wait(double speed) const { return (1 - owed_) / speed; }

    void record(std::int64_t generations, double seconds);
    /// How fast the engine could go; 0 until it has been timed.
    [[nodiscard]] double top_speed() const { return top_speed_; }

private:
    double owed_ = 0;
    double top_speed_ = 0;
};

} // namespace chromalife::editor
