#include "viewer/ui/interface.hpp"

#include "viewer/ui/overlays.hpp"
#include "viewer/ui/theme.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <utility>

namespace chromalife::viewer {
namespace {

/// ImGui's own answer is a frame old, which a quick move and click outruns.
bool is_over_widget(Position pixel) {
    const float units = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
    const ImVec2 at(static_cast<float>(pixel.x) * units, static_cast<float>(pixel.y) * units);
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return !context.OpenPopupStack.empty() || std::ranges::any_of(context.Windows, [&](const ImGuiWindow* window) {
        return window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 && !window->IsFallbackWindow &&
               window->Rect().Contains(at);
    });
}

template <typename IsDown>
void hold_keys([[maybe_unused]] const std::vector<int>& keys, [[maybe_unused]] IsDown is_down) {
#if IMGUI_VERSION_NUM < 18700
    ImGuiIO& io = ImGui::GetIO();
    for (const int key : keys) {
        io.KeysDown[key] = is_down(key);
    }
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
#endif
}

} // namespace

Interface::Interface(Window& window, editor::Controller& controller)
    : window_(window), controller_(controller), panel_(controller), minimap_(controller) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange; // The window hides an idle cursor.
    ImGui_ImplGlfw_InitForOpenGL(window.native(), true);
    ImGui_ImplOpenGL3_Init("#version 330");
}

Interface::~Interface() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Interface::takes(const editor::Event& event) const {
    if (std::holds_alternative<editor::KeyPress>(event)) {
        return ImGui::GetIO().WantTextInput;
    }
    return (std::holds_alternative<editor::ButtonPress>(event) || std::holds_alternative<editor::WheelTurn>(event)) &&
           is_over_widget(controller_.cursor());
}

bool Interface::update() {
    if (!controller_.shows_panel || since_sample_.seconds() < sample_interval_) {
        return false;
    }
    // An engine that counts on the spot gets a fiftieth of the time for it.
    since_sample_.lap();
    const bool sampled = panel_.graph.update(controller_.simulator.engine());
    sample_interval_ = std::clamp(50 * since_sample_.seconds(), 0.2, 5.0);
    return sampled && controller_.player.is_paused();
}

void Interface::follow_scale() {
    const std::pair scale{window_.interface_scale(), window_.pixels_per_unit()};
    if (scale != scale_) {
        scale_ = scale;
        ImGui_ImplOpenGL3_DestroyDeviceObjects(); // They are made again, with the new font, for the next frame.
        apply_theme(scale.first, scale.second);
    }
}

void Interface::draw() {
    frame_seconds_ += 0.1 * (std::min(since_frame_.lap(), 1.0) - frame_seconds_);
    update();
    follow_scale();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    hold_keys(tapped_, [](int) { return true; });
    ImGui::NewFrame();
    minimap_.draw();
    if (controller_.shows_panel) {
        panel_.draw(1 / frame_seconds_);
    }
    draw_overlays(controller_, window_.shows_cursor());
    ImGui::Render();
    hold_keys(std::exchange(tapped_, {}), [&](int key) { return glfwGetKey(window_.native(), key) == GLFW_PRESS; });
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace chromalife::viewer
