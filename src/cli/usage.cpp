#include "cli/usage.hpp"

#include "base/text.hpp"
#include "bench/workload.hpp"
#include "scene/presets.hpp"

#include <fmt/format.h>

namespace chromalife::cli {
namespace {

using Flags = std::vector<FlagInfo>;

Flags joined(std::initializer_list<Flags> groups) {
    Flags flags;
    for (const Flags& group : groups) {
        flags.insert(flags.end(), group.begin(), group.end());
    }
    return flags;
}

template <typename Range, typename Name = std::identity>
std::vector<std::string> names_of(const Range& range, Name name = {}) {
    std::vector<std::string> names;
    names.reserve(std::size(range));
    for (const auto& item : range) {
        names.emplace_back(std::invoke(name, item));
    }
    return names;
}

/// In a placeholder such as "N|max", the words in lowercase stand for themselves.
std::vector<std::string> choices_for(const SettingInfo& info) {
    if (info.key == "palette") {
        return names_of(named_palettes(), &NamedPalette::name);
    }
    std::vector<std::string> words =
        names_of(split(info.placeholder, '|'), [](auto word) { return word.substr(0, word.find(':')); });
    std::erase_if(words, [](const std::string& word) { return word != lowercase(word); });
    return words;
}

Flags setting_flags(bool of_view) {
    Flags flags;
    for (const SettingInfo& info : setting_infos()) {
        if (info.of_view == of_view) {
            flags.push_back({fmt::format("--{}", info.key), info.placeholder, info.help, of_view ? "View" : "World",
                             choices_for(info)});
        }
    }
    return flags;
}

} // namespace

std::vector<CommandInfo> command_infos() {
    constexpr std::string_view any_file = "A pattern, image, scene or checkpoint; - is standard input";
    const FlagInfo preset{"--preset", "NAME", "A built-in scene", "World", preset_names()};
    const Flags world = joined({setting_flags(false),
                                {{"--red", "FILE", "A pattern for the red channel", "World"},
                                 {"--green", "FILE", "A pattern for the green channel", "World"},
                                 {"--blue", "FILE", "A pattern for the blue channel", "World"},
                                 {"--image", "FILE", "Start from a PNG or JPEG picture", "World"},
                                 preset}});
    const Flags tuning{{"--batch", "K", "Fold at most K generations into the trails at once (1 to 32)", "Engine"},
                       {"--tile", "N", "The longest side of a tile, a multiple of 128", "Engine"},
                       {"--threads", "N", "Threads of the cpu engine (all cores)", "Engine"}};
    const Flags shown = joined({world,
                                setting_flags(true),
                                {{"--engine", "auto|gpu|cpu|reference|textbook", "What computes the world (auto)",
                                  "Engine", names_of(engine_names)}},
                                tuning});
    return {
        {Command::window, "", "Conway's Life in color, on the GPU. Without a command, it opens the window.", any_file,
         joined({{{"--fullscreen", "", "Start fullscreen", "Window"},
                  {"--monitor", "N", "The monitor to use, from 0", "Window"},
                  {"--paused", "", "Start paused", "Window"},
                  {"--no-ui", "", "Show nothing but the world", "Window"},
                  {"-n,--generations", "N", "Pause after N generations", "Window"},
                  {"--playlist", "SECONDS", "Cycle through the presets", "Window"}},
                 shown}),
         "  chromalife                                 the article's scene; H shows the keys\n"
         "  chromalife --fullscreen --size screen      one cell a pixel\n"
         "  chromalife --rule 4/4/5/M --orbit 0.5      a 3D rule\n"
         "  chromalife run -n 300 -o life.png          a picture, without a window\n"},
        {Command::run, "run", "Advance a world without a window, then write the outputs", any_file,
         joined({{{"-n,--generations", "N", "The generations to advance (required)", "Run"},
                  {"-o,--output", "FILE",
                   "A .png, .rle, .rle3, .cells, .mp4, .webm, .mov, .gif, .csv, .toml or .clife; may repeat", "Run"},
                  {"--save-cells", "FILE", "The states, as a NumPy array", "Run"},
                  {"--save-trails", "FILE", "The trails, as a NumPy array", "Run"},
                  {"--every", "K", "Sequences, videos and CSV take every K-th generation (1)", "Run"},
                  {"--fps", "N", "Frames a second of a video (30)", "Run"},
                  {"--autosave", "SECONDS", "Rewrite the .clife output this often", "Run"},
                  {"--json", "", "Print the result as JSON", "Run"},
                  {"--checksum", "", "Add a digest of the cells and trails", "Run"}},
                 shown}),
         "  chromalife run -n 300 --seed 7 -o life.png\n"
         "  chromalife run gun.rle -n 600 --zoom 4 -o gun.mp4\n"
         "  chromalife run -n 100 -o 'cells-{channel}.rle' -o 'frame-{generation}.png' --every 10\n"
         "  chromalife run --size 16384 -n 100000 -o big.clife --autosave 600\n"},
        {Command::bench, "bench", "Compare the engines; --size, --engine and --mode take lists", "",
         joined({{{"--engine", "LIST", "Any of gpu, cpu, textbook and reference (all)", "Benchmark",
                   names_of(std::span(engine_names).subspan(1))},
                  {"--mode", "LIST", "Any of batch, live, view, fit and cells (batch,live,cells)", "Benchmark",
                   names_of(bench::mode_names)},
                  {"--json", "", "Print the results as JSON", "Benchmark"},
                  {"--plot", "FILE", "Draw throughput against size, as SVG", "Benchmark"}},
                 setting_flags(false),
                 {preset},
                 tuning}),
         "  chromalife bench\n"
         "  chromalife bench --size 1024,4096,16384 --engine gpu,cpu --mode batch --plot speed.svg\n"},
        {Command::info,
         "info",
         "Describe the device and the largest world that fits, or what FILE holds",
         any_file,
         {},
         "  chromalife info\n  chromalife info gun.rle\n"},
        {Command::presets, "presets", "List the built-in scenes", "", {}, "  chromalife presets\n"},
    };
}

} // namespace chromalife::cli
