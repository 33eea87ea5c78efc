#include "simulation/simulator/options.hpp"

#include "core/base/text.hpp"
#include "core/base/typed.hpp"
#include "core/world/soup.hpp"
#include "simulation/scene/request.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

void parse_engine(EngineOptions& options, std::string_view text) {
    options.kind = static_cast<EngineKind>(parse_choice(text, engine_names));
}

std::string print_engine(const EngineOptions& options) {
    return std::string(to_string(options.kind));
}

void parse_tile(EngineOptions& options, std::string_view text) {
    options.tile = typed::count(text, group_cells, max_side_2d);
    if (*options.tile % group_cells != 0) {
        throw InputError(fmt::format("{} is not a multiple of {}", *options.tile, group_cells));
    }
}

void parse_keep_trails(EngineOptions& options, std::string_view text) {
    options.keep_trails = static_cast<KeepTrails>(parse_choice(text, keep_trails_names));
}

std::string print_keep_trails(const EngineOptions& options) {
    return options.keep_trails ? std::string(keep_trails_names.at(static_cast<std::size_t>(*options.keep_trails))) : "";
}

constexpr std::array<std::string_view, 2> sleep_names{"on", "off"};

void parse_sleep(EngineOptions& options, std::string_view text) {
    options.sleep = parse_choice(text, sleep_names) == 0;
}

std::string print_sleep(const EngineOptions& options) {
    return options.sleep ? std::string(sleep_names.at(*options.sleep ? 0 : 1)) : "";
}

template <auto member, int low, int high>
void parse_count(EngineOptions& options, std::string_view text) {
    options.*member = static_cast<int>(typed::count(text, low, high));
}

template <auto member>
std::string print_count(const EngineOptions& options) {
    return options.*member ? std::to_string(*(options.*member)) : "";
}

constexpr auto engine_option_rows = std::to_array<EngineOption>({
    {"engine", "auto|gpu|cpu|reference|textbook|hashlife", "What computes the world (auto)", parse_engine, print_engine,
     engine_names},
    {"keep-trails", "all|view",
     "Store every trail, or those in view and rebuild the rest (all if they fit, and suit the screen)",
     parse_keep_trails, print_keep_trails, keep_trails_names},
    {"sleep", "on|off", "Skip the parts of a world that have settled (on)", parse_sleep, print_sleep, sleep_names},
    {"batch", "K", "Fold at most K generations into the trails at once (1 to 32)",
     parse_count<&EngineOptions::batch, 1, max_batch>, print_count<&EngineOptions::batch>},
    {"tile", "N", "The longest side of a tile, a multiple of 128", parse_tile, print_count<&EngineOptions::tile>},
    {"threads", "N", "Threads of the cpu engine (as many as the work warrants)",
     parse_count<&EngineOptions::threads, 1, max_threads>, print_count<&EngineOptions::threads>},
    {"fuse", "N", "At most N generations a gpu dispatch (1 to 16; by timing)",
     parse_count<&EngineOptions::fuse, 1, max_fuse>, print_count<&EngineOptions::fuse>},
    {"device", "N", "The GPU to use without a window, as info numbers them (the best)",
     parse_count<&EngineOptions::device, 0, 1000>, print_count<&EngineOptions::device>},
});

} // namespace

std::span<const EngineOption> engine_option_table() {
    return engine_option_rows;
}

EngineOptions engine_options_of(std::span<const StatedSetting> options) {
    EngineOptions engine;
    for (const StatedSetting& option : options) {
        if (const auto row = std::ranges::find(engine_option_rows, option.key, &EngineOption::key);
            row != engine_option_rows.end()) {
            reading_at(option.place, [&] { row->parse(engine, option.text); });
        }
    }
    return engine;
}

std::vector<std::string_view> option_keys() {
    std::vector<std::string_view> keys;
    std::ranges::transform(start_options(), std::back_inserter(keys), &StartOption::key);
    std::ranges::transform(engine_option_rows, std::back_inserter(keys), &EngineOption::key);
    std::ranges::transform(setting_table(), std::back_inserter(keys), &Setting::key);
    return keys;
}

} // namespace chromalife
