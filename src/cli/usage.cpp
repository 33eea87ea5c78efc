#include "cli/usage.hpp"

#include "cli/bench/workload.hpp"
#include "formats/video/codecs.hpp"
#include "simulation/scene/presets.hpp"
#include "simulation/simulator/options.hpp"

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

std::vector<std::string> names_of(std::span<const std::string_view> words) {
    return {words.begin(), words.end()};
}

std::string flag_of(std::string_view key) {
    return fmt::format("--{}", key);
}

Flags setting_flags(bool of_view) {
    Flags flags;
    for (const Setting& setting : setting_table()) {
        if ((setting.effect == Effect::view) == of_view) {
            flags.push_back({flag_of(setting.key), setting.placeholder, setting.help, of_view ? "View" : "World",
                             names_of(setting.type.words)});
        }
    }
    return flags;
}

Flags start_flags() {
    Flags flags;
    for (const StartOption& option : start_options()) {
        flags.push_back({flag_of(option.key), option.placeholder, option.help, "World",
                         option.key == "preset" ? preset_names() : std::vector<std::string>{}});
    }
    return flags;
}

Flags only(Flags flags, std::initializer_list<std::string_view> names) {
    std::erase_if(flags, [&](const FlagInfo& flag) { return std::ranges::count(names, flag.names) == 0; });
    return flags;
}

Flags engine_flags() {
    Flags flags;
    for (const EngineOption& option : engine_option_table()) {
        flags.push_back({flag_of(option.key), option.placeholder, option.help, "Engine", names_of(option.words)});
    }
    return flags;
}

} // namespace

std::vector<CommandInfo> command_infos() {
    constexpr std::string_view any_file =
        "A pattern, apgcode, zip, rule, creature, array, image, scene or checkpoint; - is standard input";
    const Flags shown = joined({setting_flags(false), start_flags(), setting_flags(true), engine_flags()});
    // The benchmark has an --engine of its own, which takes a list.
    Flags tuning = engine_flags();
    std::erase_if(tuning, [](const FlagInfo& flag) { return flag.names == "--engine"; });
    const Flags device = only(engine_flags(), {"--device"});
    return {
        {Command::window, "", "Conway's Life in color, on the GPU. Without a command, it opens the window.", any_file,
         joined({{{"--fullscreen", "", "Start fullscreen", "Window"},
                  {"--monitor", "N", "The monitor to use, from 0", "Window"},
                  {"--paused", "", "Start paused", "Window"},
                  {"--no-ui", "", "Show nothing but the world", "Window"},
                  {"-n,--generations", "N", "Pause after N generations", "Window"},
                  {"--wallpaper", "", "Run behind the desktop's windows, on X11", "Window"},
                  {"--screensaver", "", "Fill the screen, or XScreenSaver's window, and end at any input", "Window"},
                  {"--window-id", "ID", "The X11 window for --screensaver to draw in", "Window"},
                  {"--listen", "[NAME]", "Pulse with the sound input that has this in its name (the system's)",
                   "Performing"},
                  {"--crossfade", "SECONDS", "Fade through every change of scene (0; 2 in a playlist)", "Performing"},
                  {"--playlist", "SECONDS", "Play one scene after another, each for this long (30)", "Performing"},
                  {"--scenes", "LIST",
                   "The presets, files or folders to play, each perhaps with @SECONDS (the built-in presets)",
                   "Performing"},
                  {"--shuffle", "", "Play them in random order", "Performing"},
                  {"--kiosk", "", "Ignore all input but Ctrl+Q, and show no message", "Performing"},
                  {"--output-monitor", "N", "Open a second window there, with the picture alone", "Performing"},
                  {"-o,--output", "-", "Write live frames to standard output, as PPM", "Performing"},
                  {"--fps", "N",
                   "The frames a second to write there, or the most that a wallpaper or screensaver draws (30)",
                   "Performing"},
                  {"--osc", "[HOST:]PORT", "Listen for OSC on UDP, on the loopback address unless a host is given",
                   "Performing"},
                  {"--midi", "NAME", "Listen to the MIDI input with this in its name", "Performing"}},
                 shown}),
         "  chromalife                                 the article's scene; H shows the keys\n"
         "  chromalife --fullscreen --size screen      one cell a pixel\n"
         "  chromalife --rule 4/4/5/M --orbit 0.5      a 3D rule\n"
         "  chromalife run -n 300 -o life.png          a picture, without a window\n"},
        {Command::run, "run", "Advance a world without a window, then write the outputs", any_file,
         joined(
             {{{"-n,--generations", "N", "The generations to advance; or give a --duration", "Run"},
               {"--until-stable", "", "Stop early once the cells repeat", "Run"},
               {"--census", "", "Count the objects of each channel at the end", "Run"},
               {"-o,--output", "FILE",
                "A .png, .rle, .rle3, .cells, .mc, .mp4, .webm, .mov, .mkv, .gif, .csv, .toml, .html, .clife or -; may "
                "repeat",
                "Run"},
               {"--save-cells", "FILE", "The states, as a NumPy array", "Run"},
               {"--save-trails", "FILE", "The trails, as a NumPy array", "Run"},
               {"--every", "K", "Sequences, videos and CSV take every K-th generation (1)", "Run"},
               {"--autosave", "SECONDS", "Rewrite the .clife output this often", "Run"},
               {"--json", "", "Print the result as JSON", "Run"},
               {"--checksum", "", "Add a digest of the cells and trails", "Run"},
               {"--progress", "", "Print lines such as 'running 42%' on standard error, for a program to read", "Run"},
               {"--duration", "SECONDS", "The length of the film, at --speed, with blends between generations", "Film"},
               {"--fps", "N", "Frames a second (30)", "Film"},
               {"--loop", "", "The last frame leads into the first", "Film"},
               {"--reverse", "", "The frames in reverse order", "Film"},
               {"--audio", "FILE", "A sound track for the video, and for the scene's pulses", "Film"},
               {"--alpha", "", "A transparent background", "Film"},
               {"--bits", "8|16", "The depth of a picture (8)", "Film", {"8", "16"}},
               {"--codec", "NAME", "h264, h264-444, vp9, prores, hap or ffv1 (to suit the extension)", "Film",
                names_of(io::codec_names)}},
              shown}),
         "  chromalife run -n 300 --seed 7 -o life.png\n"
         "  chromalife run gun.rle -n 600 --zoom 4 -o gun.mp4\n"
         "  chromalife run --preset bubbles --skip 500 --duration 10 --loop --frame 1080p -o loop.mp4\n"
         "  chromalife run -n 100 -o 'cells-{channel}.rle' -o 'frame-{generation}.png' --every 10\n"
         "  chromalife run --size 16384 -n 100000 -o big.clife --autosave 600\n"},
        {Command::identify, "identify", "Say what a pattern becomes: its lifespan and objects, or a period",
         "A pattern or an apgcode; - is standard input",
         joined({{{"-n,--generations", "MOST", "The most generations to run (100000, or fewer if it keeps growing)",
                   "Identify"},
                  {"--json", "", "Print the result as JSON", "Identify"}},
                 only(setting_flags(false), {"--rule", "--size", "--edges"}),
                 only(start_flags(), {"--creature", "--rule-path"}),
                 only(engine_flags(), {"--engine", "--device", "--threads"})}),
         "  chromalife identify xq4_153                on the infinite plane, unless a grid is given\n"
         "  chromalife identify gun.rle -n 1000 --json\n"},
        {Command::bench, "bench", "Compare the engines; --size, --engine and --mode take lists", "",
         joined({{{"--engine", "LIST", "Any of gpu, cpu, textbook and reference (all)", "Benchmark",
                   names_of(bounded_engine_names())},
                  {"--mode", "LIST", "Any of batch, live, view, fit, cells and leap (batch,live,cells)", "Benchmark",
                   names_of(bench::mode_names)},
                  {"--json", "", "Print the results as JSON", "Benchmark"},
                  {"--markdown", "", "Print the report as Markdown, ready to paste", "Benchmark"},
                  {"--plot", "FILE", "Draw throughput against size, as SVG", "Benchmark"}},
                 setting_flags(false),
                 only(start_flags(), {"--rule-path", "--preset"}),
                 tuning}),
         "  chromalife bench\n"
         "  chromalife bench --size 1024,4096,16384 --engine gpu,cpu --mode batch --plot speed.svg\n"},
        {Command::check, "check", "Hold the engines to the reference on this machine", "",
         joined({{{"--json", "", "Print the report as JSON", "Check"}}, device}), "  chromalife check\n"},
        {Command::info, "info", "Describe the device and the largest world that fits, or what FILE holds", any_file,
         joined({only(start_flags(), {"--creature", "--rule-path"}), device}),
         "  chromalife info\n  chromalife info gun.rle\n"},
        {Command::presets,
         "presets",
         "List the built-in scenes, and those that you have saved",
         "",
         {},
         "  chromalife presets\n"},
    };
}

} // namespace chromalife::cli
