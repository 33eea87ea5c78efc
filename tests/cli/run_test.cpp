#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

using namespace chromalife::test;
using nlohmann::json;

namespace {

class Cli : public Shell {
public:
    [[nodiscard]] json summary(const std::string& arguments) const {
        return json::parse(run("chromalife run --json --checksum " + arguments));
    }
    [[nodiscard]] std::string checksum(const std::string& arguments) const { return summary(arguments)["checksum"]; }
};

} // namespace

TEST_CASE_METHOD(Cli, "run reports its world as one JSON object, the same on every engine") {
    const json expected = summary("--size 40x30 --seed 3 -n 7 --edges dead --blue-rule 23/36 --engine reference");
    CHECK(expected["generation"] == 7);
    CHECK(expected["size"] == json{40, 30});
    CHECK(expected["rules"] == json{"B3/S23", "B3/S23", "B36/S23"});
    CHECK(expected["edges"] == "dead");
    CHECK(expected["seed"] == 3);
    CHECK(expected["software_renderer"] == false);
    CHECK(std::abs(expected["cell_updates_per_second"].get<double>() * expected["seconds"].get<double>() -
                   7 * 3 * 1200) < 1);
    for (const char* engine : {"gpu", "cpu", "textbook"}) {
        const json other =
            summary(fmt::format("--size 40x30 --seed 3 -n 7 --edges dead --blue-rule 23/36 --engine {}", engine));
        CHECK(other["engine"] == engine);
        CHECK(other["population"] == expected["population"]);
        CHECK(other["checksum"] == expected["checksum"]);
    }
    CHECK(checksum("--size 40x30 --seed 3 -n 7 --edges dead --blue-rule 23/36 --v0 0.041") !=
          expected["checksum"].get<std::string>());
}

TEST_CASE_METHOD(Cli, "a drawn seed is reported, and gives the same world again") {
    const Outcome first = attempt("chromalife run --size 30 -n 2 --json --checksum --engine cpu");
    const json result = json::parse(first.out);
    CHECK_THAT(first.err, mentions("--seed " + result["seed"].dump()));
    CHECK(checksum("--size 30 -n 2 --seed " + result["seed"].dump()) == result["checksum"].get<std::string>());
}

TEST_CASE_METHOD(Cli, "arrays are NumPy's format, channel by channel") {
    run("echo 'ob$2o!' | chromalife run --green - --size 2 -n 0 --v1 0.5 --save-cells c.npy --save-trails t.npy "
        "--engine cpu");
    const std::string cells = read("c.npy");
    CHECK_THAT(cells, mentions("'descr': '|u1'") && mentions("'shape': (3, 2, 2)"));
    CHECK(cells.substr(10 + cells[8]) == std::string("\0\0\0\0\1\0\1\1\0\0\0\0", 12));
    CHECK(read("t.npy").substr(128 + 16, 8) == std::string("\0\0\0\x3f\0\0\0\0", 8));
}

TEST_CASE_METHOD(Cli, "sequences and CSV take the start and every K-th generation") {
    run("echo '3o!' | chromalife run - --size 9 -n 7 --every 3 -o 'f{generation}.png' -o p.csv -o last.rle -o "
        "'{channel}.cells' --engine cpu");
    CHECK(run("ls") == "blue.cells\nf000000.png\nf000003.png\nf000006.png\ngreen.cells\nlast.rle\np.csv\nred.cells\n");
    CHECK(read("p.csv") == "generation,red,green,blue\n0,3,3,3\n3,3,3,3\n6,3,3,3\n");
    CHECK_THAT(read("last.rle"), mentions("rule = B3/S23:T9,9\n3$4bo$4bo$4bo!"));
}

TEST_CASE_METHOD(Cli, "videos have every frame and the right colors, whatever their size and name") {
    for (const char* name : {"-odd: $name.mp4", "a.webm", "a.mov", "a.gif"}) {
        INFO(name);
        run(fmt::format("chromalife run --size 33x21 --rule B/S012345678 --density 1 --trail off --palette "
                        "000000,c86432,000000,000000 "
                        "--engine cpu -n 20 --every 2 --fps 25 --output='{}'",
                        name));
        CHECK(
            run(fmt::format("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 'file:{}'",
                            name)) == "11\n");
        const std::string pixel = run(fmt::format(
            "ffmpeg -v error -i 'file:{}' -vf format=rgb24,crop=1:1:10:10 -frames:v 1 -f rawvideo -", name));
        CHECK(std::ranges::equal(pixel, std::array{0xc8, 0x64, 0x32},
                                 [](unsigned char got, int wanted) { return std::abs(got - wanted) <= 3; }));
    }
    CHECK(run("ls -A | wc -l") == "4\n");
    run("chromalife run --rule 4/4/5/M --size 20 --frame 63x41 --orbit 5 -n 3 -o volume.mp4");
    CHECK(run("ffprobe -v error -show_entries stream=width,height,pix_fmt,nb_frames -of csv=p=0 volume.mp4") ==
          "64,42,yuv420p,4\n");
    CHECK(run("ffprobe -v error -show_entries stream=color_space,color_transfer,color_primaries -of csv=p=0 "
              "volume.mp4") == "bt709,iec61966-2-1,bt709\n");
}

TEST_CASE_METHOD(Cli, "a missing or failing ffmpeg is a clear error, and the old file stays") {
    write("a.mp4", "old");
    const std::string command =
        "program=$(command -v chromalife); PATH=$PWD $program run --size 300 -n 9 --engine cpu -o a.mp4";
    const Outcome missing = attempt(command);
    CHECK(missing.status == 1);
    CHECK_THAT(missing.err, mentions("ffmpeg did not start"));
    run("printf '#!/bin/sh\\necho no such encoder >&2; exit 1' > ffmpeg; chmod +x ffmpeg");
    const Outcome failing = attempt(command);
    CHECK(failing.status == 1);
    CHECK_THAT(failing.err, mentions("ffmpeg failed: no such encoder"));
    CHECK(run("cat a.mp4; ls -A") == "olda.mp4\nffmpeg\n");

    CHECK(attempt(command + " -o a.clife -o a.csv").status == 1);
    CHECK(exists("a.clife"));
    CHECK(exists("a.partial.csv"));
}

TEST_CASE_METHOD(Cli, "a photo seeds any scene at full density, and is never written over") {
    run("convert -size 8x8 xc:white photo.png; chromalife run --size 8 -n 0 -o scene.toml");
    CHECK(summary("scene.toml --image photo.png -n 0")["population"] == json{64, 64, 64});
    CHECK_THAT(refused("chromalife run photo.png -n 1 -o photo.png"), mentions("would be lost"));
}

TEST_CASE_METHOD(Cli, "an interrupted run saves, and resuming on another engine equals an unbroken run") {
    const auto [signal, status] = GENERATE(std::pair{"INT", 130}, std::pair{"TERM", 143}, std::pair{"HUP", 129});
    const std::string world = "--size 140x30 --seed 4 --rain 99 --red-rule 345/2/4";
    write("a.png", "finished");
    const Outcome cut = attempt(fmt::format(
        "set -m; chromalife run {} --engine gpu -n 999999999 -o a.png -o a.csv -o a.clife --autosave 0.05 & "
        "until [ -e a.clife ]; do sleep 0.02; done; kill -{} $!; wait $!",
        world, signal));
    CHECK(cut.status == status);
    CHECK(read("a.png") == "finished");
    CHECK(run("ls -A") == "a.clife\na.partial.csv\na.partial.png\na.png\n");
    const json resumed = summary("a.clife -n 40 --engine cpu --tile 128");
    CHECK(resumed["generation"] > 40);
    CHECK(checksum(fmt::format("{} --engine reference -n {}", world, resumed["generation"].dump())) ==
          resumed["checksum"].get<std::string>());
}

TEST_CASE_METHOD(Cli, "the last good checkpoint survives a kill during a save, and a disk that fills") {
    run("set -m; chromalife run --size 1500 --engine cpu -n 999999999 -o a.clife --autosave 0.001 & "
        "until [ -e a.clife ] && [ -s .chromalife-*.tmp ]; do :; done; kill -KILL $!; wait $! || true");
    const std::string good = checksum("a.clife -n 0 --engine cpu");
    const Outcome full = attempt("ulimit -f 20; chromalife run a.clife -n 5 --engine cpu -o a.clife");
    CHECK(full.status == 1);
    CHECK_THAT(full.err, mentions("cannot write a.clife"));
    CHECK(checksum("a.clife -n 0 --engine cpu") == good);
}

TEST_CASE_METHOD(Cli, "bad usage gets status 2 and one line, and writes nothing") {
    const auto [arguments, message] = GENERATE(table<std::string, std::string>({
        {"run", "-n N"},
        {"run -n -1", "--generations"},
        {"run -n 1 --size 0", "--size"},
        {"run -n 1 --rule B9", "character 2"},
        {"run -n 1 --sed 1", "did you mean --seed"},
        {"run -n 1 --tile 100", "--tile"},
        {"run -n 1 --batch 33", "1 to 32"},
        {"run -n 1 none.rle", "cannot read none.rle"},
        {"run -n 1 .", "cannot read ."},
        {"run -n 1 -o a.png -o no/b.png", "folder does not exist"},
        {"run -n 1 -o a.bmp", "extension"},
        {"run -n 1 -o a.png -o ./a.png", "two outputs"},
        {"run -n 1 -o a.rle", "'a-{channel}.rle'"},
        {"run -n 1 --rule 4555 -o a.rle", "written as .rle3"},
        {"run -n 1 --rule 345/2/4 -o '{channel}.cells'", "dying states"},
        {"run -n 1 --trail off --save-trails t.npy", "--trail off"},
        {"run -n 1 --autosave 5", ".clife"},
        {"run -n 1 --engine textbook --rule 4555", "textbook"},
        {"run -n 1 --preset articel", "'article'"},
        {"run -n 1 --size 9x9x9", "--size 9x9"},
        {"bench --mode fast", "batch, live"},
        {"bench --mode cells --sleep on", "--mode settled"},
        {"bench --mode settled --engine reference", "only the gpu and cpu engines"},
        {"run --sleep maybe", "on"},
        {"--speed=-1", "--speed"},
    }));
    CHECK_THAT(refused("chromalife " + arguments), mentions(message));
    CHECK(run("ls -A").empty());
}

TEST_CASE_METHOD(Cli, "what cannot fit in memory is refused before it is taken") {
    for (const char* engine : {"auto", "cpu", "reference"}) {
        CHECK_THAT(refused(fmt::format("chromalife run -n 1 --size 1000000 --engine {}", engine)),
                   mentions("TiB") && mentions("try --size"));
    }
}

// AddressSanitizer reserves terabytes of addresses, and cannot start under such a limit.
#if !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
TEST_CASE_METHOD(Cli, "a limit on the address space is heeded") {
    for (const char* engine : {"auto", "cpu", "reference"}) {
        for (const int kibibytes : {400'000, 1'000'000, 2'000'000}) {
            CHECK_THAT(
                refused(fmt::format("ulimit -v {}; chromalife run -n 1 --size 16384 --keep-trails all --engine {}",
                                    kibibytes, engine)),
                mentions("is free"));
        }
    }
    CHECK_THAT(refused("ulimit -v 4194304; chromalife run -n 1 --rule 4555 --size 2048"), mentions("try --size"));
    CHECK_THAT(refused("ulimit -v 4194304; head -c 16M /dev/zero | tr '\\0' b | gzip > b.gz; for i in {1..70}; do cat "
                       "b.gz; done | chromalife run - -n 0"),
               mentions("limit of 1.0 GiB"));
}

TEST_CASE_METHOD(Cli, "a world that fits only with the trails in view runs, and says so") {
    const std::string command = "ulimit -v 2500000; chromalife run --engine cpu --size 16384 --seed 3 -n 1";
    const Outcome outcome = attempt(command);
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, mentions("--keep-trails view"));
    CHECK_THAT(refused(command + " --keep-trails all"), mentions("or --keep-trails view"));
}
#endif

TEST_CASE_METHOD(Cli, "without a GPU, auto uses the CPU, and without OpenGL a named engine is an error") {
    run("chromalife run --size 50 --seed 1 -n 5 -o plain.png; chromalife run --size 50 --seed 1 -n 5 --frame 33x20 -o "
        "framed.png");
    const std::string old_driver =
        "export LIBGL_ALWAYS_SOFTWARE=1 __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json "
        "MESA_GL_VERSION_OVERRIDE=3.3; ";
    const std::string no_driver = "export __EGL_VENDOR_LIBRARY_FILENAMES=/none; ";
    for (const std::string& machine : {old_driver, no_driver}) {
        const Outcome fallback = attempt(machine + "chromalife run --size 50 --seed 1 -n 5 -o other.png --json");
        CHECK(json::parse(fallback.out)["engine"] == "cpu");
        CHECK_THAT(fallback.err, mentions("using the cpu engine"));
        CHECK(read("other.png") == read("plain.png"));
    }
    const Outcome named = attempt(no_driver + "chromalife run -n 1 --engine gpu");
    CHECK(named.status == 1);
    CHECK_THAT(named.err, mentions("needs OpenGL 3.3; found"));
    run(old_driver + "chromalife run --size 50 --seed 1 -n 5 --frame 33x20 -o other.png; compare -fuzz 1% -metric AE "
                     "other.png framed.png null:; "
                     "chromalife run --rule 4555 --size 9 -n 1 -o volume.png");
    CHECK_THAT(attempt(no_driver + "chromalife run -n 1 --frame 9x9 -o no.png").err, mentions("needs OpenGL"));
    const Outcome no_display = attempt("env -u DISPLAY -u WAYLAND_DISPLAY chromalife");
    CHECK(no_display.status == 1);
    CHECK_THAT(no_display.err, mentions("no display") && mentions("chromalife run"));
}

TEST_CASE_METHOD(Cli, "a terminal gets a progress bar with the time left, and a pipe does not") {
    const std::string command = "timeout -s INT 1.5 chromalife run --size 300 -n 999999999 --engine cpu";
    CHECK_THAT(attempt(fmt::format("script -qc '{}' /dev/null", command)).out,
               mentions("/999999999") && mentions(" left"));
    CHECK_THAT(attempt(command).err, !mentions(" left"));
}

TEST_CASE_METHOD(Cli, "bench verifies and times each row, and plots them") {
    const json report = json::parse(
        run("chromalife bench --size 64,200x100 --mode batch,cells --engine gpu,cpu --json --plot speed.svg"));
    REQUIRE(report["results"].size() == 8);
    for (const json& row : report["results"]) {
        const double updates =
            3.0 * row["size"][0].get<double>() * row["size"][1].get<double>() * row["generations"].get<double>();
        CHECK(row["verified"] == true);
        CHECK(std::abs(row["cell_updates_per_second"].get<double>() * row["seconds"].get<double>() / updates - 1) <
              1e-9);
    }
    CHECK_THAT(read("speed.svg"), mentions("200x100"));
    run("ffmpeg -v error -i speed.svg speed.png");
    const std::string table = run("chromalife bench --size 64 --mode live,view,fit --engine textbook");
    CHECK_THAT(table, mentions("view") && mentions("and matched"));
    CHECK((table.find("software renderer") != std::string::npos) == report["software_renderer"].get<bool>());
}

TEST_CASE_METHOD(Cli, "bench finds the largest world in real time, among the sizes if those are given") {
    const json found = json::parse(run("chromalife bench --engine cpu --mode live --json"))["real_time"].at(0);
    CHECK(found["size"][0] >= 16);
    CHECK(found["generations_per_second"] >= 60);
    CHECK_THAT(run("chromalife bench --engine cpu --mode live --size 16,32 --markdown"),
               mentions("**Largest of these sizes at 60 generations a second in color: 32x32 on the CPU.**"));
    CHECK_THAT(refused("chromalife bench --json --markdown"), mentions("only one"));
}

TEST_CASE_METHOD(Cli, "info, presets, help and version answer") {
    CHECK_THAT(run("chromalife info"), mentions("OpenGL") && mentions("largest world"));
    CHECK_THAT(run("chromalife info " + data_path("cases/wrap-odd-rectangle.rle")),
               mentions("RLE") && mentions("13x7, edges wrap"));
    CHECK_THAT(run("chromalife info " + data_path("samples/v1.clife")), mentions("generation:      12"));
    CHECK(run("chromalife presets").starts_with("tiger "));
    CHECK_THAT(run("chromalife --help; chromalife run --help"),
               mentions("Examples:") && mentions("--save-cells") && mentions("--fullscreen"));
    CHECK(run("chromalife --version").starts_with("chromalife 0."));
}
