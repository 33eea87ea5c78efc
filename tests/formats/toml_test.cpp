#include "formats/opening.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Opening, "dots in a scene's texts and comments are not parts of a key") {
    const std::string dots(300, '.');
    const std::vector<std::string> scenes{
        "cells = 'O" + dots + "O'\n", "cells = \"O" + dots + "\\nO\" # a=" + dots + "]\n",
        "credit = '''\n'" + dots + "='''''\ncells = 'OO'\n", "credit = \"\\\"" + dots + "=\"\ncells = 'OO'\n"};
    for (const std::string& scene : scenes) {
        INFO(scene);
        CHECK(open_bytes(scene).engine().population()[0] == 2);
    }
}

TEST_CASE_METHOD(Opening, "a key too deep for the parser is refused, wherever it hides") {
    std::string key = "a";
    for (int i = 0; i < 50'000; ++i) {
        key += ".'='";
    }
    for (const std::string& line : {key + " = 1", "[" + key + "]", "b = ['\\', '#', '''x'''', {" + key + " = 1}]"}) {
        CHECK_THAT(refusal([&] { return open_bytes("seed = 1\n" + line); }),
                   mentions("input:2:") && mentions("too many parts"));
    }
}

TEST_CASE_METHOD(Opening, "a line that is not TOML is refused with the line to write") {
    const auto [line, message] = GENERATE(table<std::string, std::string>({
        {"rule = B3/S23", R"(needs straight quotes around it; write rule = "B3/S23")"},
        {"rule = 23/3 # Life", R"(write rule = "23/3")"},
        {"size=1920x1080", R"(write size = "1920x1080")"},
        {"density = 35%", R"(write density = "35%")"},
        {"palette = #ff0000,#00ff00,#0000ff", R"(write palette = "#ff0000,#00ff00,#0000ff")"},
        {"edges = \u201cdead\u201d", R"(write edges = "dead")"},
        {"edges = 'dead", R"(write edges = "dead")"},
        {"edges: dead", R"(followed by =; write edges = "dead")"},
        {R"(red = "C:\Life\gun.rle")", R"(starts an escape; write red = 'C:\Life\gun.rle')"},
        {"seed = 2", "redefine"},
        {"density = [0, 35]", "is not a number"},
    }));
    CHECK_THAT(refusal([&] { return open_bytes("seed = 1\n" + line + "\nv1 = 0.5\n"); }),
               mentions("input:2:") && mentions(message));
}
