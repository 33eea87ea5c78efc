#include "app/panel/tabs.hpp"
#include "app/panel/theme.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {
namespace {

std::string_view band_name(Band band) {
    return band_names.at(static_cast<std::size_t>(band));
}

} // namespace

void SensesControls::draw() {
    sound();
    if (LivePulses* const live = senses_.pulses()) {
        meter();
        pulses(*live);
    }
    camera();
}

void SensesControls::sound() {
    const remote::SoundInput* const input = senses_.sound();
    Form::label({"Listen", "The sound input that the picture follows\n--listen"});
    const std::string shown = input == nullptr ? "off" : (input->is_connected() ? "" : "unplugged: ") + input->name();
    if (!ImGui::BeginCombo("##listen", shown.c_str())) {
        return;
    }
    if (ImGui::IsWindowAppearing()) {
        sound_names_ = remote::SoundInput::all_names();
    }
    if (ImGui::Selectable("off")) {
        senses_.stop_listening();
    }
    for (const std::string& name : sound_names_) {
        if (ImGui::Selectable(name.c_str())) {
            form_.attempt([&] { senses_.listen(name); });
        }
    }
    if (sound_names_.empty()) {
        colored_text(quiet_color, "No input was found");
    }
    ImGui::EndCombo();
}

void SensesControls::meter() const {
    const float width = share_of_row(band_names.size());
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, accent_color);
    for (std::size_t band = 0; band < band_names.size(); ++band) {
        if (band > 0) {
            ImGui::SameLine();
        }
        ImGui::ProgressBar(static_cast<float>(controller_.simulator.live_input.loudness[band]) / 255, {width, 0}, "");
        const ImVec2 corner = ImGui::GetItemRectMin();
        const ImVec2 padding = ImGui::GetStyle().FramePadding;
        ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y}, IM_COL32_WHITE,
                                            std::string(band_names[band]).c_str());
    }
    ImGui::PopStyleColor();
}

void SensesControls::pulses(LivePulses& live) {
    // In one line, so that the buttons below stay where they are.
    std::string names;
    std::string details;
    for (const Pulse& pulse : controller_.simulator.live_input.all_pulses()) {
        const auto is_bound = [&](const Pulse& one) { return name_of(one) == name_of(pulse); };
        if (std::ranges::none_of(live.bindings(), is_bound)) {
            names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(pulse));
            details += fmt::format("The {} moves {} from {} to {}\n", band_name(pulse.band), name_of(pulse),
                                   value_at(pulse, &Pulse::quiet), value_at(pulse, &Pulse::loud));
        }
    }
    colored_text(quiet_color, names.empty() ? "Nothing else pulses" : "Pulsing: " + names);
    tooltip(details);
    for (std::size_t index = 0; index < live.bindings().size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        binding(live, index);
        ImGui::PopID();
    }
    Form::label({"Bind", "Has a setting follow a band of the sound, in this scene and the next ones"});
    if (ImGui::BeginCombo("##bind", "a setting...", ImGuiComboFlags_HeightLarge)) {
        if (ImGui::IsWindowAppearing()) {
            offers_ = live.offers(controller_.stage());
        }
        for (const Pulse& offer : offers_) {
            if (ImGui::Selectable(name_of(offer).c_str())) {
                form_.attempt([&] { live.bind(offer); });
            }
        }
        ImGui::EndCombo();
    }
}

void SensesControls::binding(LivePulses& live, std::size_t index) {
    Pulse pulse = live.bindings()[index];
    const std::string name = name_of(pulse);
    Form::label({name.c_str(), "The band that it follows"});
    const int band = static_cast<int>(pulse.band);
    const int chosen =
        choice_row(band, std::array{"bass", "mid", "treble", "x"},
                   std::array{"Below 200 Hz", "From 400 to 2,000 Hz", "Above 4,000 Hz", "Forget this binding"});
    if (chosen == std::ssize(band_names)) {
        form_.attempt([&] { live.unbind(index); });
        return;
    }
    if (chosen != band) {
        pulse.band = static_cast<Band>(chosen);
        form_.attempt([&] { live.bind(pulse); });
    }
    for (const auto& [row, end] : {std::pair{Form::Row{"   quiet", "Its value in silence"}, &Pulse::quiet},
                                   {Form::Row{"   loud", "Its value at the band's loudest"}, &Pulse::loud}}) {
        const Form::Apply apply = [&, its_end = end](const std::string& text) {
            set_value_at(pulse, its_end, text);
            live.bind(pulse);
        };
        const std::vector<Slider>& sliders = pulse.setting->control.sliders;
        if (sliders.size() == 1) {
            form_.slider(row, sliders[0], value_at(pulse, end), false, apply);
        } else {
            form_.text(row, value_at(pulse, end), apply);
        }
    }
}

void SensesControls::camera() {
    const LiveVideo* const open = senses_.camera();
    const int before = open != nullptr ? static_cast<int>(open->order().kinds.front()) + 1 : 0;
    Form::label({"Camera", "Opens the camera. Its picture is saved only where you save or record one yourself."});
    const int chosen = choice_row(before, std::array{"off", "mask", "emit", "map"},
                                  std::array{"", "Cells live only where it is bright\n--mask camera",
                                             "Its colors keep bringing cells to life\n--emit camera",
                                             "A rule program reads its brightness\n--map camera"});
    if (chosen != before) {
        LiveVideo::Order order = open != nullptr ? open->order() : LiveVideo::Order{"camera"};
        senses_.stop_camera();
        if (chosen > 0) {
            order.kinds = {stencil_kinds.at(chosen - 1)};
            form_.attempt([&] { senses_.watch(order); });
        }
    }
}

} // namespace chromalife::viewer
