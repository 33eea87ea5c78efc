#include "simulation/scene/unmarking.hpp"

#include "core/rules/marks.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

void tell_of_loss(LoadedRequest& loaded, const LoadedPattern& marked, const Rule& rule) {
    const io::Pattern& pattern = marked.pattern;
    const bool asks_for_marks = std::ranges::any_of(loaded.request.settings, [](const StatedSetting& one) {
        if (find_setting(one.key).type.kind != SettingType::Kind::rule) {
            return false;
        }
        const RuleString stated = parse_rule_string(one.text, one.table);
        return stated.names_marks && !stated.rule.has_marks();
    });
    const bool is_chosen =
        !asks_for_marks && (loaded.overrides_rule_of(marked) || (pattern.rule && *pattern.rule != rule));
    if (pattern.has_walls && !is_chosen) {
        throw InputError(fmt::format("{} has walls (state {}), which only a flat rule of radius 1 can honor; to run it "
                                     "without them, give --rule '{}'",
                                     pattern.name, wall_state, to_string(rule)));
    }
    if (pattern.has_walls) {
        loaded.notices.push_back(fmt::format("{} has walls (state {}), which are empty space under rule {}",
                                             pattern.name, wall_state, to_string(rule)));
    } else if (!is_chosen && pattern.highest_state > 1) {
        loaded.notices.push_back(
            fmt::format("{} runs without its marks, which only a flat rule of radius 1 can have", pattern.name));
    }
}

} // namespace

void unmark_patterns(LoadedRequest& loaded, const World& world) {
    std::vector<LoadedPattern> all;
    for (LoadedPattern one : loaded.patterns) {
        LoadedPattern plain = one;
        const auto holds = [&](int channel) { return !one.pattern.has_marks || world.rules[channel].has_marks(); };
        std::erase_if(plain.channels, holds);
        std::erase_if(one.channels, std::not_fn(holds));
        if (!one.channels.empty()) {
            all.push_back(std::move(one));
        }
        if (!plain.channels.empty()) {
            tell_of_loss(loaded, plain, world.rules[plain.channels.front()]);
            std::string warning = std::move(plain.pattern.warning);
            plain.pattern = io::without_marks(std::move(plain.pattern));
            plain.pattern.warning = std::move(warning);
            all.push_back(std::move(plain));
        }
    }
    loaded.patterns = std::move(all);
}

} // namespace chromalife
