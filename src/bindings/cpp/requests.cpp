#include "bindings/cpp/requests.hpp"

#include "bindings/cpp/checks.hpp"
#include "core/rules/scaling.hpp"
#include "core/world/parameters.hpp"
#include "simulation/simulator/options.hpp"

#include <fmt/format.h>

namespace chromalife::library {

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
