#pragma once

#include "engine/engine.hpp"
#include "simulation/scene/request.hpp"

#include <map>

namespace chromalife::cli {

enum class Command { window, run, identify, bench, check, info, presets };

/// The command line, sorted by flag. The values are still text: each is checked where it is used.
class Arguments {
public:
    Command command = Command::window;
    /// By long name, such as "--size", or "FILE". A flag without a value has one empty text.
    std::map<std::string, std::vector<std::string>, std::less<>> values;

    [[nodiscard]] bool has(std::string_view flag) const { return values.contains(flag); }
    [[nodiscard]] std::vector<std::string> all(std::string_view flag) const;
    /// If a flag is repeated, the last one counts.
    [[nodiscard]] std::string text(std::string_view flag) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view flag, std::int64_t low, std::int64_t high) const;
    [[nodiscard]] std::optional<double> number(std::string_view flag, double low, double high) const;
    /// Each item of a comma-separated list, as its position among `names`.
    [[nodiscard]] std::vector<std::size_t> choices(std::string_view flag,
                                                   std::span<const std::string_view> names) const;

    [[nodiscard]] Request request() const;
    [[nodiscard]] EngineOptions engine_options() const;

private:
    [[nodiscard]] std::vector<StatedSetting> options() const;
};

/// Empty if it has answered --help or --version. Throws an InputError for bad usage.
[[nodiscard]] std::optional<Arguments> parse_arguments(int count, const char* const* words);

} // namespace chromalife::cli
