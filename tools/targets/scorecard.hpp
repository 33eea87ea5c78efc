#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <string>

namespace chromalife::targets {

/// Does some work, and returns how much of it that makes in a second.
using Timed = std::function<double()>;

/// The median ratio of two rates. They take turns, so that a noisy machine slows both alike.
inline double median_ratio(const Timed& rate, const Timed& other_rate) {
    std::array<double, 7> ratios{};
    std::ranges::generate(ratios, [&] { return rate() / other_rate(); });
    std::ranges::sort(ratios);
    return ratios[ratios.size() / 2];
}

class Scorecard {
public:
    explicit Scorecard(std::string filter) : filter_(std::move(filter)) {}

    /// The names of a measurement's several results start with its own.
    [[nodiscard]] bool wants(std::string_view name) const {
        return name.find(filter_) != std::string_view::npos || filter_.starts_with(name);
    }
    void at_least(std::string_view name, double measured, double target) {
        score(name, measured, "least", target, measured >= target);
    }
    void at_most(std::string_view name, double measured, double target) {
        score(name, measured, "most", target, measured <= target);
    }
    [[nodiscard]] bool all_met() const { return all_met_; }

private:
    void score(std::string_view name, double measured, std::string_view bound, double target, bool met) {
        fmt::print("{:<60} {:>7.2f}   at {:<5} {:<5} {}\n", name, measured, bound, target, met ? "met" : "MISSED");
        std::fflush(stdout);
        all_met_ = all_met_ && met;
    }

    std::string filter_;
    bool all_met_ = true;
};

void check_speed(Scorecard& card);
void check_sleep(Scorecard& card);
void check_lenia(Scorecard& card);
void check_programs(Scorecard& card);
void check_census(Scorecard& card);
/// Needs a display.
void check_window(Scorecard& card);
/// Needs a display and a JACK server, on Linux.
void check_live(Scorecard& card);

} // namespace chromalife::targets
