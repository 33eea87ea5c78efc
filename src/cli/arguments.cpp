#include "cli/arguments.hpp"

#include "core/base/text.hpp"
#include "core/base/typed.hpp"
#include "simulation/simulator/options.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::cli {
std::vector<std::string> Arguments::all(std::string_view flag) const {
    return has(flag) ? values.find(flag)->second : std::vector<std::string>{};
}

std::string Arguments::text(std::string_view flag) const {
    return has(flag) ? all(flag).back() : "";
}

std::optional<std::int64_t> Arguments::integer(std::string_view flag, std::int64_t low, std::int64_t high) const {
    return has(flag) ? std::optional(reading_at(flag, [&] { return typed::count(text(flag), low, high); }))
                     : std::nullopt;
}

std::optional<double> Arguments::number(std::string_view flag, double low, double high) const {
    return has(flag) ? std::optional(reading_at(flag, [&] { return typed::number(text(flag), low, high); }))
                     : std::nullopt;
}

std::vector<std::size_t> Arguments::choices(std::string_view flag, std::span<const std::string_view> names) const {
    std::vector<std::size_t> chosen;
    for (const std::string& list : all(flag)) {
        for (const std::string_view item : split(list, ',')) {
            const std::size_t choice = reading_at(flag, [&] { return parse_choice(item, names); });
            if (std::ranges::count(chosen, choice) == 0) {
                chosen.push_back(choice);
            }
        }
    }
    return chosen;
}

std::vector<StatedSetting> Arguments::options() const {
    std::vector<StatedSetting> stated;
    for (const std::string_view key : option_keys()) {
        if (const std::string flag = fmt::format("--{}", key); has(flag)) {
            stated.push_back(
                {std::string(key), key == "set" ? fmt::to_string(fmt::join(all(flag), ",")) : text(flag), flag});
        }
    }
    return stated;
}

Request Arguments::request() const {
    if (has("FILE") && text("FILE").empty()) {
        throw InputError("FILE: the name is empty");
    }
    if (command != Command::window && lowercase(text("--size")) == "screen") {
        throw InputError("--size: 'screen' needs the window; give WxH");
    }
    Request request = request_of(options());
    for (const StencilKind kind : stencil_kinds) {
        const std::string name = request.stencils[kind].file.string();
        if (std::error_code ignored; command != Command::window && (name == "camera" || name.starts_with("camera:")) &&
                                     !std::filesystem::exists(name, ignored)) {
            throw InputError(fmt::format("--{}: a camera needs the window; here, give a video file",
                                         stencil_names.at(static_cast<std::size_t>(kind))));
        }
    }
    request.file = text("FILE");
    return request;
}

EngineOptions Arguments::engine_options() const {
    std::vector<StatedSetting> stated = options();
    // The benchmark's --engine is a list.
    std::erase_if(stated, [&](const auto& option) { return command == Command::bench && option.key == "engine"; });
    return engine_options_of(stated);
}

} // namespace chromalife::cli
