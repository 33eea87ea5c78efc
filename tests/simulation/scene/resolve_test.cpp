#include "simulation/scene/merge.hpp"
#include "simulation/scene/place.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Shell,
                 "flags override the user's pattern, which overrides the scene, which overrides its own pattern") {
    write("scenes.rle", "x = 1, y = 1, rule = B1/S:P11,11\no!");
    write("users.rle", "x = 1, y = 1, rule = B3/S\no!");
    write("plain.toml", "pattern = 'scenes.rle'\n");
    write("ruled.toml", "pattern = 'scenes.rle'\nrule = 'B2/S'\n");
    Request request{.file = path("plain.toml")};
    const auto red_rule = [&] { return to_string(resolve(request).settings.world.rules[0]); };
    CHECK(red_rule() == "B1/S");
    request.file = path("ruled.toml");
    CHECK(red_rule() == "B2/S");
    request.start.patterns[0] = {.file = path("users.rle")};
    CHECK(red_rule() == "B3/S");
    request.settings = {{"rule", "B4/S"}};
    CHECK(red_rule() == "B4/S");
    CHECK(resolve(request).settings.world.size == Size{11, 11});
}

TEST_CASE_METHOD(Shell, "a file is read once, and only in loading") {
    write("dot.rle", "x = 1, y = 1, rule = B1/S\no!");
    const LoadedRequest loaded = load_files({.file = path("dot.rle")});
    std::filesystem::remove(path("dot.rle"));
    REQUIRE(loaded.patterns.size() == 1);
    CHECK(loaded.patterns[0].channels == std::vector{0, 1, 2});
    const ResolvedScene scene = place_start(loaded, merge_settings(loaded));
    CHECK(scene.patterns.at(0).corner == Point{480, 270});
    CHECK_FALSE(scene.start.value().names_files());
}

TEST_CASE("a checkpoint keeps its start under any settings that a running world can take") {
    const std::string file = data_path("samples/v1.clife");
    CHECK(resolve({.file = file, .settings = {{"zoom", "2"}}}).start.has_value());
    CHECK(resolve({.file = file, .settings = {{"v1", "0.77"}}}).start.has_value());
    CHECK_FALSE(resolve({.file = file, .settings = {{"seed", "77"}}}).start.has_value());
}
