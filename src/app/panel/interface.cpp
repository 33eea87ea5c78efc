#include "app/panel/interface.hpp"

#include "app/panel/theme.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <cmath>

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

/// Clearing is much cheaper than the blended, textured quad that ImGui would draw.
void clear_behind_panel(const editor::Controller& controller) {
    const Frame frame = controller.desktop.frame();
    const Index left = controller.uncovered_stage().width;
    const glm::ivec3 box = gl::ivec(left, frame.width - left, frame.height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box.x, 0, box.y, box.z);
    glClearBufferfv(GL_COLOR, 0, &ImGui::GetStyleColorVec4(ImGuiCol_WindowBg).x);
    glDisable(GL_SCISSOR_TEST);
}

bool is_typing() {
    return ImGui::GetActiveID() != 0 && ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr;
}

} // namespace

Interface::Interface(Window& window, editor::Controller& controller, Show& show)
    : window_(window), controller_(controller), show_(show), panel_(controller, show), minimap_(controller),
      overlays_(controller, show), dialogs_(controller) {
    controller.has_interface = true;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange; // The window hides an idle cursor.
    ImGui_ImplGlfw_InitForOpenGL(window.native(), false);
    ImGui_ImplOpenGL3_Init("#version 330");
    reserve_panel_width();
}

Interface::~Interface() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Interface::takes(const raw::Event& event) {
    // A dialog that a key has asked for takes a few frames to open, and to give its field the keys that follow.
    for (int frames = controller_.wanted_dialog == editor::Controller::Dialog::none ? 0 : 4; frames > 0; --frames) {
        let_widgets_act();
    }
    return std::visit([this](const auto& one) { return take(one); }, event);
}

bool Interface::would_take(const raw::Event& event) const {
    if (std::holds_alternative<raw::Button>(event) || std::holds_alternative<raw::Scroll>(event)) {
        return is_over_widget(controller_.cursor());
    }
    return !std::holds_alternative<raw::Cursor>(event) &&
           (is_typing() || dialogs_.is_open() || controller_.wanted_dialog != editor::Controller::Dialog::none);
}

editor::Fullscreen::Attention Interface::attention() const {
    using enum editor::Fullscreen::Attention;
    if (!controller_.is_panel_in_sight()) {
        return none;
    }
    if (ImGui::GetActiveID() != 0 || dialogs_.is_open() || !ImGui::GetCurrentContext()->OpenPopupStack.empty()) {
        return in_use;
    }
    return is_over_widget(controller_.cursor()) ? hovering : none;
}

bool Interface::take(const raw::Key& key) {
    const bool is_taken = is_typing() || dialogs_.is_open();
    if (key.key == GLFW_KEY_ESCAPE) {
        dialogs_.close();
        show_.remote.learning.reset();
    }
    if (key.key != GLFW_KEY_UNKNOWN) {
        ImGui_ImplGlfw_KeyCallback(window_.native(), key.key, key.scancode, key.action, key.modifiers);
    }
    if (is_taken) {
        let_widgets_act();
    }
    return is_taken;
}

bool Interface::take(const raw::Character& character) {
    if (!is_typing()) {
        return dialogs_.is_open();
    }
    ImGui_ImplGlfw_CharCallback(window_.native(), character.code);
    let_widgets_act();
    return true;
}

bool Interface::take(const raw::Button& button) {
    let_widgets_act(); // They have yet to see where the cursor went.
    const bool is_press = button.action == GLFW_PRESS;
    const bool is_taken = is_press && is_over_widget(controller_.cursor());
    if (button.button < std::ssize(buttons_)) {
        buttons_[button.button] = is_press;
#if IMGUI_VERSION_NUM >= 18700
        ImGui_ImplGlfw_MouseButtonCallback(window_.native(), button.button, button.action, button.modifiers);
#endif
    }
    if (is_taken) { // The drag of a slider is one step of the history.
        controller_.session.history.hold(true);
    }
    let_widgets_act();
    if (!is_press && !controller_.toolbox.is_dragging()) {
        controller_.session.history.hold(false);
    }
    return is_taken;
}

bool Interface::take(const raw::Scroll& scroll) {
    const bool is_taken = is_over_widget(controller_.cursor());
    if (is_taken) {
        ImGui_ImplGlfw_ScrollCallback(window_.native(), scroll.x, scroll.y);
        let_widgets_act();
    }
    return is_taken;
}

bool Interface::take(const raw::Cursor& cursor) {
    cursor_ = cursor;
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplGlfw_CursorPosCallback(window_.native(), cursor.x, cursor.y);
#endif
    return false;
}

void Interface::begin_frame(bool is_shown) {
    // This polls the mouse, which runs ahead of the events that wait for long work: a click would count twice, or
    // elsewhere. Only for hovering is that better, since it knows when the cursor has left.
    ImGui_ImplGlfw_NewFrame();
    const bool follows_events = !is_shown || std::ranges::count(buttons_, true) > 0;
    const ImVec2 cursor(static_cast<float>(cursor_.x), static_cast<float>(cursor_.y));
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
    io.MousePos = follows_events ? cursor : io.MousePos;
    std::ranges::copy(buttons_, std::begin(io.MouseDown));
#else
    io.ConfigInputTrickleEventQueue = false; // Each event has a frame of its own already.
    if (follows_events) {
        io.AddMousePosEvent(cursor.x, cursor.y);
    }
#endif
}

void Interface::let_widgets_act() {
    begin_frame(false);
    lay_out();
    ImGui::EndFrame();
}

void Interface::lay_out() {
    ImGui::NewFrame();
    minimap_.lay_out();
    if (controller_.is_panel_in_sight()) {
        panel_.draw(static_cast<float>(controller_.panel_width) / window_.pixels_per_unit(), 1 / frame_seconds_);
    }
    overlays_.draw(window_.shows_cursor(), minimap_.area());
    dialogs_.draw();
}

bool Interface::update() {
    const double seconds = since_update_.lap();
    if (!controller_.is_panel_in_sight()) {
        return false;
    }
    const bool has_moved = panel_.update(seconds);
    return sample_populations() || has_moved;
}

void Interface::reserve_panel_width() {
    const float wanted = usual_panel_width * window_.interface_scale() * window_.pixels_per_unit();
    controller_.panel_width = std::min<Index>(std::lround(wanted), window_.frame().width - 1);
}

bool Interface::sample_populations() {
    if (since_sample_.seconds() < sample_interval_) {
        return false;
    }
    // Counting may block, so samples are spaced to take about a fiftieth of the time.
    since_sample_.lap();
    const bool sampled = panel_.graph.update(controller_.simulator.engine());
    sample_interval_ = std::clamp(50 * since_sample_.seconds(), 0.2, 5.0);
    return sampled && controller_.player.is_paused();
}

void Interface::follow_scale() {
    const std::pair scale{window_.interface_scale(), window_.pixels_per_unit()};
    if (scale != scale_) {
        scale_ = scale;
        apply_theme(scale.first, scale.second);
#if IMGUI_VERSION_NUM < 19200 // Later ones keep the texture up to date themselves.
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
    }
}

void Interface::draw() {
    frame_seconds_ += 0.1 * (std::min(since_frame_.lap(), 1.0) - frame_seconds_);
    update();
    ImGui_ImplOpenGL3_NewFrame();
    follow_scale();
    begin_frame(true);
    lay_out();
    minimap_.draw();
    ImGui::Render();
    clear_behind_panel(controller_);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace chromalife::viewer
