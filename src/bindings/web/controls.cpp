#include "bindings/web/controls.hpp"

#include "core/rules/scaling.hpp"
#include "core/settings/setting_table.hpp"
#include "core/world/parameters.hpp"

namespace chromalife::web {
namespace {

Json control_of(const Setting& setting) {
    constexpr std::array sections{"", "Playback", "Space", "Random cells", "Colors", "Trails", "Finish", "3D"};
    const Control& control = setting.control;
    Json sliders = Json::array();
    for (const auto& [range, is_logarithmic, format, label] : control.sliders) {
        sliders.push_back({{"label", label != nullptr ? label : setting.label},
                           {"low", range.low},
                           {"high", range.high},
                           {"isLogarithmic", is_logarithmic},
                           {"decimals", format[2] - '0'}});
    }
    return {{"key", setting.key},
            {"label", setting.label},
            {"tip", control.tip != nullptr ? control.tip : setting.help},
            {"section", sections.at(static_cast<std::size_t>(control.section))},
            {"row", control.row},
            {"isPalette", setting.type.kind == SettingType::Kind::palette},
            {"isLive", setting.effect <= Effect::rate},
            {"detailLabel", control.detail_label != nullptr ? control.detail_label : ""},
            {"words", setting.type.words},
            {"sliders", sliders}};
}

} // namespace

Json controls() {
    Json all = Json::array();
    for (const Setting& setting : setting_table()) {
        all.push_back(control_of(setting));
    }
    return all;
}

Json values_of(const Settings& settings) {
    const World& world = settings.world;
    Json texts = Json::object();
    for (const Setting& setting : setting_table()) {
        if (setting.dimensions != Dimensions::three || world.dimensions() == 3) {
            texts[std::string(setting.key)] = setting.text(settings);
        }
    }
    Json programs = Json::array();
    for (int channel = 0; channel < channel_count; ++channel) {
        const Rule& rule = world.rules[channel];
        texts[std::string(rule_setting(channel).key)] = to_string(before_scaling(rule));
        if (rule.is_program() && std::ranges::find(world.rules, rule) == world.rules.begin() + channel) {
            programs.push_back({{"name", rule.as<RuleProgram>()->name}, {"text", rule.as<RuleProgram>()->text}});
        }
    }
    texts["rule"] = world.has_one_rule() ? texts["red-rule"] : Json("");
    Json parameters = Json::array();
    for (const RuleProgram::Parameter& one : parameters_of(world)) {
        parameters.push_back({{"name", one.name},
                              {"low", one.range.low},
                              {"high", one.range.high},
                              {"value", one.value_in(world.parameters)}});
    }
    const auto named = std::ranges::find(named_palettes(), to_string(settings.view.palette), &NamedPalette::colors);
    return {{"texts", texts},
            {"paletteName", named != named_palettes().end() ? named->name : ""},
            {"programs", programs},
            {"parameters", parameters}};
}

} // namespace chromalife::web
