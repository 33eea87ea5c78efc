#pragma once

#include "app/explore/breeder.hpp"
#include "app/panel/program_editor.hpp"
#include "app/panel/thumbnail.hpp"
#include "formats/recent_work.hpp"

/// The pages of the panel, one for each thing that people come to do. Each is in a file with its name.
namespace chromalife::viewer {

/// Recent work and the presets, with their pictures.
class ScenesTab {
public:
    explicit ScenesTab(SettingWidgets& widgets) : widgets_(widgets), controller_(widgets.controller) {}
    /// Looks for new work now and then. True if that calls for a new frame.
    bool update();
    void draw();

private:
    void present_preset();
    void keep(const std::string& name, bool may_replace);
    void recent_work();
    void browser();
    void tile(const Preset& preset);

    SettingWidgets& widgets_;
    editor::Controller& controller_;
    std::string name_;
    /// By name. One that has been looked for and not found is empty.
    std::map<std::string, Thumbnail> pictures_;
    std::pair<int, float> pictures_made_for_;
    std::string scrolled_to_;
    /// The preset that Keep would replace, while the user is being asked.
    std::optional<std::string> to_replace_;
    std::vector<io::RecentWork> recent_;
    /// By file, each with the time at which that was written.
    std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, Thumbnail>> recent_pictures_;
    std::optional<Stopwatch> since_listed_;
    bool shows_all_recent_ = false;
};

/// Rules to pick from, and the present one to change.
class RuleTab {
public:
    explicit RuleTab(SettingWidgets& widgets)
        : widgets_(widgets), controller_(widgets.controller), breeder_(widgets.controller.session) {}
    RuleTab(const RuleTab&) = delete;
    RuleTab& operator=(const RuleTab&) = delete;

    /// Runs the candidates. True if that calls for a new frame.
    bool update(double seconds);
    void draw();

private:
    void candidates();
    void own_rule();

    SettingWidgets& widgets_;
    editor::Controller& controller_;
    explore::Breeder breeder_;
    ProgramEditor program_editor_{widgets_};
    std::array<Thumbnail, explore::Breeder::litter_size> pictures_;
    /// The channel whose rule is shown, or none for all.
    std::optional<int> channel_;
    /// Spelling a rule takes a moment, so it is done only when they change.
    PerChannel<std::string> texts_;
    bool has_new_rules_ = true;
    bool has_new_scene_ = true;
    /// A pick brings its program's whole text, so none may be left from before an edit.
    bool has_new_program_ = false;
    Subscription following_ = controller_.simulator.on_change([this](const Change& change) {
        has_new_rules_ |= change.renews_rules();
        has_new_scene_ |= change.cause == Change::Cause::other_scene;
        // The breeder's own changes are restarts, and bring their litter.
        has_new_program_ |= (change.effect != Effect::restart || change.cause == Change::Cause::going_back) &&
                            change.renews_rules() && controller_.simulator.world().has_programs();
    });
};

/// The controls for one rule, by its family. `apply` takes the new rule's text.
void draw_rule_controls(Form& form, const Rule& rule, const Form::Apply& apply);

void draw_look_tab(SettingWidgets& widgets);
void draw_world_tab(SettingWidgets& widgets);
/// The tools, and what there is to learn about a pattern.
void draw_edit_tab(SettingWidgets& widgets);
void draw_census(editor::Controller& controller);

/// The part of the Live tab for the microphone and the camera.
class SensesControls {
public:
    explicit SensesControls(SettingWidgets& widgets)
        : form_(widgets.form), controller_(widgets.controller), senses_(widgets.show.senses) {}
    void draw();

private:
    void sound();
    void meter() const;
    void pulses(LivePulses& live);
    void binding(LivePulses& live, std::size_t index);
    void camera();

    Form& form_;
    editor::Controller& controller_;
    Senses& senses_;
    std::vector<std::string> sound_names_;
    std::vector<Pulse> offers_;
};

/// Sound and a camera, playlists, outputs and controllers.
class LiveTab {
public:
    explicit LiveTab(SettingWidgets& widgets)
        : widgets_(widgets), controller_(widgets.controller), show_(widgets.show), senses_(widgets) {}
    void draw();

private:
    void playlist();
    void outputs();
    void exports();
    void osc();
    void midi();
    void bindings();

    SettingWidgets& widgets_;
    editor::Controller& controller_;
    Show& show_;
    SensesControls senses_;
    Export::Order export_;
    std::string scenes_;
    double seconds_each_ = SceneList::usual_seconds;
    bool shuffles_ = false;
    std::string osc_address_ = "9000";
    std::vector<std::string> midi_names_;
};

} // namespace chromalife::viewer
