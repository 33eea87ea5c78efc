#include "core/world/program_inputs.hpp"

#include "core/world/stencils.hpp"

namespace chromalife {

ProgramInputs::ProgramInputs(const World& world, int channel, std::int64_t generation)
    : world_(world), channel_(channel), generation_(generation) {
    const RuleProgram& program = *world.rules[channel].as<RuleProgram>();
    for (const RuleProgram::Parameter& parameter : program.parameters) {
        parameters_.push_back(parameter.value_in(world.parameters));
    }
    const auto word = [](std::int64_t value) { return static_cast<std::uint32_t>(value); };
    for (int call = 0; call < program.tree.random_calls; ++call) {
        const PhiloxBlock block = philox({word(generation), word(generation >> 32), word(call),
                                          static_cast<std::uint32_t>(Stream::programs) | word(channel)},
                                         world.seed);
        noise_keys_.push_back({block[0], block[1]});
    }
}

program::Value ProgramInputs::uniform(program::Op op, program::Value number) const {
    const Size size = world_.whereabouts ? world_.whereabouts->whole : world_.size;
    switch (op) {
    case program::Op::parameter:
        return parameters_[number];
    case program::Op::width:
        return static_cast<program::Value>(size.width);
    case program::Op::height:
        return static_cast<program::Value>(size.height);
    case program::Op::channel:
        return channel_;
    case program::Op::generation:
        return static_cast<program::Value>(generation_ & 0x7fff'ffff);
    default:
        return number;
    }
}

program::Value ProgramInputs::map_at(Whereabouts::Pair place) const {
    return world_.stencils.map ? world_.stencils.map->at({place[0], place[1]}) : 0;
}

} // namespace chromalife
