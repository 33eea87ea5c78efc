#pragma once

#include "core/rules/lenia_tables.hpp"
#include "core/rules/mnca.hpp"
#include "core/rules/rule_tree.hpp"
#include "core/rules/state_code.hpp"
#include "core/world/levels.hpp"
#include "core/world/world.hpp"
#include "engine/cells/reference/interpreter.hpp"

/// What a generation does to one cell and its trail, as docs/internals/model.md says it.
namespace chromalife::model {

class Judge {
public:
    Judge() = default;
    Judge(const PerChannel<Rule>& rules, int channel)
        : rule_(rules[channel]), family_(rule_.family()), channel_(channel),
          has_marks_{rules[0].has_marks(), rules[1].has_marks(), rules[2].has_marks()} {
        if (rule_.as<Mnca>() != nullptr) {
            std::ranges::transform(rule_.as<Mnca>()->neighborhoods, std::back_inserter(neighborhoods_),
                                   &Mnca::Region::offsets);
        } else if (family_ == RuleFamily::lenia) {
            kernels_ = kernel_tables(rules);
            std::erase_if(kernels_, [=](const KernelTable& kernel) { return kernel.target != channel; });
        } else {
            neighborhoods_ = {rule_.neighborhood.offsets()};
        }
    }

    /// Comes before the cells of each generation are judged. That one is being read, and the world outlives the step.
    void begin(const World& world, std::int64_t generation) {
        if (rule_.is_program()) {
            inputs_ = std::make_shared<const ProgramInputs>(world, channel_, generation);
        }
    }

    /// `state_at(channel, Point)` tells of any place, inside the world or not.
    template <typename StateAt>
    [[nodiscard]] std::uint8_t next_state(Point cell, StateAt state_at) const {
        const auto state_near = [&](int channel, Point offset) -> int {
            return state_at(channel, Point{cell.x + offset.x, cell.y + offset.y, cell.z + offset.z});
        };
        const auto count = [&](int channel, std::span<const Point> offsets) {
            const auto count_of = [&](auto is_alive) {
                return static_cast<int>(std::ranges::count_if(
                    offsets, [&](Point offset) { return is_alive(state_near(channel, offset)); }));
            };
            return has_marks_[channel] ? count_of([](int state) { return state % 2 == 1; })
                                       : count_of([](int state) { return state == 1; });
        };
        const int state = state_near(channel_, {});
        switch (family_) {
        case RuleFamily::non_totalistic: {
            std::size_t block = 0;
            for_each_cell({{-1, -1}, {3, 3}},
                          [&](Point offset) { block = 2 * block + (state_near(channel_, offset) == 1 ? 1 : 0); });
            return lives_or_ages(state, rule_.as<BlockTable>()->test(block));
        }
        case RuleFamily::life_like:
        case RuleFamily::wide:
        case RuleFamily::volume:
            return lives_or_ages(state, state <= 1 && (state == 1 ? rule_.counts().survival : rule_.counts().birth)
                                                          .contains(count(channel_, neighborhoods_[0])));
        case RuleFamily::mnca: {
            std::array<int, Mnca::max_neighborhoods> counts{};
            for (std::size_t i = 0; i < neighborhoods_.size(); ++i) {
                counts[i] = count(rule_.as<Mnca>()->neighborhoods[i].channel.value_or(channel_), neighborhoods_[i]);
            }
            return lives_or_ages(state, rule_.as<Mnca>()->lives_next(state == 1, counts));
        }
        case RuleFamily::tree:
            return rule_.as<RuleTree>()->next_state([&](Point offset) { return state_near(channel_, offset); });
        case RuleFamily::lenia:
            return next_level(state, growth(state_near));
        case RuleFamily::program:
            return Interpreter(*rule_.as<RuleProgram>(), *inputs_, channel_, cell, state_near).next_state();
        }
        unknown_family();
    }

private:
    template <typename StateNear>
    [[nodiscard]] std::int32_t growth(StateNear state_near) const {
        std::int32_t change = 0;
        for (const KernelTable& kernel : kernels_) {
            std::int32_t sum = 0;
            for (int y = -kernel.radius; y <= kernel.radius; ++y) {
                for (int x = -kernel.radius; x <= kernel.radius; ++x) {
                    const int times = (x == 0 ? 2 : 1) * (y == 0 ? 2 : 1);
                    sum += times * kernel.weight(std::abs(x), std::abs(y)) * state_near(kernel.source, {x, y});
                }
            }
            change += kernel.change(sum);
        }
        return change;
    }

    [[nodiscard]] std::uint8_t lives_or_ages(int state, bool is_favored) const {
        return static_cast<std::uint8_t>(state <= 1 && is_favored ? 1 : (state == 0 ? 0 : (state + 1) % rule_.states));
    }

    Rule rule_;
    RuleFamily family_{};
    int channel_ = 0;
    PerChannel<bool> has_marks_{};
    std::vector<std::vector<Point>> neighborhoods_;
    std::vector<KernelTable> kernels_;
    std::shared_ptr<const ProgramInputs> inputs_;
};

/// With levels, `state` is the one before any rain, which then raises the trail too.
[[nodiscard]] inline float next_trail(const World& world, StateCode code, float trail, int previous, int state) {
    if (world.has_levels()) {
        const bool rests = world.trail == TrailMode::transition && state == previous;
        return rests ? trail : std::max(brightness(state, world.full_level()), trail - world.v0);
    }
    const bool is_alive = code.is_alive(state);
    if (world.trail == TrailMode::transition && is_alive == code.is_alive(previous)) {
        return trail;
    }
    return std::clamp(trail + (is_alive ? world.v1 : -world.v0), 0.0F, 1.0F);
}

} // namespace chromalife::model
