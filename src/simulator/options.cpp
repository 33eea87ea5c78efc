#include "simulator/options.hpp"

#include "base/text.hpp"
#include "world/soup.hpp"

#include <fmt/format.h>

namespace chromalife {

namespace {

void state_engine_option(EngineOptions& options, std::string_view key, std::string_view text) {
    if (key == "engine") {
        options.kind = static_cast<EngineKind>(parse_choice(text, engine_names));
    } else if (key == "batch") {
        options.batch = static_cast<int>(parse_integer(text, 1, max_batch));
    } else if (key == "threads") {
        options.threads = static_cast<int>(parse_integer(text, 1, max_threads));
    } else if (key == "tile") {
        options.tile = parse_integer(text, group_cells, max_side_2d);
        if (*options.tile % group_cells != 0) {
            throw InputError(fmt::format("{} is not a multiple of {}", *options.tile, group_cells));
        }
    }
}

const std::string& name_in(const io::StatedSetting& option) {
    if (option.text.empty()) {
        throw InputError(fmt::format("{}: the name is empty", option.place));
    }
    return option.text;
}

} // namespace

std::vector<std::string_view> option_keys() {
    std::vector<std::string_view> keys{"preset", "image", "engine", "batch", "tile", "threads"};
    keys.insert(keys.end(), channel_names.begin(), channel_names.end());
    std::ranges::transform(setting_infos(), std::back_inserter(keys), &SettingInfo::key);
    return keys;
}

Request request_of(std::span<const io::StatedSetting> options) {
    Request request;
    for (const io::StatedSetting& option : options) {
        const auto channel = std::ranges::find(channel_names, option.key);
        if (channel != channel_names.end()) {
            request.start.patterns[channel - channel_names.begin()] = {name_in(option), {}};
        } else if (option.key == "image") {
            request.start.image = name_in(option);
        } else if (option.key == "preset") {
            request.preset = name_in(option);
        } else if (std::ranges::count(setting_infos(), option.key, &SettingInfo::key) > 0) {
            request.settings.push_back(option);
        }
    }
    return request;
}

EngineOptions engine_options_of(std::span<const io::StatedSetting> options) {
    EngineOptions engine;
    for (const io::StatedSetting& option : options) {
        reading_at(option.place, [&] { state_engine_option(engine, option.key, option.text); });
    }
    return engine;
}

} // namespace chromalife
