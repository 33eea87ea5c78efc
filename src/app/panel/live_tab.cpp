#include "app/panel/tabs.hpp"
#include "app/panel/theme.hpp"
#include "core/world/parameters.hpp"
#include "system/platform/machine.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {
namespace {

/// All that a control can be bound to. Other presets are bound by a right click on their pictures.
std::vector<remote::Binding> all_targets(const Simulator& simulator) {
    using Kind = remote::Order::Kind;
    std::vector<remote::Binding> targets;
    const auto add = [&](remote::Order order, int part = 0) { targets.push_back({{}, std::move(order), part}); };
    for (const std::string_view action : remote::action_names) {
        add({Kind::action, std::string(action), {}});
    }
    if (!simulator.preset().empty()) {
        add({Kind::preset, simulator.preset(), {}});
    }
    Settings settings = simulator.settings();
    const Frame frame = simulator.picture_frame(settings.view);
    settings.view = with_framing_stated(settings.view, simulator.subject(), frame);
    for (const Setting& setting : setting_table()) {
        const std::string text = setting.text(settings);
        for (int part = 0; !text.empty() && part < std::max<Index>(1, std::ssize(setting.control.sliders)); ++part) {
            add({Kind::setting, std::string(setting.key), text}, part);
        }
    }
    for (const RuleProgram::Parameter& one : parameters_of(settings.world)) {
        add({Kind::parameter, one.name, std::to_string(one.value_in(settings.world.parameters))});
    }
    return targets;
}

} // namespace

void LiveTab::draw() {
    senses_.draw();
    heading("Cues");
    playlist();
    heading("Output");
    outputs();
    exports();
    heading("Controllers");
    osc();
    midi();
    const remote::Tally tally = show_.remote.tally();
    if (show_.remote.is_on()) {
        colored_text(quiet_color, fmt::format("{} messages, {} dropped", tally.received, tally.dropped));
        tooltip(tally.problem);
    }
    if (show_.remote.midi() != nullptr) {
        bindings();
    }
}

void LiveTab::playlist() {
    Form& form = widgets_.form;
    form.slider(
        {"Crossfade",
         "The seconds in which any change of scene fades. Until it is set, only a playlist fades.\n--crossfade"},
        {.range = {0, 10}, .format = "%.1f"}, fmt::to_string(show_.crossfade.seconds().value_or(0)), true,
        [&](const std::string& text) { show_.crossfade.set_seconds(typed::number(text, 0, Crossfade::most_seconds)); });
    ImGui::BeginDisabled(show_.playlist.has_value());
    Form::label({"Scenes", "Presets, files and folders between commas, each perhaps with @SECONDS\n--scenes"});
    input_text("##scenes", scenes_, "the built-in presets");
    form.slider({"Playlist", "The seconds that each scene plays for\n--playlist"},
                {.range = {1, 600}, .is_logarithmic = true, .format = "%.0f"}, seconds_each_);
    const float width = share_of_row(3);
    if (ImGui::Button("Use yours", {width, 0})) {
        scenes_ = users_preset_folder().string();
    }
    tooltip("Play the presets that you have kept");
    ImGui::SameLine();
    shuffles_ = toggle_button("Shuffle", shuffles_, width) != shuffles_;
    tooltip("In random order\n--shuffle");
    ImGui::EndDisabled();
    ImGui::SameLine();
    const std::string label =
        show_.playlist ? fmt::format("Stop, {:.0f} s###play", show_.playlist->seconds_left()) : "Start###play";
    if (toggle_button(label.c_str(), show_.playlist.has_value(), width)) {
        form.attempt([&] {
            if (show_.playlist) {
                show_.playlist.reset();
                return;
            }
            const std::vector<std::string> lists(trimmed(scenes_).empty() ? 0 : 1, scenes_);
            show_.playlist
                .emplace(controller_.session, show_.crossfade, SceneList(lists, seconds_each_, shuffles_, show_.flags))
                .move_on();
            controller_.player.set_paused(controller_.player.warns_of_strobing());
        });
    }
}

void LiveTab::outputs() {
    Form::label({"Window", "A second window with the picture alone. It fills another monitor, and on this one it suits "
                           "a capture.\n--output-monitor"});
    if (ImGui::BeginCombo("##output", show_.has_output() ? "open" : "none")) {
        if (ImGui::Selectable("none", !show_.has_output())) {
            show_.close_output();
        }
        for (int number = 0; const std::string& name : Display::monitor_names()) {
            if (ImGui::Selectable(fmt::format("on monitor {}: {}", number, name).c_str())) {
                widgets_.form.attempt([&] { show_.open_output(number); });
            }
            ++number;
        }
        ImGui::EndCombo();
    }
    const std::string label = show_.take ? fmt::format("Save the keyframes, {:.0f} s###take", show_.take->seconds())
                                         : "Record keyframes###take";
    if (toggle_button(label.c_str(), show_.take.has_value(), share_of_row(1), alert_color)) {
        widgets_.form.attempt([&] { show_.toggle_take(); });
    }
    tooltip("Notes every stroke, every scene and every change of a setting or the view, as scenes that can be rendered "
            "later at any size");
}

void LiveTab::exports() {
    Form& form = widgets_.form;
    if (show_.exporting) {
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, accent_color);
        ImGui::ProgressBar(static_cast<float>(show_.exporting->progress()), {2 * share_of_row(3), 0});
        ImGui::PopStyleColor();
        ImGui::SameLine();
        if (ImGui::Button("Cancel", {ImGui::GetContentRegionAvail().x, 0})) {
            show_.exporting.reset();
        }
        return;
    }
    const bool was_print = export_.kind == Export::Kind::print;
    Form::label({"Export", "Renders this world into the working directory, while the window goes on"});
    export_.kind = static_cast<Export::Kind>(
        choice_row(static_cast<int>(export_.kind), Export::kind_names,
                   std::array{"A video whose last frame leads into its first", "A video of what comes next",
                              "A large picture of this moment"}));
    const bool is_print = export_.kind == Export::Kind::print;
    if (is_print != was_print) {
        export_.frame = is_print ? Frame{7680, 4320} : Export::Order{}.frame;
    }
    if (!is_print) {
        form.slider({"   duration", "In seconds"}, {.range = {1, 120}, .is_logarithmic = true, .format = "%.0f"},
                    fmt::to_string(export_.seconds), true,
                    [&](const std::string& text) { export_.seconds = typed::number(text, 0.1, 1e5); });
    }
    const float button = 4.5F * ImGui::GetFontSize();
    const bool has_frame = form.text(
        {"   frame", "In pixels, or such as 1080p and uhd"},
        fmt::format("{}x{}", export_.frame.width, export_.frame.height),
        [&](const std::string& text) {
            ParsedSettings parsed;
            find_setting("frame").type.parse(parsed, text);
            export_.frame = parsed.view.frame.value();
        },
        button + ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    ImGui::BeginDisabled(!has_frame);
    if (ImGui::Button("Render", {button, 0})) {
        form.attempt([&] { show_.exporting.emplace(controller_, export_, platform::program_file()); });
    }
    ImGui::EndDisabled();
}

void LiveTab::osc() {
    const remote::OscListener* const listener = show_.remote.osc();
    std::string address = listener != nullptr ? to_string(listener->address()) : osc_address_;
    Form::label({"OSC", "The UDP port, for this machine alone. 0.0.0.0:PORT lets in anyone on the network.\n--osc"});
    const float button = 4 * ImGui::GetFontSize();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - button - ImGui::GetStyle().ItemSpacing.x);
    ImGui::BeginDisabled(listener != nullptr);
    const bool is_entered = input_text("##address", listener != nullptr ? address : osc_address_);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (toggle_button("On", listener != nullptr, button) || is_entered) {
        widgets_.form.attempt(
            [&] { listener != nullptr ? show_.remote.stop_listening() : show_.remote.listen(osc_address_); });
    }
}

void LiveTab::midi() {
    const remote::MidiInput* const input = show_.remote.midi();
    Form::label({"MIDI", "The controller to listen to\n--midi"});
    if (!ImGui::BeginCombo("##midi", input == nullptr
                                         ? "none"
                                         : ((input->is_connected() ? "" : "unplugged: ") + input->name()).c_str())) {
        return;
    }
    if (ImGui::IsWindowAppearing()) {
        midi_names_ = remote::MidiInput::all_names();
    }
    for (const std::string& name : midi_names_) {
        if (ImGui::Selectable(name.c_str())) {
            widgets_.form.attempt([&] { show_.remote.connect(name); });
        }
    }
    if (midi_names_.empty()) {
        colored_text(quiet_color, "No input was found");
    }
    ImGui::EndCombo();
}

void LiveTab::bindings() {
    remote::RemoteControl& remote = show_.remote;
    Form::label({"Learn", "Choose what to control, then move a knob or hit a pad. A right click on any control or "
                          "preset does the same."});
    if (ImGui::BeginCombo("##learn", remote.learning ? describe(*remote.learning).c_str() : "choose...",
                          ImGuiComboFlags_HeightLarge)) {
        if (ImGui::Selectable("nothing")) {
            remote.learning.reset();
        }
        for (const remote::Binding& target : all_targets(controller_.simulator)) {
            if (ImGui::Selectable(describe(target).substr(0, 40).c_str())) {
                remote.learning = target;
            }
        }
        ImGui::EndCombo();
    }
    for (std::size_t index = 0; index < remote.bindings().size(); ++index) {
        const remote::Binding binding = remote.bindings()[index];
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::SmallButton("x")) {
            widgets_.form.attempt([&] { remote.unbind(index); });
        }
        tooltip("Forget this binding");
        ImGui::SameLine();
        if (binding.control.kind == remote::MidiControl::Kind::knob) {
            constexpr std::array labels{"0..127###kind", "1 / 127###kind", "65 / 63###kind", "1 / 65###kind"};
            const auto encoder = static_cast<std::size_t>(binding.encoder);
            if (ImGui::SmallButton(labels.at(encoder)) && index < remote.bindings().size()) {
                widgets_.form.attempt(
                    [&] { remote.set_encoder(index, static_cast<remote::Encoder>((encoder + 1) % labels.size())); });
            }
            tooltip("What the knob sends: its position, or if it is endless, one number for up and another for down. "
                    "Click for the next kind.");
            ImGui::SameLine();
        }
        ImGui::PopID();
        ImGui::TextUnformatted(fmt::format("{}: {}", to_string(binding.control), describe(binding)).c_str());
    }
}

} // namespace chromalife::viewer
