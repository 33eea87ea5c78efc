#include "bindings/web/device_test.hpp"

#include "bindings/web/opening.hpp"
#include "cli/check/check.hpp"
#include "core/base/stopwatch.hpp"

namespace chromalife::web {
namespace {

std::vector<check::Case> cases_for(const gl::Device* device) {
    std::vector<check::Case> cases = check::cases(true);
    std::erase_if(cases, [&](const check::Case& one) { return !check::applies_to(one, device); });
    return cases;
}

} // namespace

Json list_cases(const gl::Device* device) {
    Json commands = Json::array();
    for (const check::Case& one : cases_for(device)) {
        commands.push_back(one.command());
    }
    return commands;
}

std::string run_case(std::size_t number, const gl::Device* device) {
    return check::find_fault(cases_for(device).at(number), device);
}

std::string quick_fault(const gl::Device& device) {
    // Naming a depth leaves the colors out, whose shaders would take longer to compile than all the rest.
    return check::find_fault({"--engine gpu --size 135x20 --fuse 1 --seed 1", 9}, &device);
}

double measure_speed(const Json& arguments, Backends& backends) {
    Opening opening(arguments);
    opening.engine.sleep = false;
    opening.engine.may_leap = false;
    Simulator simulator(resolve(opening.request), opening.engine, backends);
    const auto run = [&](std::int64_t generations) {
        return seconds_for([&] {
            simulator.advance(generations);
            simulator.engine().finish();
        });
    };
    // The first run compiles shaders and touches the memory.
    static_cast<void>(run(8));
    std::int64_t generations = 8;
    while (run(generations) < 0.1) {
        generations *= 2;
    }
    std::array seconds{run(generations), run(generations), run(generations)};
    std::ranges::sort(seconds);
    return static_cast<double>(generations) / seconds[1];
}

} // namespace chromalife::web
