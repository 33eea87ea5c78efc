#include "simulation/objects/flight.hpp"

#include <cmath>
#include <numeric>

namespace chromalife::objects {

Velocity Velocity::operator-(const Velocity& other) const {
    const Point both{shift.x * other.period - other.shift.x * period, shift.y * other.period - other.shift.y * period};
    const Index divisor = std::gcd(std::gcd(both.x, both.y), period * other.period);
    return {{both.x / divisor, both.y / divisor}, period * other.period / divisor};
}

Box moved_back(const Box& box, const Velocity& velocity, Index generation) {
    const auto back = [&](auto divide) {
        return moved(box, {divide(-velocity.shift.x * generation, velocity.period),
                           divide(-velocity.shift.y * generation, velocity.period)});
    };
    return box_around(back(floor_div), back([](Index a, Index b) { return -floor_div(-a, b); }));
}

bool stays_clear(const Box& moving, const Box& fixed, Index distance, const Leg& first, const Leg& second,
                 const Leg& lead) {
    // The shifts of the moving box at which the two are near.
    const Point low{fixed.origin.x - moving.end().x + 1 - distance, fixed.origin.y - moving.end().y + 1 - distance};
    const Point high{fixed.end().x - 1 - moving.origin.x + distance, fixed.end().y - 1 - moving.origin.y + distance};
    const auto real = [](Index value) { return static_cast<double>(value); };
    const auto separates = [&](Point axis) {
        const auto along = [=](const Leg& leg) {
            return axis.x * leg.velocity.shift.x + axis.y * leg.velocity.shift.y;
        };
        if (along(first) < 0 || along(second) < 0) {
            return false;
        }
        double gap = 0;
        double magnitude = 0;
        const auto gone = [&](const Leg& leg) {
            return real(along(leg)) * real(leg.least) / real(leg.velocity.period);
        };
        for (const double term :
             {gone(first), gone(second), gone(lead), -real(axis.x) * real((axis.x > 0 ? high : low).x),
              -real(axis.y) * real((axis.y > 0 ? high : low).y)}) {
            gap += term;
            magnitude += std::abs(term);
        }
        return gap > magnitude * 1e-14; // Far out on the plane, rounding must not pass for a gap.
    };
    const auto across = [](const Leg& leg) { return Point{-leg.velocity.shift.y, leg.velocity.shift.x}; };
    return std::ranges::any_of(std::array{Point{1, 0}, Point{0, 1}, across(first), across(second)},
                               [&](Point axis) { return separates(axis) || separates({-axis.x, -axis.y}); });
}

} // namespace chromalife::objects
