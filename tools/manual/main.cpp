// Usage: chromalife_write_manual FOLDER. The build runs it.
#include "formats/streams/output_file.hpp"
#include "manual/manual.hpp"

int main(int argc, char** argv) try {
    using namespace chromalife;
    const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
    std::filesystem::create_directories(folder);
    const auto write = [&](const char* name, std::string (*contents)(manual::Commands)) {
        io::write_file(folder / name, [&](const ByteSink& sink) { sink(contents(cli::command_infos())); });
    };
    write("chromalife.1", manual::man_page);
    write("flags.md", manual::flags_page);
    write("chromalife.bash", manual::bash_completion);
    write("_chromalife", manual::zsh_completion);
    write("chromalife.fish", manual::fish_completion);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
