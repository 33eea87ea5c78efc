#include "app/budget/budget.hpp"
#include "cli/commands.hpp"
#include "core/base/text.hpp"
#include "simulation/scene/presets.hpp"
#include "support/debug_context.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Runs the real command, in this process.
class Studio : public Shell {
public:
    Studio() { const DebugContext loads_the_functions; }

    /// What a longer run adds to a shorter one is the cost of its frames alone. `flags` has {} for the length.
    [[nodiscard]] gl::Costs costs_of_frame(const std::string& flags, int first = 4, int frames = 4) const {
        const gl::Costs shorter = costs_of_run(flags, first);
        const gl::Costs longer = costs_of_run(flags, first + frames);
        const auto each = [&](int gl::Costs::* kind) {
            return static_cast<int>(ceil_div(longer.*kind - shorter.*kind, frames));
        };
        return {each(&gl::Costs::waits), each(&gl::Costs::reads), each(&gl::Costs::new_objects),
                each(&gl::Costs::barriers)};
    }

private:
    [[nodiscard]] gl::Costs costs_of_run(std::string flags, int length) const {
        flags.replace(flags.find("{}"), 2, std::to_string(length));
        std::vector<std::string> words{"chromalife", "run", "--engine", "gpu", "--seed", "1", "--skip", "0"};
        for (const std::string_view word : split(flags, ' ')) {
            words.push_back(word.starts_with("out") ? path(std::string(word)).string() : std::string(word));
        }
        std::vector<const char*> pointers(words.size());
        std::ranges::transform(words, pointers.begin(), &std::string::c_str);
        gl::Ledger ledger;
        REQUIRE(cli::run_command(cli::parse_arguments(static_cast<int>(words.size()), pointers.data()).value()) == 0);
        return ledger.take();
    }
};

void check_frame(const gl::Costs& costs, int worlds = 1) {
    INFO(costs);
    CHECK(costs.reads > 0);
    CHECK(costs.waits + costs.reads <= most_waits_and_reads);
    CHECK(costs.new_objects == 0);
    CHECK(costs.barriers <= worlds * most_barriers);
}

} // namespace

TEST_CASE_METHOD(Studio, "a frame of every preset stays within the budget") {
    for (const std::string& name : preset_names()) {
        INFO(name);
        check_frame(costs_of_frame(fmt::format("--preset {} --frame 160x90 -n {{}} -o out.mp4", name), 3, 2));
    }
}

TEST_CASE_METHOD(Studio, "a frame of every kind of picture stays within the budget, for every kind of world") {
    const std::string world = GENERATE("--size 300x200 --tile 128", "--size 96 --rule /2/3 --rain 900",
                                       "--size 96 --rule WireWorld --edges dead", "--size 96 --rule Lenia --rain 900",
                                       "--size 24 --rule 4/4/5/M --slice 12");
    for (const char* picture :
         {"", "--bits 16 ", "--bits 16 --frame 120x90 --zoom 1 ", "--alpha ", "--palette states ", "--highlight 1 ",
          "--palette ember --zoom 2 ", "--zoom 0.25 ", "--filter smooth --bloom 0.5 --gradient fire --zoom 2 "}) {
        INFO(world << ' ' << picture);
        check_frame(costs_of_frame(fmt::format("{} {}-n {{}} -o out-{{generation}}.png", world, picture)));
    }
}

TEST_CASE_METHOD(Studio, "a frame of every kind of film stays within the budget") {
    for (const char* flags :
         {"-n {} -o out.mp4", "--size 96 --trail off -n {} -o out.gif", "--size 96 --bits 16 -n {} -o out.mov",
          "--size 96 --reverse -n {} -o out.mp4", "--size 96 --edges klein -n {} -o out.mp4",
          "--size 96 --fps 2 --speed 1 --duration {} -o out.mp4",
          "--size 96 --bits 16 --fps 2 --speed 1 --duration {} -o out.mkv",
          "--size 96 --rule Lenia --fps 2 --speed 1 --duration {} -o out.mp4"}) {
        INFO(flags);
        const bool is_blended = std::string_view(flags).find("--duration") != std::string_view::npos;
        gl::Costs costs = costs_of_frame(flags);
        if (is_blended) { // Each second has two frames.
            costs = {(costs.waits + 1) / 2, (costs.reads + 1) / 2, costs.new_objects, (costs.barriers + 1) / 2};
        }
        check_frame(costs);
    }
}

TEST_CASE_METHOD(Studio, "the join of a loop, which runs three worlds, stays on the device") {
    const std::string rule = GENERATE("/2/3", "Lenia");
    check_frame(costs_of_frame(fmt::format("--size 96 --rule {} --skip 30 --loop -n {{}} -o out.mp4", rule), 12, 12),
                3);
}
