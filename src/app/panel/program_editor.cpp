#include "app/panel/program_editor.hpp"

#include "app/panel/theme.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {
namespace {

constexpr std::string_view life = R"(rule mine;
param most = 3 in 2..8;

int n = count(moore(1), own, 1);
next = n == 3 || (self && n >= 2 && n <= most);)";

} // namespace

void ProgramEditor::offer_new(const Form::Apply& apply) const {
    if (ImGui::Button("Write a program", {share_of_row(1), 0})) {
        widgets_.form.attempt([&] { apply(std::string(life)); });
    }
    tooltip("Replaces the rule with Life as a program, which you can change into anything");
}

void ProgramEditor::sliders(const RuleProgram& running) const {
    editor::EditSession& session = widgets_.controller.session;
    for (const RuleProgram::Parameter& parameter : running.parameters) {
        const auto [low, high] = parameter.range;
        const std::string value = fmt::to_string(parameter.value_in(session.simulator().world().parameters));
        ImGui::BeginGroup();
        widgets_.form.slider(
            {parameter.name.c_str(), fmt::format("{}, from {} to {}", parameter.name, low, high)},
            {.range = {static_cast<double>(low), static_cast<double>(high)}, .format = "%.0f"}, value, true,
            [&](const std::string& text) { session.set("set", fmt::format("{}={}", parameter.name, text)); });
        ImGui::EndGroup();
        widgets_.offer_learning({remote::Order::Kind::parameter, parameter.name, value});
    }
}

void ProgramEditor::check_draft() try {
    problem_.clear();
    static_cast<void>(read_program(draft_));
} catch (const InputError& error) {
    problem_ = error.what();
}

void ProgramEditor::text_field(float height, const Form::Apply& apply) {
    const bool is_changed = draft_ != running_;
    const std::string& problem = is_changed ? problem_ : widgets_.controller.session.program_files.problem();
    bool runs = false;
    {
        const CodeFont font;
        const float width = ImGui::GetContentRegionAvail().x;
        const std::string before = draft_;
        runs = input_lines("##program", draft_, {width, height});
        if (!problem.empty()) {
            frame_last_item(error_color, 2);
        }
        if (draft_ != before) {
            check_draft();
        }
    }
    const float width = share_of_row(3);
    ImGui::BeginDisabled(!is_changed);
    runs = ImGui::Button("Run", {width, 0}) || runs;
    tooltip("Go on under this text, with the same cells (Ctrl+Enter)");
    ImGui::SameLine();
    if (ImGui::Button("Revert", {width, 0})) {
        draft_ = running_;
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    is_apart_ = toggle_button("Enlarge", is_apart_, width) != is_apart_;
    if (!problem.empty()) {
        const std::size_t end_of_words = std::min(problem.find('\n'), problem.size());
        colored_text(error_color, problem.substr(0, end_of_words));
        const CodeFont font;
        ImGui::TextUnformatted(problem.c_str() + std::min(end_of_words + 1, problem.size()));
    }
    if (runs && problem_.empty()) {
        problem_ = widgets_.controller.messages.attempt([&] { apply(draft_); });
        draft_ = problem_.empty() ? std::string(trimmed(draft_)) : draft_;
    }
}

void ProgramEditor::draw(const RuleProgram& running, const Form::Apply& apply) {
    if (running_ != running.text) {
        // What has been typed and not run waits for its own program, until it is reverted.
        if (draft_ != running_ && draft_ != running.text) {
            waiting_drafts_[name_] = draft_;
        }
        const auto waiting = waiting_drafts_.extract(running.name);
        draft_ = waiting ? waiting.mapped() : running.text;
        running_ = running.text;
        name_ = running.name;
        check_draft();
    }
    sliders(running);
    const float line = ImGui::GetFontSize();
    if (!is_apart_) {
        text_field(line * static_cast<float>(std::clamp<Index>(std::ranges::count(draft_, '\n') + 3, 8, 20)), apply);
        return;
    }
    ImGui::SetNextWindowSize({52 * line, 34 * line}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_FirstUseEver, {0.5F, 0.5F});
    if (ImGui::Begin("Program", &is_apart_, ImGuiWindowFlags_NoCollapse)) {
        text_field(ImGui::GetContentRegionAvail().y - 7 * line, apply);
    }
    ImGui::End();
}

} // namespace chromalife::viewer
