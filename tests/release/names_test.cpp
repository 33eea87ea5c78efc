#include "core/base/text.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace chromalife;
using namespace chromalife::test;
using nlohmann::json;

namespace {

/// Every key of `released` is there, with a value of the same type. There may be more.
void check_keys(const json& object, const json& released) {
    for (const auto& [key, value] : released.items()) {
        INFO(key);
        REQUIRE(object.contains(key));
        CHECK(std::string(object[key].type_name()) == value.type_name());
    }
}

} // namespace

TEST_CASE_METHOD(Shell, "every released flag is still offered") {
    const std::string world = "--rule --red-rule --green-rule --blue-rule --size --edges --trail --v1 --v0 --seed "
                              "--density --soup --rain --preset --engine --batch --tile --threads";
    const std::string shown = world + " --red --green --blue --image --frame --zoom --center --palette --style "
                                      "--camera --orbit --cut --slice --speed -n --generations";
    for (const auto& [command, flags] : std::initializer_list<std::pair<const char*, std::string>>{
             {"", shown + " --fullscreen --monitor --paused --no-ui --playlist"},
             {"run", shown + " -o --output --save-cells --save-trails --every --fps --autosave --json --checksum"},
             {"bench", world + " --mode --json --plot"},
             {"info", "-h --help --version"},
             {"presets", "-h --help --version"}}) {
        // Only the names at the start of a line count, and not those in the examples.
        const std::string offered =
            run(fmt::format("chromalife {} --help | grep -oE '^ +(-[a-z], *)?--[a-z0-9-]+' | tr '\\n,' '  '", command));
        for (const std::string_view flag : split(flags, ' ')) {
            INFO(command);
            CHECK_THAT(offered, mentions(fmt::format(" {} ", flag)));
        }
    }
}

TEST_CASE_METHOD(Shell, "the JSON of run keeps its keys, and the values that do not depend on the machine") {
    const json result = json::parse(run("chromalife run --engine cpu --size 40x30 --seed 7 --blue-rule 23/36 "
                                        "--edges dead -n 9 --json --checksum"));
    const json exact = json::parse(read_file(data_path("release/run.json")));
    REQUIRE(exact.size() == 9);
    for (const auto& [key, value] : exact.items()) {
        CHECK(result.value(key, json()) == value);
    }
    check_keys(result, {{"device", ""}, {"seconds", 0}, {"cell_updates_per_second", 0}});
}

TEST_CASE_METHOD(Shell, "the JSON of bench keeps its keys") {
    const json report = json::parse(run("chromalife bench --engine cpu --size 64 --mode cells --threads 1 --json"));
    check_keys(report,
               {{"device", ""}, {"software_renderer", false}, {"cpu", ""}, {"threads", 0}, {"results", json::array()}});
    check_keys(report.at("results").at(0), {{"engine", ""},
                                            {"mode", ""},
                                            {"size", json::array()},
                                            {"generations", 0},
                                            {"seconds", 0},
                                            {"spread", 0},
                                            {"cell_updates_per_second", 0},
                                            {"copy_bandwidth_share", 0},
                                            {"verified", true}});
}
