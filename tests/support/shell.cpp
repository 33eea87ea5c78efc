#include "support/shell.hpp"

#include "core/world/world.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <fstream>
#include <sstream>

namespace chromalife::test {

namespace fs = std::filesystem;

Shell::Shell() : folder_(fs::temp_directory_path() / fmt::format("chromalife-test-{:08x}", draw_seed()) / "work") {
    fs::create_directories(folder_);
}

Shell::~Shell() {
    std::error_code ignored;
    fs::remove_all(folder_.parent_path(), ignored);
}

std::string read_file(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

std::string Shell::read(const std::string& name) const {
    return read_file(path(name));
}

void Shell::write(const std::string& name, std::string_view bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
}

Outcome Shell::attempt(const std::string& script) const {
    write("../script",
          fmt::format("PATH='{0}':$PATH\nexport XDG_CONFIG_HOME='{1}/settings' XDG_STATE_HOME='{1}/state'\n{2}\n",
                      CHROMALIFE_PROGRAM_FOLDER, folder_.parent_path().string(), script));
    const int status = // NOLINTNEXTLINE(bugprone-command-processor): a shell is what it is for
        std::system(fmt::format("cd '{}' && bash ../script >../out 2>../err </dev/null", folder_.string()).c_str());
    return {WEXITSTATUS(status), read("../out"), read("../err")};
}

std::string Shell::run(const std::string& script) const {
    const Outcome outcome = attempt("set -e\n" + script);
    INFO(script << '\n' << outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
}

std::string Shell::refused(const std::string& script) const {
    const Outcome outcome = attempt(script);
    INFO(script << '\n' << outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    return outcome.err;
}

std::string data_path(const std::string& name) {
    return CHROMALIFE_DATA_FOLDER "/" + name;
}

} // namespace chromalife::test
