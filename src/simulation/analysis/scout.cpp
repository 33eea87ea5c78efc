#include "simulation/analysis/scout.hpp"

#include "core/base/stopwatch.hpp"
#include "core/base/text.hpp"
#include "simulation/simulator/backends.hpp"
#include "system/platform/machine.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace chromalife::analysis {
namespace {

struct OutOfTime : std::exception {};

std::unique_ptr<Engine> make_bare_engine(const Simulator& simulator, const Channels& channels, int recordings,
                                         std::function<void()> heartbeat) {
    const World world = without_soup(without_trails(simulator.world()));
    EngineOptions options = simulator.engine_options();
    options.heartbeat = std::move(heartbeat);
    auto engine = simulator.backends().make_engine(world, options);
    if (world.is_unbounded()) {
        return engine;
    }
    const double needed = recordings * Recording::bytes_needed(world, channels);
    if (const auto free = static_cast<double>(platform::free_memory()); needed > free) {
        throw InputError(fmt::format("the generations to compare need {}, and {} is free; try a smaller --size",
                                     format_bytes(needed), format_bytes(free)));
    }
    return engine;
}

} // namespace

Scout::Scout(const Simulator& simulator, Channels channels, int marks, Heartbeat heartbeat)
    : channels_(std::move(channels)), heartbeat_(std::move(heartbeat)),
      is_cheap_to_read_(simulator.engine_options().kind == EngineKind::cpu && !simulator.world().is_unbounded()),
      engine_(make_bare_engine(simulator, channels_, marks + 1, [this] { beat(); })),
      start_{0, Recording(simulator.engine(), channels_)} {
    return_to(start_);
}

void Scout::beat() const {
    heartbeat_(generation_);
    if (is_out_of_time_ && is_out_of_time_()) {
        throw OutOfTime();
    }
}

void Scout::heed_only(int channel) {
    if (!whole_start_) {
        whole_start_ = std::move(start_);
    }
    return_to(*whole_start_);
    channels_ = {channel};
    start_ = mark();
    engine_->restart(World(engine_->world()));
    return_to(start_);
}

void Scout::go_to(std::int64_t generation) {
    if (generation < generation_) {
        return_to(start_);
    }
    while (generation_ < generation) {
        beat();
        const std::int64_t now = std::min(stride_, generation - generation_);
        const double taken = seconds_for([&] {
            engine_->advance(now);
            engine_->wait();
        });
        generation_ += now;
        if (taken < 0.1 && now == stride_) {
            stride_ *= 2;
        } else if (taken > 0.4 && stride_ > 1) {
            stride_ /= 2;
        }
    }
}

void Scout::return_to(const Mark& mark) {
    mark.cells.put_back(*engine_);
    generation_ = mark.generation;
}

bool Scout::outgrows(std::int64_t generation, Likeness likeness, double seconds) {
    const Box& first = start_.cells.bounds();
    const Index reach = generation * engine_->world().radius();
    const Box cone{{first.origin.x - reach, first.origin.y - reach},
                   {first.size.width + 2 * reach, first.size.height + 2 * reach}};
    const auto has_left_cone = [&] {
        const Box cells = engine_->bounds();
        return likeness == Likeness::in_place
                   ? !cells.empty() && intersection(cells, cone) != cells
                   : cells.size.width > cone.size.width || cells.size.height > cone.size.height;
    };
    const Mark here = mark();
    is_out_of_time_ = [=, stopwatch = Stopwatch()] { return stopwatch.seconds() > seconds; };
    bool has_left = false;
    try {
        // Far enough for anything but the slowest spaceships.
        for (std::int64_t jump = 1; jump < 32 * generation && !has_left && engine_->method().jumps(); jump *= 2) {
            beat();
            engine_->advance(jump);
            has_left = has_left_cone();
        }
    } catch (const OutOfTime&) { // NOLINT(bugprone-empty-catch): nothing has been proved.
    } catch (const Outgrown&) {  // NOLINT(bugprone-empty-catch): nor here.
    }
    is_out_of_time_ = nullptr;
    return_to(here);
    return has_left;
}

std::uint64_t Scout::fingerprint(Likeness likeness, int attempt) const {
    const auto [origin, size] = engine_->bounds();
    std::vector<std::int64_t> facts;
    if (!Box{origin, size}.empty()) {
        facts = {size.width, size.height};
        if (likeness == Likeness::in_place) {
            facts.insert(facts.end(), {origin.x, origin.y});
        }
    }
    // A device counts its cells far faster than it hands them over, and the counts of a large soup are telling enough.
    if (attempt == 0 && !is_cheap_to_read_) {
        const Population population = engine_->population();
        std::ranges::transform(channels_, std::back_inserter(facts), [&](int channel) { return population[channel]; });
    } else {
        facts.push_back(static_cast<std::int64_t>(shape_digest(*engine_, channels_, attempt)));
    }
    return XXH3_64bits(facts.data(), std::span(facts).size_bytes());
}

} // namespace chromalife::analysis
