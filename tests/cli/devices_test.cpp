#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace chromalife::test;
using nlohmann::json;

TEST_CASE_METHOD(Shell, "check passes here, and says on what") {
    const json report = json::parse(run("chromalife check --json"));
    CHECK(report["passed"] > 30);
    CHECK(report["failed"] == 0);
    CHECK(report["failures"] == json::array());
    CHECK_THAT(run("chromalife info"), mentions(report["device"].get<std::string>() + " (in use)") &&
                                           mentions(report["driver"].get<std::string>()));
}

TEST_CASE_METHOD(Shell, "without OpenGL, check fails once and still holds the cpu engine to the reference") {
    const Outcome outcome = attempt("__EGL_VENDOR_LIBRARY_FILENAMES=/none chromalife check");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, mentions("needs OpenGL 3.3") && mentions("\n24 passed, 1 failed\n"));
}

TEST_CASE_METHOD(Shell, "on OpenGL 3.3, the gpu engine runs what fragment shaders can, and refuses the rest by name") {
    const std::string old =
        "export LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=3.3 GALLIVM_PERF=nopt; chromalife ";
    CHECK_THAT(run(old + "check"), mentions(" passed, 0 failed\n") && !mentions("\n24 passed"));
    run(old +
        "run --size 150 --seed 1 -n 9 --engine gpu -o gpu.png; chromalife run --size 150 --seed 1 -n 9 -o cpu.png");
    CHECK(read("gpu.png") == read("cpu.png"));
    CHECK_THAT(refused(old + "run -n 1 --engine gpu --preset bosco"),
               mentions("wide rules") && mentions("--engine cpu"));
    CHECK_THAT(refused(old + "run -n 1 --engine gpu --size 20000x9"), mentions("cells a side"));
    CHECK_THAT(attempt(old + "run -n 1 --engine textbook").err, mentions("needs OpenGL 4.3; found"));
    CHECK_THAT(run(old + "bench --size 64 --mode cells"), mentions("\ngpu") && !mentions("\ntextbook"));
    CHECK_THAT(run(old + "info"), mentions("fragment shaders"));
}

TEST_CASE_METHOD(Shell, "a device is chosen by its number, and one that does not exist is refused with the list") {
    const std::string first =
        json::parse(run("chromalife run --device 0 --engine gpu --size 8 -n 1 --json 2>/dev/null"))["device"];
    CHECK_THAT(run("chromalife info --device 0"), mentions("--device 0:      " + first));
    for (const char* command : {"run -n 1", "run -n 1 --engine cpu", "bench", "check", "info"}) {
        CHECK_THAT(refused(fmt::format("chromalife {} --device 99", command)),
                   mentions("no device 99; found 0: " + first));
    }
    CHECK_THAT(refused("chromalife --device 0"), mentions("DRI_PRIME"));
}

TEST_CASE_METHOD(Shell, "Mesa's twin of a card is left alone, unless the card's own driver fails") {
    run("cp " CHROMALIFE_TWIN_EGL " libEGL.so.1");
    const std::string info = "env -u DRI_PRIME -u LIBGL_ALWAYS_SOFTWARE LD_LIBRARY_PATH=$PWD chromalife info";
    CHECK_THAT(attempt(info).err, mentions("initialized nvidia") && mentions("initialized other") && !mentions("twin"));
    CHECK_THAT(attempt("BROKEN_DEVICE=nvidia " + info).err, mentions("initialized twin"));
}

TEST_CASE_METHOD(Shell, "--fuse changes no result, and takes 1 to 16") {
    const auto checksum = [&](const char* flags) {
        return json::parse(run(fmt::format(
            "chromalife run --size 200x90 --seed 2 -n 45 --json --checksum {} 2>/dev/null", flags)))["checksum"];
    };
    CHECK(checksum("--engine gpu --fuse 7") == checksum("--engine reference"));
    CHECK_THAT(refused("chromalife run -n 1 --fuse 17"), mentions("--fuse") && mentions("16"));
}

TEST_CASE_METHOD(Shell, "bench records its version, driver, settings and how it stepped") {
    const json report = json::parse(
        run("chromalife bench --size 64 --mode cells,live --engine gpu --fuse 3 --v1 0.5 --json 2>/dev/null"));
    CHECK("chromalife " + report["version"].get<std::string>() + '\n' == run("chromalife --version"));
    CHECK_THAT(report["driver"].get<std::string>(), mentions("4."));
    CHECK(
        (report["settings"]["rule"] == "B3/S23" && report["settings"]["v1"] == 0.5 && report["settings"]["seed"] == 1));
    CHECK(
        (report["results"][0]["fuse"] == 3 && report["results"][0]["strip"] >= 2 && report["results"][1]["fuse"] == 1));
}

TEST_CASE_METHOD(Shell, "bench ends where runs are too short to tune, and reports the depth that it ran") {
    for (const auto& [flags, depth] : {std::pair{"batch --batch 4", 1},
                                       {"batch --batch 7 --fuse 12", 7},
                                       {"batch --rain 10", 1},
                                       {"cells --rain 10 --fuse 4", 1}}) {
        const std::string command =
            fmt::format("timeout 100 chromalife bench --size 128 --engine gpu --json --mode {} 2>/dev/null", flags);
        CHECK(json::parse(run(command))["results"][0]["fuse"] == depth);
    }
}
