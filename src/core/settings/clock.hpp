#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace chromalife {

/// How a value makes its way from one keyframe to the next.
enum class Ease { linear, smooth, in, out, step };
inline constexpr std::array<std::string_view, 5> ease_names{"linear", "smooth", "in", "out", "step"};

/// The share of the way that is behind after a share of the time.
[[nodiscard]] double eased(Ease ease, double share);

/// Turns a scene's seconds into generations, at a speed that may change. Both count from time 0. Cells may depend on
/// it, so it uses only operations that round alike everywhere.
class Clock {
public:
    /// In generations a second, and finite.
    explicit Clock(double speed) : stretches_{{.from = speed, .to = speed}} {}

    /// Changes the speed gradually, to reach `speed` at `time`. Calls must come in the order of their times.
    void glide_until(double time, double speed, Ease ease);
    /// The `time` for glide_until() that ends the glide on a generation. Infinite if the world never gets there.
    [[nodiscard]] double time_to_glide_until(double generations, double speed, Ease ease) const;

    [[nodiscard]] double generations_at(double time) const;
    /// The first time at which that many generations have been made. It may be infinite.
    [[nodiscard]] double time_of(double generations) const;
    /// Nothing if it changes.
    [[nodiscard]] std::optional<double> steady_speed() const {
        return stretches_.size() == 1 ? std::optional(stretches_[0].to) : std::nullopt;
    }
    [[nodiscard]] bool stands_still() const { return stretches_.size() == 1 && stretches_[0].to == 0; }

private:
    struct Stretch {
        double start = 0;
        /// The generations that were made before this stretch.
        double generations = 0;
        /// In seconds. The last stretch has no length, and keeps its speed for good.
        double length = 0;
        double from;
        double to;
        Ease ease = Ease::step;

        [[nodiscard]] double generations_after(double seconds) const;
    };

    std::vector<Stretch> stretches_;
};

} // namespace chromalife
