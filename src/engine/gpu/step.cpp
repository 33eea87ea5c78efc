#include "engine/gpu/step.hpp"

namespace chromalife::gpu {

std::unique_ptr<Step> make_step(const World& world, Channels channels, const Plan& plan, const gl::Device& device) {
    switch (world.rules[channels.first].family()) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
    case RuleFamily::volume:
        return make_near_step(world, channels, device);
    case RuleFamily::wide:
        return make_wide_step(world, channels, plan, device);
    }
    unknown_family();
}

double step_bytes(const Rule& rule, const Plan& plan) {
    switch (rule.family()) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
    case RuleFamily::volume:
        return 0;
    case RuleFamily::wide:
        return wide_step_bytes(rule, plan);
    }
    unknown_family();
}

} // namespace chromalife::gpu
