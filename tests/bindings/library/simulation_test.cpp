#include "support/catch.hpp"
#include "support/shell.hpp"

#include <chromalife/simulation.hpp>

#include <array>
#include <limits>

#include <thread>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr std::array channels{Channel::red, Channel::green, Channel::blue};

/// The cells and trails as --save-cells and --save-trails write them, less the headers.
std::string bytes_in(const Simulation& simulation) {
    std::string cells;
    std::string trails;
    for (const Channel channel : channels) {
        const auto states = simulation.cells(channel, simulation.bounds());
        const auto values = simulation.trails(channel, simulation.bounds());
        cells.append(states.begin(), states.end());
        trails.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
    }
    return cells + trails;
}

} // namespace

TEST_CASE_METHOD(Shell, "the library makes the world that the program makes, on every engine") {
    run("chromalife run --size 1300x900 --seed 9007199254740991 --blue-rule B36/S23 --v0 0.07 -n 2 --engine cpu "
        "--save-cells c.npy --save-trails t.npy");
    const std::string engine = GENERATE("auto", "gpu", "cpu", "reference", "textbook");
    Simulation simulation({{"size", "1300x900"},
                           {"seed", std::int64_t{9007199254740991}},
                           {"blue-rule", "B36/S23"},
                           {"v0", 0.07F},
                           {"engine", engine}});
    simulation.advance(2);
    CHECK(simulation.generation() == 2);
    CHECK_THAT(simulation.option("engine"), engine == "auto" ? mentions("pu") : mentions(engine));
    CHECK((bytes_in(simulation) == read("c.npy").substr(128) + read("t.npy").substr(128)));
}

TEST_CASE("a placed blinker turns, and its trails rise and fade") {
    Simulation simulation(
        {{"size", 5}, {"density", 0}, {"v1", 0.5}, {"v0", 0.125}, {"engine", GENERATE("gpu", "cpu")}});
    simulation.place(Channel::green, {.x = 1, .y = 2, .width = 3, .height = 1}, std::vector<std::uint8_t>{1, 1, 1});
    simulation.advance();
    const Region middle{.x = 1, .y = 1, .width = 3, .height = 3};
    CHECK(simulation.cells(Channel::green, middle) == std::vector<std::uint8_t>{0, 1, 0, 0, 1, 0, 0, 1, 0});
    CHECK(simulation.trails(Channel::green, middle) == std::vector<float>{0, 0.5, 0, 0.375, 1, 0.375, 0, 0.5, 0});
    CHECK(simulation.population(Channel::green) == 3);
    CHECK(simulation.population(Channel::red) == 0);
    CHECK(simulation.bounds() == Region{.width = 5, .height = 5});

    const Picture picture = simulation.picture();
    REQUIRE(picture.width == 5);
    REQUIRE(picture.height == 5);
    REQUIRE(picture.rgb.size() == 75);
    CHECK(std::vector(&picture.rgb[3 * 11], &picture.rgb[3 * 13]) == std::vector<std::uint8_t>{0, 95, 0, 0, 255, 0});
}

TEST_CASE("a region of a volume runs along x, then y, then z") {
    Simulation simulation({{"rule", "4/4/5/M"}, {"size", "6x5x4"}, {"density", 0}});
    simulation.place(Channel::blue, {3, 2, 1, 1, 1, 2}, std::vector<std::uint8_t>{1, 4});
    std::vector<std::uint8_t> expected(6 * 5 * 4);
    expected[(1 * 5 + 2) * 6 + 3] = 1;
    expected[(2 * 5 + 2) * 6 + 3] = 4;
    CHECK(simulation.cells(Channel::blue, simulation.bounds()) == expected);
}

TEST_CASE("options are reported as they came into force") {
    const Simulation drawn({{"size", "8"}});
    CHECK(bytes_in(Simulation({{"size", "8"}, {"seed", drawn.option("seed")}})) == bytes_in(drawn));

    const Simulation mixed(Options{{"preset", "rain"}, {"size", 8}}.set("rule", "23/3").set("red-rule", "23/36"));
    CHECK(mixed.option("size") == "8x8");
    CHECK(mixed.option("preset") == "rain");
    CHECK(mixed.option("red-rule") == "B36/S23");
    CHECK(mixed.option("blue-rule") == "B3/S23");
    CHECK(mixed.option("rule").empty());
    CHECK(mixed.option("camera").empty());
    CHECK(mixed.option("batch").empty());

    const Simulation spelled({{"size", std::string_view("8")}, {"rain", 0.1F}, {"batch", " 04"}});
    CHECK(spelled.option("rain") == "0.1");
    CHECK(spelled.option("batch") == "4");
    static_assert(!std::is_convertible_v<bool, Options::Value> && !std::is_convertible_v<char, Options::Value>);
}

TEST_CASE_METHOD(Shell, "what the library saves, it and the program open") {
    Simulation original({{"size", "40x30"}, {"seed", 5}, {"frame", "64x48"}});
    original.advance(7);
    for (const char* name : {"a.clife", "a.PNG", "a.toml"}) {
        original.save(path(name));
        Simulation copy = Simulation::open(path(name), {{"engine", "cpu"}});
        copy.advance(7 - copy.generation());
        CHECK((bytes_in(copy) == bytes_in(original)));
    }
    CHECK(Simulation::open(data_path("samples/v1.png")).generation() == 12);

    const std::vector<std::uint8_t> pixels = original.picture().rgb;
    CHECK((run("chromalife run a.clife -n 0 -o b.png >&2; convert b.png rgb:-") ==
           std::string(pixels.begin(), pixels.end())));

    original.save(path("green.rle"), Channel::green);
    CHECK((Simulation::open(path("green.rle")).cells(Channel::red, original.bounds()) ==
           original.cells(Channel::green, original.bounds())));

    // No scene leads to an edited world, so its picture must not claim to.
    original.place(Channel::red, {.width = 1, .height = 1}, std::vector<std::uint8_t>{1});
    original.save(path("edited.png"));
    CHECK(Simulation::open(path("edited.png")).generation() == 0);
    CHECK_THAT(refusal([&] { original.save(path("edited.toml")); }), mentions(".clife"));
}

TEST_CASE_METHOD(Shell, "a scene finds its picture although the host has changed its folder") {
    run("convert -size 4x3 xc:white photo.png; mkdir other");
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(path());
    const Simulation simulation({{"image", std::filesystem::path("photo.png")}});
    std::filesystem::current_path("other");
    simulation.save("scene.toml");
    std::filesystem::current_path(before);
    CHECK(Simulation::open(path("other/scene.toml")).population(Channel::red) == 12);
}

TEST_CASE_METHOD(Shell, "a file's warning reaches the caller") {
    write("cut.rle", "x = 3, y = 9\n3o$");
    CHECK_THAT(Simulation::open(path("cut.rle"), {{"engine", "cpu"}}).notices().at(0), mentions("may be cut short"));
}

TEST_CASE_METHOD(Shell, "a bad argument is an InputError that names it, and changes nothing") {
    CHECK_THAT(refusal([] { return Simulation({{"sise", 8}}); }), mentions("did you mean 'size'"));
    CHECK_THAT(refusal([] { return Simulation({{"size", 1.5}}); }), mentions("size: '1.5'"));
    CHECK_THAT(refusal([] { return Simulation({{"tile", 200}}); }), mentions("multiple of 128"));
    CHECK_THAT(refusal([] { return Simulation({{"size", 1'000'000}}); }), mentions("TiB"));
    CHECK_THAT(refusal([] { return Simulation({{"speed", 5}}); }), mentions("not an option"));
    CHECK_THAT(refusal([] { return Simulation::open("-"); }), mentions("/-: No such file"));
    CHECK_THAT(refusal([] { return Simulation::open(""); }), mentions("empty"));
    CHECK_THAT(refusal([&] { return Simulation::open(path("none.rle")); }), mentions("cannot read"));

    Simulation simulation({{"size", 8}, {"density", 0}, {"trail", "off"}});
    constexpr std::int64_t huge = std::numeric_limits<std::int64_t>::max();
    CHECK_THAT(refusal([&] { return simulation.cells(Channel::red, {0, 0, 2, 2}); }), mentions("holds no cell"));
    for (const Region& region : {Region{-1, 0, 0, 2, 2}, {7, 0, 0, 2, 2}, {huge, 0, 0, huge, 1}, {0, 0, 1, 1, 1}}) {
        CHECK_THAT(refusal([&] { return simulation.cells(Channel::red, region); }), mentions("world of 8x8"));
    }
    const auto place = [&](const std::vector<std::uint8_t>& cells) {
        return refusal([&] { simulation.place(Channel::red, {.width = 2, .height = 1}, cells); });
    };
    CHECK_THAT(place({1}), mentions("holds 2 cells"));
    CHECK_THAT(place({1, 2}), mentions("state 2"));
    CHECK_THAT(refusal([&] { return simulation.trails(Channel::red, {}); }), mentions("off"));
    CHECK_THAT(refusal([&] { return simulation.population(Channel{3}); }), mentions("not a channel"));
    CHECK_THAT(refusal([&] { return simulation.option("color"); }), mentions("not an option"));
    CHECK_THAT(refusal([&] { simulation.advance(-1); }), mentions("-1 generations"));
    CHECK_THAT(refusal([&] { simulation.advance(huge); }), mentions("cannot advance"));
    CHECK_THAT(refusal([&] { simulation.save(path("a.rle")); }), mentions("with a channel"));
    CHECK_THAT(refusal([&] { simulation.save(path("a.png"), Channel::red); }), mentions("as .rle"));
    CHECK_THAT(refusal([&] { simulation.save(path("no/a.png")); }), mentions("folder does not exist"));
    CHECK(simulation.generation() == 0);
    CHECK(simulation.population(Channel::red) == 0);
    CHECK(run("ls -A").empty());
}

TEST_CASE("a progress that throws stops an advance at a whole generation, on the caller's own thread") {
    struct Enough {};
    const Options options{{"size", 200}, {"seed", 1}, {"engine", "cpu"}};
    Simulation life(options);
    const auto stop = [caller = std::this_thread::get_id()](std::int64_t done, std::int64_t total) {
        CHECK(std::this_thread::get_id() == caller);
        if (done > 0 && total == 1'000'000'000'000) {
            throw Enough(); // NOLINT(hicpp-exception-baseclass, bugprone-std-exception-baseclass): a host may throw
                            // anything
        }
    };
    CHECK_THROWS_AS(life.advance(1'000'000'000'000, stop), Enough);
    Simulation twin(options);
    twin.advance(life.generation());
    CHECK(life.generation() > 0);
    CHECK(bytes_in(life) == bytes_in(twin));
}

TEST_CASE("a world from a pool is as one made afresh, whatever ran there before, and may outlive the pool") {
    const char* const engine = GENERATE("cpu", "gpu");
    const std::vector<std::pair<const char*, const char*>> variants{{"rain", "500"},      {"rule", "B2/S"},
                                                                    {"edges", "dead"},    {"trail", "transition"},
                                                                    {"symmetry", "quad"}, {"rule", "R2,C2,S5-9,B7-8"},
                                                                    {"size", "70"},       {"v0", "0.5"}};
    std::optional<Pool> pool(std::in_place);
    for (const auto& [key, value] : variants) {
        const Options options = Options{{"size", 64}, {"seed", 2}, {"engine", engine}}.set(key, value);
        Simulation pooled(options, *pool);
        Simulation fresh(Options(options).set("engine", "reference"));
        pooled.advance(45);
        fresh.advance(45);
        if (key == variants.back().first) {
            pool.reset();
        }
        CHECK((bytes_in(pooled) == bytes_in(fresh)));
        pooled.advance(5); // Its trails are left behind its cells.
    }
}

TEST_CASE("cells come from the caller's array and go into the caller's memory, which must be of the right size") {
    const std::vector<std::uint8_t> cells{1, 0, 0, 0, 1, 1};
    Simulation life = Simulation::from_cells({2, 3}, cells, {{"engine", "cpu"}});
    std::vector<std::uint8_t> read(6);
    life.read(Channel::blue, life.bounds(), read);
    CHECK(read == cells);
    CHECK_THAT(refusal([&] { life.read(Channel::red, {.width = 2, .height = 2}, read); }), mentions("4 cells, and 6"));
    CHECK_THAT(refusal([&] { return Simulation::from_cells({2, 4}, cells); }), mentions("takes 8 cells"));
}

TEST_CASE_METHOD(Shell, "save replaces what a world came from only with its continuation") {
    run("convert -size 16x16 xc:orange photo.png && chromalife run --size 16 --seed 1 -n 2 -o a.png -o a.toml -o "
        "a.clife");
    write("a.rle", "bo$2bo$3o!");
    for (const char* name : {"photo.png", "a.toml", "a.rle"}) {
        const std::string before = read(name);
        const Simulation life = Simulation::open(path(name));
        CHECK_THROWS_WITH(name == std::string("a.rle") ? life.save(path(name), Channel::red) : life.save(path(name)),
                          mentions("would be lost"));
        CHECK((read(name) == before));
    }
    for (const char* name : {"a.png", "a.clife"}) {
        Simulation life = Simulation::open(path(name));
        life.advance(3);
        life.save(path(name));
        CHECK(Simulation::open(path(name)).generation() == 5);
    }
    Simulation edited = Simulation::open(path("a.png"));
    edited.place({.width = 1, .height = 1}, std::array<std::uint8_t, 1>{1});
    CHECK_THROWS_AS(edited.save(path("a.png")), InputError);
}
