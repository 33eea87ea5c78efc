#include "formats/images/png_writer.hpp"
#include "formats/opening.hpp"
#include "formats/packed_text.hpp"
#include "simulation/simulator/checksum.hpp"
#include "simulation/simulator/saving.hpp"
#include "support/pictures.hpp"
#include "support/random_rules.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Opening, "seeded random worlds come back whole from checkpoints, scenes and pictures") {
    Dice dice(9);
    write("start.rle", "#CXRLE Pos=-3,1\nbo$2bo$3o!");
    for (int i = 0; i < 24; ++i) {
        const Family family = all_families[i % all_families.size()];
        const int states = dice.one_in(2) ? 2 : dice.between(3, 256);
        Request request;
        request.settings = {
            {"rule", random_rule(dice, family, states, true), ""},
            {"size", fmt::format("{}x17{}", dice.between(9, 150), family == Family::volume ? "x6" : ""), ""},
            {"trail", std::string(trail_mode_names[dice.between(0, 2)]), ""},
            {"v1", fmt::format("0.{}", dice.between(1, 999'999'999)), ""},
            {"rain", i % 4 == 0 ? "300" : "0", ""},
            {"palette", "paper", ""}};
        if (family == Family::volume) {
            request.settings.push_back({"slice", "2", ""});
        }
        if (i % 5 == 0) {
            request.start.patterns[1] = {path("start.rle"), {}};
        }
        const ResolvedScene scene = resolve(request);
        Simulator original(scene, {EngineKind::cpu}, context);
        const int generations = dice.between(0, 20);
        original.advance(generations);
        save_checkpoint(original, path("a.clife"));
        save_picture(original, original.view(), path("a.png"));
        save_scene(scene, path("a.toml"));
        INFO(read("a.toml"));
        CHECK(read("a.png").find("start.rle") == std::string::npos);
        CHECK(std::get<io::Replay>(io::read_document(path("a.png"))).image.decode() ==
              Picture(original, scene.settings.view).pixels);

        original.advance(5);
        for (const char* name : {"a.clife", "a.png", "a.toml"}) {
            Simulator copy = open(name);
            copy.advance(name == std::string("a.toml") ? generations + 5 : 5);
            CHECK_THAT(first_difference(copy.engine(), original.engine()), is_empty());
            CHECK(resolve({.file = path(name)}).settings == scene.settings);
        }
    }
}

TEST_CASE_METHOD(Opening, "the samples of version 1 open as they always did") {
    for (const auto& [name, generations] : {std::pair{"v1.clife", 0}, {"v1.png", 0}, {"v1.toml", 12}}) {
        Simulator simulator = open(data_path("samples/") + name);
        simulator.advance(generations);
        CHECK(simulator.generation() == 12);
        CHECK(checksum(simulator.engine()) == "15ff7ec1e296cfd91c56beac6ac95204");
    }
}

TEST_CASE_METHOD(Opening, "the samples of version 2 open as they always did, with a keyframe behind and one ahead") {
    for (const char* name : {"v2.clife", "v2.png", "v2.toml"}) {
        Simulator simulator = open(data_path("samples/") + name);
        simulator.advance(30 - simulator.generation());
        CHECK(checksum(simulator.engine()) == "e2428609d88862bbea585020e3ca4cd8");
    }
}

TEST_CASE_METHOD(Opening, "the samples of version 3 open as they always did, with the table that they hold") {
    for (const char* name : {"v3.clife", "v3.png", "v3.toml"}) {
        Simulator simulator = open(data_path("samples/") + name);
        simulator.advance(30 - simulator.generation());
        CHECK(checksum(simulator.engine()) == "bac440ab738a07b7ea937ad744f0523d");
    }
}

TEST_CASE_METHOD(Opening,
                 "the samples of version 3 open as they always did, amid a glide and a pulse, with their pictures") {
    for (const char* name : {"v3-film.clife", "v3-film.png", "v3-film.toml"}) {
        Simulator simulator = open(data_path("samples/") + name);
        simulator.advance(30 - simulator.generation());
        CHECK(checksum(simulator.engine()) == "753979a1249c4b4bf7c485cce45beca3");
    }
}

TEST_CASE_METHOD(Opening,
                 "the samples of version 4 open as they always did, with their highlight and their zoom's frame") {
    for (const char* name : {"v4.clife", "v4.png", "v4.toml"}) {
        Simulator simulator = open(data_path("samples/") + name);
        simulator.advance(30 - simulator.generation());
        CHECK(checksum(simulator.engine()) == "b84d7f8c4b0334a1f8a802289b9d1a69");
        CHECK(simulator.view().finish.highlight == 0.5);
        CHECK(simulator.view().zoom_frame == Frame{40, 30});
    }
}

TEST_CASE_METHOD(Opening, "the checkpoints of version 2 open as they always did") {
    Simulator with_boxes = open(data_path("samples/plane-boxes.clife"));
    with_boxes.advance(10);
    CHECK(checksum(with_boxes.engine()) == "d25cdf45ba92c72f86ec9a5dee6546d6");

    const Simulator with_earlier_cells = open(data_path("samples/plane-earlier.clife"));
    std::vector<float> trails(36 * 9);
    with_earlier_cells.engine().read_trails(0, whole({36, 9}), trails);
    CHECK(with_earlier_cells.engine().population()[0] == 166'713);
    CHECK(std::ranges::max(trails) == 1);
    CHECK(with_earlier_cells.inexact_trails() == 0);

    CHECK(open(data_path("samples/guesses.clife")).inexact_trails() == 12);
}

TEST_CASE_METHOD(Opening, "a checkpoint that is cut, damaged or newer is refused with the reason") {
    const std::string good = read_file(data_path("samples/v1.clife"));
    for (std::size_t length = 4; length < good.size(); length += 1 + length / 20) {
        CHECK_THAT(refusal([&] { return open_bytes(good.substr(0, length)); }), mentions("cut short"));
    }
    CHECK_THAT(refusal([&] { return open_bytes(good.substr(0, good.size() - 1)); }), mentions("cut short"));
    for (std::size_t at = 20; at < good.size(); at += 7) {
        std::string bad = good;
        bad[at] = static_cast<char>(~bad[at]);
        CHECK_THAT(refusal([&] { return open_bytes(bad); }), mentions("damaged") || mentions("cut short"));
    }
    CHECK_THAT(refusal([&] { return open_bytes(good + "x"); }), mentions("follows its end"));
    CHECK_THAT(refusal([&] { return open_bytes(std::string(good).replace(8, 1, "\4")); }),
               mentions("version 4, newer"));
    CHECK_THAT(refusal([&] { return open_bytes(good, {{"size", "9", ""}}); }), mentions("cannot become 9x9"));
}

TEST_CASE_METHOD(Opening, "a scene's mistakes are named, with their places") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"rule = 'Life'\ndensty = 0.5\n", "input:2:1: 'densty' is not a key of a scene; did you mean 'density'?"},
        {"output = 'x.png'\n", "'output' is not a key"},
        {"[world]\nsize = 5\n", "no sections"},
        {"size = '0x5'\n", "input:1:8: '0' is not a whole number"},
        {"seed = true\n", "takes a text or a number"},
        {"rule = B3/S23\n", "input:1:"},
        {"version = 6\n", "update it"},
        {"[[keyframe]]\nv1 = 0.5\n", "input:1:1: a keyframe needs either a time in seconds or a generation"},
        {"[[keyframe]]\ntime = 1\nease = 'bounce'\nv1 = 0.5\n", "input:3:8: 'bounce'"},
        {"[[keyframe]]\ntime = 1\nzoom = -1\n", "input:3:8: '-1'"},
        {"[[keyframe]]\ntime = 1\nframe = '9x9'\n", "'frame' is not a key of a keyframe"},
        {"[[keyframe]]\ntime = 1\ncamera = '1,2,3'\n", "input:3:10: 'camera' is for a volume"},
        {"speed = 0\n[[keyframe]]\ngeneration = 9\nease = 'step'\nspeed = 5\n", "generations that the world gets to"},
        {"[[pulse]]\nband = 'bass'\nsetting = 'rule'\n", "input:3:11: 'rule'"},
        {"[[pulse]]\nband = 'bass'\nsetting = 'bloom'\nquiet = 0\n", "'loud' is missing"},
        {"[pictures]\nmask = '2x2:00ff'\n", "input:2:8: this packed data is damaged"},
        {"[[keyframe]]\ngeneration = -1\nease = 'step'\n", "input:2:14: '-1'"},
        {"[[keyframe]]\ngeneration = 5\nease = 'step'\nseed = 4\n", "input:4:1: 'seed' is not a key of a keyframe"},
        {"[[keyframe]]\ngeneration = 5\nease = 'step'\nv1 = 7\n", "input:4:6: '7'"},
        {"[[keyframe]]\ngeneration = 5\nease = 'step'\nrule = 'B3/S23:T9,9'\n", "cannot change the size"},
        {"[keyframe]\ngeneration = 5\n", "start each keyframe with [[keyframe]]"},
        {"red = 'missing.rle'\n", "cannot read"},
        {"seed = 1\n#" + std::string(1 << 20, 'x'), "at most 1.0 MiB"},
    }));
    CHECK_THAT(refusal([&] { return open_bytes(text); }), mentions(message));
}

TEST_CASE_METHOD(Opening, "a scene finds its pattern beside itself") {
    run("mkdir deep; echo 'o!' > deep/dot.rle; printf 'size = [5, 3]\\nblue = \"dot.rle\"\\n' > deep/scene.toml");
    CHECK(open("deep/scene.toml").engine().population() == Population{0, 0, 1});
}

TEST_CASE_METHOD(Opening, "a picture cannot make the program open a file") {
    std::string bytes;
    io::PngWriter png({1, 1}, io::replay_notes("pattern = 'other.rle'\n", 0),
                      [&](std::string_view part) { bytes += part; });
    png.write_row(std::string(3, '\0'));
    png.finish();
    CHECK_THAT(refusal([&] { return open_bytes(bytes); }), mentions("names a file"));
}

TEST_CASE_METHOD(Opening, "the painted samples open as they always did") {
    for (const char* name : {"v5-painted.clife", "v5-painted.png", "v5-painted.toml", "v5-journal.clife"}) {
        INFO(name);
        Simulator simulator = open(data_path("samples/") + name);
        simulator.advance(9 - simulator.generation());
        CHECK(checksum(simulator.engine()) == (name == std::string("v5-journal.clife")
                                                   ? "11aa59f1110fe13e088b6d1f9bf6dfdf"
                                                   : "bfa355be0042118ada3910f83f0547a0"));
        CHECK(simulator.now().log.edits() > 1);
    }
}

TEST_CASE_METHOD(Opening, "the samples with a program open as they always did, with chance, a map and a glide") {
    for (const char* name : {"v5-program.clife", "v5-program.png", "v5-program.toml"}) {
        INFO(name);
        Simulator simulator = open(data_path("samples/") + name);
        simulator.advance(30 - simulator.generation());
        CHECK(checksum(simulator.engine()) == "24dc0ed864ed97aeeceae58b71723feb");
    }
}

TEST_CASE_METHOD(Opening, "damaged edits are refused or read, and never crash") {
    const std::string scene = read_file(data_path("samples/v5-painted.toml"));
    const std::size_t first = scene.find("edits = \"") + 9;
    const std::size_t length = scene.find('"', first) - first;
    const std::string edits = io::unpacked_text(scene.substr(first, length), 1 << 20);
    Dice dice(29);
    int refused = 0;
    for (int round = 0; round < 300; ++round) {
        std::string damaged = edits;
        damaged[dice.between(0, static_cast<int>(edits.size()) - 1)] = static_cast<char>(dice.between(0, 255));
        write("damaged.toml", std::string(scene).replace(first, length, io::packed_text(damaged)));
        try {
            open(path("damaged.toml")).advance(9);
        } catch (const InputError&) {
            ++refused;
        }
    }
    CHECK(refused > 100);
}

TEST_CASE_METHOD(Opening, "the samples of version 5 open as they always did, with their marks and earlier rates") {
    for (const char* name : {"v5.clife", "v5.png", "v5.toml"}) {
        Simulator simulator = open(data_path("samples/") + name);
        simulator.advance(9 - simulator.generation());
        CHECK(checksum(simulator.engine()) == "22fc7f88043a8c31f2ec50e9f44d1301");
    }
    // A field of blinkers, whose middle cells rose by 0.3 until they were full, and whose tips have since had 0.2.
    const Simulator field(resolve({.file = data_path("samples/plane-rates.clife")}), {}, context);
    std::array<float, 2> trails{};
    field.engine().read_trails(0, {{2, 3}, {2, 1}}, trails);
    CHECK(trails == std::array{0.3F - 0.04F + 0.3F - 0.04F + 0.2F - 0.04F, 1.0F});
}
