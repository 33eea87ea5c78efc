#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/exit_status.hpp"
#include "cli/mpi/mpi_link.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/spread/spread_engine.hpp"
#include "system/platform/files.hpp"
#include "system/platform/interrupts.hpp"
#include "system/platform/machine.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <thread>

namespace chromalife {
namespace {

constexpr std::string_view usage = R"(Runs one world across the processes of an MPI job, each with its own GPU.

Usage: mpirun -n N chromalife-mpi run [FILE] [OPTIONS]

The options are those of 'chromalife run', and 'chromalife run --help' lists them.
It refuses --until-stable, --loop, --keep-trails view, --engine hashlife, and edges other than wrap and dead.
Only the first process prints and writes.
)";

/// The processes on a machine share its cores and its memory evenly.
spread::MachineShare share_machine(MpiLink& link) {
    const int cores = cpu::threads_within(static_cast<int>(std::thread::hardware_concurrency()), platform::cpu_quota());
    omp_set_num_threads(std::clamp(cores / link.local_processes(), 1, cpu::available_threads()));
    // Its number among the processes there decides which GPU it gets.
    const auto open_engines = [turn = link.local_rank()](std::optional<int> device) {
        return std::make_shared<OpenGlBackends>(device, nullptr, turn);
    };
    spread::MachineShare share{open_engines, {.most_bytes = platform::free_memory() / link.local_processes()}};
    link.wait_for_all(); // None takes any memory until all have looked.
    return share;
}

int lead(std::span<const char* const> words, spread::ProcessGroup& group) {
    const std::string_view command = words.size() > 1 ? words[1] : "";
    if (std::ranges::any_of(words, [](std::string_view word) { return word == "--help" || word == "-h"; })) {
        cli::print_result(usage);
        return 0;
    }
    if (command != "run" && command != "--version") {
        throw InputError("chromalife-mpi has one command, as in 'mpirun -n 4 chromalife-mpi run --size 65536 -n 1000'");
    }
    const std::optional<cli::Arguments> arguments = cli::parse_arguments(static_cast<int>(words.size()), words.data());
    if (!arguments) {
        return 0;
    }
    for (const char* const flag : {"--until-stable", "--loop"}) { // They keep something of every cell in one place.
        if (arguments->has(flag)) {
            throw InputError(fmt::format("{} cannot be spread over processes; use 'chromalife run'", flag));
        }
    }
    const auto make_world = [&](const World& world, const EngineOptions& chosen, const EngineRegistry& engines) {
        return std::make_unique<spread::SpreadEngine>(world, chosen, group, engines);
    };
    return cli::run_with(*arguments, make_world, [&](const Scene& scene) { // Now, and not hours into the job.
        Settings settings = scene.settings;
        if (settings.world.stencils.has_videos()) {
            throw InputError(
                "a video as --mask, --emit or --map cannot be spread over processes; use 'chromalife run'");
        }
        for (const Keyframe& keyframe : scene.timeline.upcoming) {
            settings = after(settings, keyframe);
            spread::check_can_be_spread(settings.world, arguments->engine_options());
        }
    });
}

} // namespace
} // namespace chromalife

int main(int argc, char** argv) {
    using namespace chromalife;
    platform::reserve_standard_streams();
    MpiLink link;
    spread::MachineShare share = share_machine(link);
    if (link.rank() > 0) {
        platform::defer_interrupts(); // The first process decides when to stop, and needs this one to save.
        spread::Worker(link, std::move(share)).serve();
        return 0;
    }
    spread::ProcessGroup group(link, std::move(share));
    return cli::exit_status_of([&] { return lead({argv, static_cast<std::size_t>(argc)}, group); });
}
