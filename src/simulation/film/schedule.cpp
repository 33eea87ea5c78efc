#include "simulation/film/schedule.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace chromalife::film {
namespace {

/// A number of generations this near to a whole number counts as whole.
constexpr double rounding = 1e-6;

} // namespace

Options until_cut(Options film, const ResolvedScene& scene, std::int64_t frames_before) {
    if (!film.duration || (!scene.next && frames_before == 0)) {
        return film;
    }
    if (film.loops) {
        throw InputError("--loop cannot join a film of several scenes; take 'next' and 'length' out of the scene");
    }
    const double left = std::round(*film.duration * film.fps) - static_cast<double>(frames_before);
    film.duration =
        (scene.next ? std::min(left, std::max(1.0, std::round(scene.next->after * film.fps))) : left) / film.fps;
    return film;
}

Schedule::Schedule(const Options& options, const ResolvedScene& scene)
    : options_(options), clock_(scene.timeline.script.clock), time_zero_(scene.timeline.script.time_zero),
      first_(scene.first_shown_generation()), start_(scene.timeline.script.time_of(first_)) {
    start_ = std::isinf(start_) ? 0 : start_;
    const std::int64_t most = max_generation - first_;
    if (options.duration) {
        if (std::isinf(scene.settings.view.speed)) {
            throw InputError("--duration needs a --speed in generations a second, not 'max'");
        }
        frames_ = std::llround(*options.duration * options.fps);
        const double exact = std::min(generations_at(start_ + *options.duration), 0x1p62);
        generations_ = std::llround(options.loops && exact > 0 ? std::max(1.0, exact) : std::ceil(exact - rounding));
        stretch_ = options.loops && exact > 0 ? static_cast<double>(generations_) / exact : 1;
    } else {
        generations_ = options.generations.value_or(0);
        frames_ = options.loops ? ceil_div(generations_, options.every) : generations_ / options.every + 1;
    }
    if (generations_ > most) {
        throw InputError(fmt::format("{}: the world is at generation {} and the last is {}, so at most {} are left",
                                     options.duration ? "--duration" : "-n", first_, max_generation, most));
    }
    if (frames_ == 0) {
        throw InputError(options.duration ? "--duration is shorter than half a frame" : "--loop needs -n 1 or more");
    }
}

double Schedule::time_of(std::int64_t frame) const {
    const double fps = options_.loops ? static_cast<double>(frames_) / *options_.duration : options_.fps;
    return start_ + static_cast<double>(frame) / fps;
}

double Schedule::generations_at(double time) const {
    return stretch_ * std::max(0.0, clock_.generations_at(time) - clock_.generations_at(start_));
}

Instant Schedule::instant(std::int64_t frame) const {
    if (!options_.duration) {
        const std::int64_t generation = std::min(first_ + frame * options_.every, last());
        const double time = clock_.time_of(static_cast<double>(generation - time_zero_));
        return {std::isinf(time) ? start_ : time, generation};
    }
    const double time = time_of(frame);
    const double made = generations_at(time);
    // Where several generations pass in a frame, a blend of the last two would show nothing.
    if (frame > 0 && made - generations_at(time_of(frame - 1)) >= 2 - rounding) {
        return {time, std::min<std::int64_t>(first_ + std::llround(std::floor(made + rounding)), last())};
    }
    const double whole = std::max(0.0, std::ceil(made - rounding));
    // A world that is paused between two generations shows the one that it has made, as the window does.
    const bool is_paused = generations_at(std::midpoint(time, time_of(frame + 1))) == made;
    return {time, std::min<std::int64_t>(first_ + std::llround(whole), last()),
            whole - made > rounding ? (is_paused ? 1 : whole - made) : 0};
}

Instant Schedule::end() const {
    return options_.duration ? Instant{start_ + *options_.duration, last()}
                             : instant(ceil_div(generations_, options_.every));
}

} // namespace chromalife::film
