// A program written against release 0.2.0. It uses all that those headers declare, and is never brought up to date.
#include <chromalife/simulation.hpp>

#include <iostream>
#include <numeric>

using namespace chromalife;

namespace {

template <typename Value>
std::uint64_t digest(const std::vector<Value>& values) {
    const auto bytes = std::as_bytes(std::span(values));
    return std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0},
                           [](std::uint64_t sum, std::byte byte) { return 31 * sum + static_cast<unsigned>(byte); });
}

void report(std::string_view name, const Simulation& life) {
    const Region bounds = life.bounds();
    std::cout << name << ": generation " << life.generation() << " of " << bounds.width << 'x' << bounds.height << 'x'
              << bounds.depth << '\n';
    for (const Channel channel : {Channel::red, Channel::green, Channel::blue}) {
        std::cout << "  " << life.population(channel) << ' ' << digest(life.cells(channel, bounds)) << ' '
                  << digest(life.trails(channel, bounds)) << '\n';
    }
    const Picture picture = life.picture();
    std::cout << "  picture " << picture.width << 'x' << picture.height << ' ' << digest(picture.rgb) << '\n';
}

template <typename Action>
void attempt(std::string_view name, Action action) {
    try {
        action();
        std::cout << name << ": done\n";
    } catch (const InputError&) {
        std::cout << name << ": refused\n";
    }
}

} // namespace

int main() try {
    Options options{{"size", "96x64"}, {"blue-rule", std::string("23/36")}, {"seed", 7}, {"v1", 0.25F}, {"v0", 0.05}};
    options.set("engine", std::string_view("cpu")).set("zoom", 2).set("palette", "paper").set("batch", 4);
    Simulation life(options);
    life.advance(30);
    life.advance();
    report("soup", life);
    for (const char* key : {"rule",    "red-rule", "green-rule", "blue-rule", "size", "edges", "trail",  "v1",
                            "v0",      "seed",     "density",    "soup",      "rain", "frame", "zoom",   "center",
                            "palette", "style",    "camera",     "orbit",     "cut",  "slice", "engine", "batch",
                            "tile",    "threads",  "preset",     "image",     "red",  "green", "blue"}) {
        std::cout << key << '=' << life.option(key) << '\n';
    }
    std::cout << life.notices().size() << " notices\n";

    for (const char* file : {"life.png", "life.clife", "life.toml"}) {
        life.save(file);
        report(file, Simulation::open(file, {{"engine", "cpu"}}));
    }
    life.save("red.rle", Channel::red);
    report("pattern", Simulation({{"green", std::filesystem::path("red.rle")}, {"engine", "reference"}}));

    const Region region{.x = 10, .y = 20, .width = 3, .height = 2};
    const std::vector<std::uint8_t> cells{1, 1, 1, 0, 1, 0};
    life.place(Channel::green, region, cells);
    Simulation moved(std::move(life));
    moved.advance(5);
    report("edited", moved);
    attempt("the scene of an edited world", [&] { moved.save("edited.toml"); });
    attempt("a region outside", [&] { return moved.cells(Channel::red, {95, 0, 0, 2, 1, 1}); });
    attempt("going back", [&] { moved.advance(-1); });
    attempt("a bad value", [] { return Simulation({{"v1", 2}}); });

    moved = Simulation({{"rule", "4/4/5/M"}, {"size", 24}, {"seed", 3}, {"slice", 12}});
    moved.advance(6);
    report("volume", moved);
    std::cout << (moved.bounds() == Region{0, 0, 0, 24, 24, 24}) << Simulation().generation() << '\n';
} catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
