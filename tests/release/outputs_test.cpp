#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

#include <sstream>
#include <vector>

using namespace chromalife::test;

namespace {

struct Exchange {
    std::string command;
    std::string output;
};

std::vector<Exchange> read_transcript(const std::string& name) {
    std::vector<Exchange> exchanges;
    std::istringstream lines(read_file(data_path("release/" + name)));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("$ ")) {
            exchanges.push_back({line.substr(2), ""});
        } else {
            exchanges.at(exchanges.size() - 1).output += line + '\n';
        }
    }
    return exchanges;
}

/// The commands share a folder, so a later one may read what an earlier one wrote.
void repeat(const std::string& transcript) {
    const Shell shell;
    const std::string tools = fmt::format("data='{}'\nsource \"$data/release/tools.bash\"\n", data_path(""));
    const std::vector<Exchange> exchanges = read_transcript(transcript);
    REQUIRE(!exchanges.empty());
    for (const auto& [command, output] : exchanges) {
        INFO(command);
        CHECK(shell.run(tools + command) == output);
    }
}

} // namespace

TEST_CASE("released commands give the same cells, trails, pictures and files") {
    repeat("commands.txt");
}

TEST_CASE("every released preset keeps its world, and its saved scene keeps its picture") {
    repeat("presets.txt");
}

TEST_CASE_METHOD(Shell, "a program written for the release still builds, and gives the same results") {
    CHECK(run("'" CHROMALIFE_RELEASED_HOST "'") == read_file(data_path("release/host.out")));
}
