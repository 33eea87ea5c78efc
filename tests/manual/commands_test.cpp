// It needs a display: see scripts/with-display.
#include "manual/pages.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

#include <regex>

using namespace chromalife;
using namespace chromalife::test;

namespace {

bool matches(const std::string& text, const char* pattern) {
    return std::regex_search(text, std::regex(pattern));
}

/// Worlds and frames of thousands a side, films, and the benchmark's own worlds would take minutes without a GPU.
std::string with_small_worlds(const std::string& command) {
    std::string shrunk = command;
    for (const auto& [large, small] : {std::pair{R"(--size \d{4}[\d,]*)", "--size 96"},
                                       {R"(--frame \d{4}\w*)", "--frame 96x54"},
                                       {R"(--duration \d+)", "--duration 0.1 --frame 96x54"}}) {
        shrunk = std::regex_replace(shrunk, std::regex(large), small);
    }
    return shrunk.starts_with("chromalife bench") && !matches(shrunk, "--size") ? shrunk + " --size 96" : shrunk;
}

class Reader : public Shell {
public:
    Reader() { std::filesystem::create_directory_symlink(source_path("docs"), path("docs")); }

    /// Whatever can be run without building the project again is run. Of the rest, what it names must exist.
    void follow(const std::string& shown) const {
        const std::string command =
            with_small_worlds(std::regex_replace(shown, std::regex("^scripts/run"), "chromalife"));
        if (std::smatch preset;
            std::regex_match(command, preset, std::regex(R"((cmake|cmake --build|ctest) --preset (\w+))"))) {
            CHECK_THAT(run(fmt::format("cd '{}'; {} --list-presets", source_path().string(), preset.str(1))),
                       mentions('"' + preset.str(2) + '"'));
        } else if (command == "chromalife check") { // It takes long, and the cli suite runs it.
            run("chromalife check --help");
        } else if (command.starts_with("mpirun ")) {
            if (attempt("command -v chromalife-mpi").status == 0) { // It is built only where there is MPI.
                run(std::string(lenient_open_mpi) + command);
            }
        } else if (command.starts_with("scripts/")) {
            run(fmt::format("test -x '{}'", source_path(command.substr(0, command.find(' '))).string()));
        } else if (matches(command,
                           R"(\bchromalife (run|identify|bench|check|info|presets)\b|^(echo|printf|ffmpeg) )")) {
            run(command);
        } else if (matches(command, "^chromalife( |$)")) {
            run(command +
                " & timeout 60 xdotool search --sync --name '^chromalife.*gen'; kill $!; wait $! || [ $? = 143 ]");
        } else {
            INFO("no test follows this: " << command);
            CHECK(matches(command, "^(cmake --install|cpack|sudo apt install) ")); // package_test.cpp does.
        }
    }
};

} // namespace

TEST_CASE("the commands that the manual shows work") {
    std::size_t count = 0;
    for (const auto& page : all_pages()) {
        const Reader reader;
        for (const std::string& command : commands_on(page)) {
            reader.follow(command);
            ++count;
        }
    }
    CHECK(count >= 25);
}

TEST_CASE_METHOD(Shell, "the scene that the manual shows opens") {
    write("gun.rle", "3o!");
    write("scene.toml", code_blocks(source_path("docs/reference/files.md"), "toml").at(0));
    CHECK(run("chromalife run scene.toml -n 0 --engine cpu") == "generation 0: 3 red, 5 green and 0 blue cells\n");
}

TEST_CASE("the manual's links lead to files and headings, and its pictures stay under 5 MB") {
    const std::regex link(R"re((?:\]\(|<img src=")(?!http)([^)"#]*)#?([^)"]*))re");
    for (const auto& page : all_pages()) {
        const std::string text = read_file(page);
        for (std::sregex_iterator found(text.begin(), text.end(), link); found != std::sregex_iterator(); ++found) {
            const auto target = found->str(1).empty() ? page : page.parent_path() / found->str(1);
            INFO(page << " links to " << found->str());
            CHECK(std::filesystem::exists(target));
            if (const std::string heading = found->str(2); !heading.empty()) {
                CHECK(replaced(replaced(lowercase(read_file(target)), ",", ""), " ", "-").find("#-" + heading + '\n') !=
                      std::string::npos);
            }
        }
    }
    std::uintmax_t bytes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("docs/images"))) {
        bytes += entry.is_regular_file() ? entry.file_size() : 0;
    }
    CHECK(bytes < 5'000'000);
}

TEST_CASE_METHOD(Shell, "the programs that the manual shows run, and the last is the preset") {
    const std::vector<std::string> programs = code_blocks(source_path("docs/guides/own-rule.md"), "c");
    for (const std::string& program : programs) {
        write("shown.ca", program);
        CHECK_THAT(run("chromalife run shown.ca --size 96 --seed 1 -n 9 --engine cpu"), !mentions(" 0 red"));
    }
    CHECK(programs.back() == read_file(source_path("docs/examples/spirals.ca")));
    CHECK_THAT(read_file(source_path("presets/spirals.toml")), mentions(programs.back()));
}

TEST_CASE("the manual's page of flags is the one that the build writes") {
    INFO("copy build/manual/flags.md to docs/reference");
    CHECK(read_file(source_path("docs/reference/flags.md")) == read_file(CHROMALIFE_BUILD_FOLDER "/manual/flags.md"));
}
