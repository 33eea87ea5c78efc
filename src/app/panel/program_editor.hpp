#pragma once

#include "app/panel/setting_widgets.hpp"
#include "core/programs/program.hpp"

namespace chromalife::viewer {

/// A rule program in the Rule tab: a slider for each parameter, and its text.
class ProgramEditor {
public:
    explicit ProgramEditor(SettingWidgets& widgets) : widgets_(widgets) {}

    /// `apply` takes a new text.
    void draw(const RuleProgram& running, const Form::Apply& apply);
    /// For a rule that is no program: a button that starts one.
    void offer_new(const Form::Apply& apply) const;

private:
    void sliders(const RuleProgram& running) const;
    void text_field(float height, const Form::Apply& apply);
    void check_draft();

    SettingWidgets& widgets_;
    /// The text that is running, and what the user has made of it.
    std::string running_;
    std::string draft_;
    std::string name_;
    std::map<std::string, std::string> waiting_drafts_;
    std::string problem_;
    /// Whether the text has a window of its own, since the panel is narrow.
    bool is_apart_ = false;
};

} // namespace chromalife::viewer
