#include "model/text.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Shell, "the run commands that the docs show work") {
    int commands = 0;
    for (const auto& page : std::filesystem::directory_iterator(data_path("../../docs"))) {
        const std::string text = page.is_regular_file() ? read_file(page.path()) : "";
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with("chromalife run ")) {
                run(std::string(line));
                ++commands;
            }
        }
    }
    CHECK(commands >= 8);
}
