#include "app/editor/pacer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace chromalife::editor {

double stepping_budget(double refresh_period, double drawing) {
    // Stepping gets at least a quarter of the time.
    constexpr double most_for_drawing = 0.75;
    const double periods = std::max(1.0, std::ceil(drawing / (most_for_drawing * usable_share * refresh_period)));
    return periods * usable_share * refresh_period - drawing;
}

std::int64_t Pacer::due(double seconds, double speed, double budget, double stride) {
    // At "max" speed, stepping keeps to the frame's budget. A stated speed may drop frames, and take 50 ms for one.
    const double affordable = std::clamp(std::floor(top_speed_ * (std::isinf(speed) ? budget : 0.05)), 1.0, 0x1p53);
    if (std::isinf(speed)) {
        return std::llround(affordable);
    }
    double whole = 0;
    owed_ = std::modf(owed_ + seconds * speed / stride, &whole);
    return std::llround(std::min(whole * stride, affordable));
}

void Pacer::record(std::int64_t generations, double seconds) {
    // One lucky frame must not bring on a very long one.
    const double speed = static_cast<double>(generations) / std::max(seconds, 1e-6);
    top_speed_ = top_speed_ == 0 ? speed : 0.7 * top_speed_ + 0.3 * std::min(speed, 4 * top_speed_);
}

void Speedometer::count(std::int64_t generations) {
    if (!stopwatch_) {
        stopwatch_.emplace();
        return;
    }
    generations_ += generations;
    if (stopwatch_->seconds() >= 1) {
        reading_ = static_cast<double>(std::exchange(generations_, 0)) / stopwatch_->lap();
    }
}

std::string speed_text(double generations_a_second) {
    const bool is_whole = generations_a_second >= 10 && generations_a_second < 1e6;
    return is_whole ? fmt::format("{:.0f} gen/s", generations_a_second)
                    : fmt::format("{:.2g} gen/s", generations_a_second);
}

} // namespace chromalife::editor
