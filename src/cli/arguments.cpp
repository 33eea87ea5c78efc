#include "cli/arguments.hpp"

#include "model/soup.hpp"
#include "model/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/core.h>

namespace chromalife::cli {
namespace {

template <typename Parse>
auto naming(std::string_view flag, Parse parse) {
    try {
        return parse();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", flag, error.what()));
    }
}

} // namespace

std::vector<std::string> Arguments::all(std::string_view flag) const {
    return has(flag) ? values.find(flag)->second : std::vector<std::string>{};
}

std::string Arguments::text(std::string_view flag) const {
    return has(flag) ? all(flag).back() : "";
}

std::optional<std::int64_t> Arguments::integer(std::string_view flag, std::int64_t low, std::int64_t high) const {
    return has(flag) ? std::optional(naming(flag, [&] { return parse_integer(text(flag), low, high); })) : std::nullopt;
}

std::optional<double> Arguments::number(std::string_view flag, double low, double high) const {
    return has(flag) ? std::optional(naming(flag, [&] { return parse_number(text(flag), low, high); })) : std::nullopt;
}

std::vector<std::size_t> Arguments::choices(std::string_view flag, std::span<const std::string_view> names) const {
    std::vector<std::size_t> chosen;
    for (const std::string& list : all(flag)) {
        for (const std::string_view item : split(list, ',')) {
            const std::size_t choice = naming(flag, [&] { return parse_choice(item, names); });
            if (std::ranges::count(chosen, choice) == 0) {
                chosen.push_back(choice);
            }
        }
    }
    return chosen;
}

Request Arguments::request() const {
    for (const char* flag : {"FILE", "--preset", "--red", "--green", "--blue", "--image"}) {
        if (has(flag) && text(flag).empty()) {
            throw InputError(fmt::format("{}: the name is empty", flag));
        }
    }
    Request request{text("--preset"), text("FILE"), {{}, text("--image")}, {}};
    for (int channel = 0; channel < channel_count; ++channel) {
        if (const std::string flag = fmt::format("--{}", channel_names[channel]); has(flag)) {
            request.start.patterns[channel] = {text(flag), {}};
        }
    }
    for (const SettingInfo& info : setting_infos()) {
        if (const std::string flag = fmt::format("--{}", info.key); has(flag)) {
            request.settings.push_back({std::string(info.key), text(flag), flag});
        }
    }
    if (command != Command::window && lowercase(text("--size")) == "screen") {
        throw InputError("--size: 'screen' needs the window; give WxH");
    }
    return request;
}

EngineOptions Arguments::tuning() const {
    EngineOptions options;
    options.batch = integer("--batch", 1, max_batch);
    options.threads = integer("--threads", 1, max_threads);
    options.tile = integer("--tile", group_cells, max_side_2d);
    if (options.tile.value_or(0) % group_cells != 0) {
        throw InputError(fmt::format("--tile: {} is not a multiple of {}", *options.tile, group_cells));
    }
    return options;
}

EngineOptions Arguments::engine_options() const {
    EngineOptions options = tuning();
    if (has("--engine")) {
        options.kind =
            static_cast<EngineKind>(naming("--engine", [&] { return parse_choice(text("--engine"), engine_names); }));
    }
    return options;
}

} // namespace chromalife::cli
