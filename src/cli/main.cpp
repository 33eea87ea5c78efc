#include "cli/commands.hpp"
#include "cli/exit_status.hpp"
#include "system/platform/files.hpp"

int main(int argc, char** argv) {
    using namespace chromalife;
    using namespace chromalife::cli;
    platform::reserve_standard_streams();
    return exit_status_of([&] {
        const std::optional<Arguments> arguments = parse_arguments(argc, argv);
        // In the order of Command.
        constexpr std::array commands{window_command, run_command,  identify_command, bench_command,
                                      check_command,  info_command, presets_command};
        return arguments ? commands.at(static_cast<std::size_t>(arguments->command))(*arguments) : 0;
    });
}
