#include "core/base/text.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

#include <map>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("each setting changes a value of its own, with the effect that the table states") {
    const std::map<std::string_view, std::pair<const char*, Effect>> others{{"rule", {"5766", Effect::rule}},
                                                                            {"red-rule", {"5766", Effect::rule}},
                                                                            {"green-rule", {"5766", Effect::rule}},
                                                                            {"blue-rule", {"5766", Effect::rule}},
                                                                            {"set", {"threshold=2", Effect::rate}},
                                                                            {"size", {"9", Effect::restart}},
                                                                            {"edges", {"dead", Effect::rule}},
                                                                            {"trail", {"off", Effect::storage}},
                                                                            {"v1", {"0.5", Effect::rate}},
                                                                            {"v0", {"0.5", Effect::rate}},
                                                                            {"seed", {"2", Effect::restart}},
                                                                            {"density", {"0.5", Effect::restart}},
                                                                            {"soup", {"center:3", Effect::restart}},
                                                                            {"rain", {"5", Effect::rate}},
                                                                            {"frame", {"3x4", Effect::view}},
                                                                            {"zoom", {"2", Effect::view}},
                                                                            {"center", {"1,2", Effect::view}},
                                                                            {"palette", {"paper", Effect::view}},
                                                                            {"style", {"glow", Effect::view}},
                                                                            {"camera", {"1,2,3", Effect::view}},
                                                                            {"orbit", {"1", Effect::view}},
                                                                            {"cut", {"x:1", Effect::view}},
                                                                            {"slice", {"1", Effect::view}},
                                                                            {"speed", {"max", Effect::view}},
                                                                            {"scale", {"2", Effect::restart}},
                                                                            {"symmetry", {"quad", Effect::rate}},
                                                                            {"lattice", {"hexagonal", Effect::view}},
                                                                            {"fit", {"cover", Effect::view}},
                                                                            {"filter", {"smooth", Effect::view}},
                                                                            {"bloom", {"1", Effect::view}},
                                                                            {"exposure", {"2", Effect::view}},
                                                                            {"gradient", {"fire:0.5", Effect::view}},
                                                                            {"highlight", {"1", Effect::view}},
                                                                            {"zoom-frame", {"3x4", Effect::view}},
                                                                            {"look-at", {"1,2,3", Effect::view}}};
    for (const Setting& setting : setting_table()) {
        INFO(setting.key);
        const bool is_scale = setting.key == "scale";
        const Settings before =
            settings_of(setting.key == "set" ? "rule=" + as_word(spirals_program)
                                             : (is_scale ? "rule=5,34,45,34,58" : "rule=4555 size=8"));
        const auto [text, effect] = others.at(setting.key);
        const Settings after = with_value(before, setting.key, text);
        const std::vector<SettingValue> changed = differences(before, after);
        CHECK(std::ranges::count(changed, &setting, &SettingValue::setting) == 1);
        CHECK((changed.size() == 1 || is_scale || setting.type.kind == SettingType::Kind::rule));
        CHECK(effect_of(changed) == effect);
        CHECK((after.world == before.world) == (effect == Effect::view));
    }
}

TEST_CASE("a number is taken at both ends of its range and refused beyond them, and its slider stays within it") {
    int numbers = 0;
    for (const Setting& setting : setting_table()) {
        INFO(setting.key);
        REQUIRE(setting.type.range.has_value() == (setting.type.kind == SettingType::Kind::number));
        if (!setting.type.range) {
            continue;
        }
        ++numbers;
        const auto [low, high] = *setting.type.range;
        const auto verdict = [&](double value) {
            return refusal([&] { SettingsBuilder().set(setting.key, fmt::format("{:.17g}", value)); });
        };
        CHECK(verdict(low) == "(accepted)");
        CHECK(verdict(high) == "(accepted)");
        CHECK_THAT(verdict(low - 1), mentions("number from"));
        CHECK_THAT(verdict(high + 1), mentions("number from"));
        for (const Slider& slider : setting.control.sliders) {
            CHECK(slider.range.low >= low);
            CHECK(slider.range.high <= high);
        }
    }
    CHECK(numbers >= 9);
}

TEST_CASE("every word that a setting offers is one that it takes") {
    for (const Setting& setting : setting_table()) {
        for (const std::string_view word : setting.type.words) {
            CHECK(refusal([&] { SettingsBuilder().set(setting.key, word); }) == "(accepted)");
        }
    }
    CHECK(find_setting("soup").type.words.size() >= 3);
}

TEST_CASE("a second slice replaces the first, and one that is only carried over follows the size") {
    const Settings sliced = settings_of("rule=4555 size=20 slice=15");
    CHECK(with_value(sliced, "slice", "3").view.slice == 3);
    CHECK(with_value(sliced, "size", "8").view.slice == 7);
    CHECK_THAT(refusal([&] { return with_value(sliced, "slice", "20"); }), mentions("the last is 19"));
}

TEST_CASE("the panel calls each setting by its key") {
    for (const Setting& setting : setting_table()) {
        const std::string label = lowercase(setting.label);
        CHECK(replaced(label.substr(0, label.find(" (")), " ", "-") == setting.key);
    }
}
