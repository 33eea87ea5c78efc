#include "bindings/cpp/requests.hpp"

#include "bindings/cpp/checks.hpp"
#include "core/rules/scaling.hpp"
#include "core/world/parameters.hpp"
#include "formats/patterns/apgcode.hpp"
#include "simulation/simulator/options.hpp"

#include <fmt/format.h>

namespace chromalife::library {
namespace {

/// The host may change its working directory before a scene is saved, and "-" is not its standard input here.
void anchor(std::filesystem::path& file) {
    std::error_code error;
    if (const std::filesystem::path absolute = std::filesystem::absolute(file, error); !file.empty() && !error) {
        file = absolute;
    }
}

/// Whether no file has this name, and it is an apgcode or has what only the text of a pattern would.
bool is_pattern_itself(const std::filesystem::path& name) {
    const std::string text = name.string();
    std::error_code ignored; // It may be too long for a name.
    return io::stands_for_apgcode(name) ||
           ((text.find('\n') != std::string::npos || text.ends_with('!')) && !exists(symlink_status(name, ignored)));
}

} // namespace

std::vector<StatedSetting> stated_in(const Texts& texts) {
    std::vector<StatedSetting> options;
    for (const auto& [key, text] : texts) {
        check_key(key);
        options.push_back({key, text, key});
    }
    return options;
}

std::vector<StatedSetting> settings_in(const Texts& texts, Effect most, std::string_view fault) {
    std::vector<StatedSetting> options = stated_in(texts);
    for (const StatedSetting& option : options) {
        if (std::ranges::count(setting_table(), option.key, &Setting::key) == 0 ||
            find_setting(option.key).effect > most) {
            throw InputError(fmt::format("'{}' {}", option.key, fault));
        }
    }
    return options;
}

Request request_for(const std::filesystem::path& file, std::span<const StatedSetting> options) {
    Request request = request_of(options);
    const bool names_file = !is_pattern_itself(file);
    request.file = names_file ? file : std::filesystem::path();
    anchor(request.file);
    anchor(request.start.image);
    anchor(request.stencils.mask.file);
    anchor(request.stencils.emit.file);
    anchor(request.stencils.map.file);
    anchor(request.tables.rule_path);
    for (std::optional<io::PatternSource>& pattern : request.start.patterns) {
        if (pattern && !is_pattern_itself(pattern->file)) {
            anchor(pattern->file);
        } else if (pattern || !names_file) {
            pattern = io::PatternSource{.text = (pattern ? pattern->file : file).string()};
        }
    }
    return request;
}

Texts in_force(Texts stated, const Simulator& simulator) {
    for (const Setting& setting : setting_table()) {
        stated[std::string(setting.key)] = setting.text(simulator.settings());
    }
    Parameters all;
    for (const RuleProgram::Parameter& one : parameters_of(simulator.world())) {
        all[one.name] = one.value_in(simulator.world().parameters);
    }
    stated["set"] = to_string(all);
    // A channel's rule is given even where all three are the same.
    for (int channel = 0; channel < channel_count; ++channel) {
        stated[std::string(rule_setting(channel).key)] = text_of(before_scaling(simulator.world().rules[channel]));
    }
    for (const EngineOption& option : engine_option_table()) {
        stated[std::string(option.key)] = option.print(simulator.engine_options());
    }
    return stated;
}

} // namespace chromalife::library
