#include "core/world/support.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("the manual has the table of what runs where") {
    const std::string table = support_table();
    INFO("docs/reference/limits.md needs:\n" << table);
    CHECK(read_file(data_path("../../docs/reference/limits.md")).find(table) != std::string::npos);
}

TEST_CASE("a refusal names the rule that does not suit, in whichever channel, and what to do") {
    const World world = world_of("blue-rule=B03/S23");
    CHECK(suits(world, Way::textbook));
    CHECK(refusal([&] { check_suits(world, Way::infinite_edges); }) ==
          "an infinite world is not for rules with B0 (B03/S23), since empty space comes alive; use --edges wrap or "
          "dead");
}
