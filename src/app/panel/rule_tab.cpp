#include "app/panel/tabs.hpp"
#include "app/panel/theme.hpp"
#include "core/rules/scaling.hpp"
#include "core/world/parameters.hpp"

#include <utility>

namespace chromalife::viewer {
namespace {

/// In the order of discovery::Breed.
constexpr std::array<const char*, discovery::breed_names.size()> breed_labels{"Like Life",
                                                                              "By the shape of the neighbors",
                                                                              "With dying cells",
                                                                              "Wide neighborhoods",
                                                                              "Many neighborhoods",
                                                                              "Many, across the colors",
                                                                              "Lenia",
                                                                              "Lenia, across the colors"};

bool has_breed(const World& world) {
    const auto is_fixed = [](const Rule& rule) {
        return rule.is_table() || (rule.is_program() && rule.as<RuleProgram>()->parameters.empty());
    };
    return world.dimensions() == 2 && std::ranges::none_of(world.rules, is_fixed);
}

std::string summary_of(const Rule& rule) {
    Parameters values;
    for (const RuleProgram::Parameter& one : parameters_of({.rules = {rule}})) {
        values[one.name] = one.usual;
    }
    return values.empty() ? to_string(rule) : to_string(values);
}

} // namespace

bool RuleTab::update(double seconds) {
    bool has_changed = false;
    controller_.messages.attempt([&] {
        if (has_new_scene_) {
            channel_.reset();
        }
        if (has_new_scene_ || has_new_program_) {
            has_new_scene_ = has_new_program_ = false;
            has_breed(controller_.simulator.world()) ? breeder_.vary() : breeder_.invent(discovery::Breed::life_like);
        }
        has_changed = breeder_.update(seconds);
    });
    for (std::size_t index = 0; has_changed && index < breeder_.litter().size(); ++index) {
        pictures_.at(index).set(breeder_.litter()[index].picture);
    }
    return has_changed;
}

void RuleTab::draw() {
    // Whoever runs a program is here for its text.
    if (controller_.simulator.world().has_programs()) {
        own_rule();
        candidates();
    } else {
        candidates();
        own_rule();
    }
}

void RuleTab::candidates() {
    editor::Messages& messages = controller_.messages;
    const std::size_t count = breeder_.litter().size();
    const char* const invitation =
        has_breed(controller_.simulator.world())
            ? "Pick one to run it, and to breed more like it"
            : "This kind of rule does not breed. Pick one of these to leave for another world.";
    heading(count > 0 ? invitation
                      : (breeder_.is_searching() ? "Looking for lively rules..." : "None came alive; try again"));
    for (std::size_t index = 0; index < pictures_.size(); ++index) {
        if (index % 2 == 1) {
            ImGui::SameLine();
        }
        ImGui::PushID(static_cast<int>(index));
        if (index >= breeder_.litter().size() || breeder_.litter()[index].picture.pixels.empty()) {
            Thumbnail().button(false);
        } else if (pictures_[index].button(false)) {
            messages.attempt([&] { breeder_.pick(index); });
            controller_.player.set_paused(controller_.player.warns_of_strobing());
        } else if (ImGui::IsItemHovered()) {
            tooltip(summary_of(breeder_.litter()[index].found.rules[0]).substr(0, 120));
        }
        ImGui::PopID();
    }

    const float width = share_of_row(3);
    ImGui::BeginDisabled(!breeder_.can_go_back());
    if (ImGui::Button("Back", {width, 0})) {
        messages.attempt([&] { breeder_.go_back(); });
    }
    ImGui::EndDisabled();
    tooltip("Return to the rule and the choices from before your last pick");
    ImGui::SameLine();
    ImGui::BeginDisabled(!has_breed(controller_.simulator.world()));
    if (ImGui::Button("Similar", {width, 0})) {
        messages.attempt([&] { breeder_.vary(); });
    }
    ImGui::EndDisabled();
    tooltip("Other variations of the rule that is running. Rule tables, 3D rules and programs without parameters have "
            "none.");
    ImGui::SameLine();
    if (ImGui::Button("New kind...", {width, 0})) {
        ImGui::OpenPopup("breeds");
    }
    tooltip("Random rules of a kind that you choose");
    if (ImGui::BeginPopup("breeds")) {
        for (std::size_t breed = 0; breed < breed_labels.size(); ++breed) {
            if (ImGui::Selectable(breed_labels[breed])) {
                messages.attempt([&] { breeder_.invent(static_cast<discovery::Breed>(breed)); });
            }
        }
        ImGui::EndPopup();
    }
}

void RuleTab::own_rule() {
    const World& world = controller_.simulator.world();
    if (std::exchange(has_new_rules_, false)) {
        std::ranges::transform(world.rules, texts_.begin(),
                               [](const Rule& rule) { return text_of(before_scaling(rule)); });
        channel_ = world.has_one_rule() ? channel_ : channel_.value_or(0);
    }
    ImGui::Spacing();
    Form::label(
        {"Rule of", "Each of the three grids can have a rule of its own. 'all' gives them the one that is shown."});
    const int before = channel_.value_or(-1) + 1;
    const int chosen = choice_row(before, std::array{"all", "red", "green", "blue"});
    if (chosen == 0 && before > 0) {
        widgets_.apply(find_setting("rule"), texts_[before - 1]);
    }
    channel_ = chosen > 0 ? std::optional(chosen - 1) : std::nullopt;

    const Setting& setting = channel_ ? rule_setting(*channel_) : find_setting("rule");
    const Form::Apply apply = [&](const std::string& text) { controller_.session.set(setting.key, text); };
    const std::string text = texts_[channel_.value_or(0)];
    // A copy, since the editor may replace the rule.
    if (const Rule rule = controller_.simulator.world().rules[channel_.value_or(0)]; rule.is_program()) {
        program_editor_.draw(*rule.as<RuleProgram>(), apply);
        widgets_.form.text({"Other rule", "A rule in Golly's notation, its name, or a file"}, "", apply);
        return;
    }
    draw_rule_controls(widgets_.form, before_scaling(controller_.simulator.world().rules[channel_.value_or(0)]), apply);
    // The rule's text comes below the controls, which it would otherwise push about as it grows.
    widgets_.form.long_text({"rule", "The rule in Golly's notation, or the name of one"}, text, apply);
    widgets_.offer_learning({remote::Order::Kind::setting, std::string(setting.key), text});
    program_editor_.offer_new(apply);
}

} // namespace chromalife::viewer
