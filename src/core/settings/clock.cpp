#include "core/settings/clock.hpp"

#include <algorithm>
#include <limits>

namespace chromalife {
namespace {

/// The integral of eased() from 0.
double eased_sum(Ease ease, double x) {
    switch (ease) {
    case Ease::linear:
        return x * x / 2;
    case Ease::smooth:
        return x * x * x * (1 - x / 2);
    case Ease::in:
        return x * x * x / 3;
    case Ease::out:
        return x * x * (1 - x / 3);
    case Ease::step:
        break;
    }
    return 0;
}

double seconds_to_make(double generations, double speed) {
    return generations <= 0 ? 0 : (speed > 0 ? generations / speed : std::numeric_limits<double>::infinity());
}

} // namespace

double eased(Ease ease, double share) {
    const double x = std::clamp(share, 0.0, 1.0);
    switch (ease) {
    case Ease::linear:
        return x;
    case Ease::smooth:
        return x * x * (3 - 2 * x);
    case Ease::in:
        return x * x;
    case Ease::out:
        return x * (2 - x);
    case Ease::step:
        break;
    }
    return x < 1 ? 0 : 1;
}

double Clock::Stretch::generations_after(double seconds) const {
    return generations + from * seconds + (length > 0 ? (to - from) * length * eased_sum(ease, seconds / length) : 0);
}

void Clock::glide_until(double time, double speed, Ease ease) {
    Stretch& last = stretches_.back();
    last.length = std::max(0.0, time - last.start);
    last.to = speed;
    last.ease = ease;
    stretches_.push_back({.start = last.start + last.length,
                          .generations = last.generations_after(last.length),
                          .from = speed,
                          .to = speed});
}

double Clock::time_to_glide_until(double generations, double speed, Ease ease) const {
    const Stretch& last = stretches_.back();
    return last.start +
           seconds_to_make(generations - last.generations, last.from + (speed - last.from) * eased_sum(ease, 1));
}

double Clock::generations_at(double time) const {
    const auto later = std::ranges::upper_bound(stretches_, time, {}, &Stretch::start);
    return later == stretches_.begin() ? time * stretches_[0].from
                                       : (later - 1)->generations_after(time - (later - 1)->start);
}

double Clock::time_of(double generations) const {
    if (generations <= 0) {
        return -seconds_to_make(stretches_[0].from > 0 ? -generations : 0, stretches_[0].from);
    }
    const Stretch& stretch = *(std::ranges::lower_bound(stretches_, generations, {}, &Stretch::generations) - 1);
    if (stretch.from == stretch.to || stretch.ease == Ease::step) {
        return stretch.start + seconds_to_make(generations - stretch.generations, stretch.from);
    }
    double early = 0;
    double late = stretch.length;
    for (int halving = 0; halving < 60; ++halving) {
        const double middle = (early + late) / 2;
        (stretch.generations_after(middle) < generations ? early : late) = middle;
    }
    return stretch.start + late;
}

} // namespace chromalife
