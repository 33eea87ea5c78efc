// Looks for lively rules for much longer than the window would, and prints each with its score.
#include "core/base/text.hpp"
#include "simulation/discovery/search.hpp"
#include "simulation/scene/scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

using namespace chromalife;
using namespace chromalife::discovery;

namespace {

std::string line_for(const Rules& rules, const Trial& trial) {
    const std::string flags = rules[0] == rules[1] && rules[0] == rules[2]
                                  ? fmt::format("--rule {}", to_string(rules[0]))
                                  : fmt::format("--red-rule {} --green-rule {} --blue-rule {}", to_string(rules[0]),
                                                to_string(rules[1]), to_string(rules[2]));
    return fmt::format("{:.3f} {} cover={:.3f} motion={:.2f} flicker={:.2f} patchiness={:.2f} {}\n", trial.score(),
                       fate_names.at(static_cast<std::size_t>(trial.fate())), trial.cover, trial.motion, trial.flicker,
                       trial.patchiness, flags);
}

Search search_for(const std::string& what, int seed) {
    const auto* const name = std::ranges::find(breed_names, what);
    if (name == breed_names.end()) {
        World world = resolve({.file = what}).settings.world;
        world.seed = seed;
        std::cerr << line_for(world.rules, run_trial(world));
        return {world, Search::Scope::variations};
    }
    Dice dice(seed);
    World world{.rules = random_rules(static_cast<Breed>(name - breed_names.begin()), dice),
                .seed = static_cast<std::uint64_t>(seed)};
    world.soup.kind = world.radius() > 1 ? Soup::Kind::patchy : Soup::Kind::uniform;
    return {world, Search::Scope::whole_breed};
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        std::cerr << fmt::format("usage: chromalife-find BREED|SCENE.toml SEED TRIALS\nA BREED is one of {}.\n",
                                 fmt::join(breed_names, ", "));
        return 2;
    }
    constexpr int most = 1'000'000'000;
    Search search = search_for(argv[1], static_cast<int>(parse_integer(argv[2], 0, most)));
    for (const auto trials = parse_integer(argv[3], 0, most); search.trials() < trials;) {
        if (const std::optional<Candidate> found = search.try_next()) {
            std::cout << line_for(found->rules, found->trial) << std::flush;
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "chromalife-find: " << error.what() << '\n';
    return 2;
}
