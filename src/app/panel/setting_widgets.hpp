#pragma once

#include "app/panel/form.hpp"
#include "app/show/show.hpp"

namespace chromalife::viewer {

/// A form whose rows are made from the table of settings. A right click on one has it learn a MIDI control.
class SettingWidgets {
public:
    SettingWidgets(editor::Controller& the_controller, Show& the_show)
        : controller(the_controller), show(the_show), form(the_controller) {}

    editor::Controller& controller;
    Show& show;
    Form form;

    /// The controls of the settings that the table puts there.
    void section(Control::Section section);
    void control(const Setting& setting);

    /// Tells the user if the value is refused.
    void apply(const Setting& setting, std::string_view value);
    [[nodiscard]] static Form::Row row_for(const Setting& setting, const char* label = nullptr);
    /// Has the next MIDI control that moves do this, if the last widget has been right-clicked.
    void offer_learning(const remote::Order& order, int part = 0);

private:
    [[nodiscard]] Form::Apply setter(const Setting& setting) const;
    void sliders(const Setting& setting, const std::string& value);
    void word_list(const Setting& setting, std::string_view chosen);
    void inks(const Setting& setting);
};

} // namespace chromalife::viewer
