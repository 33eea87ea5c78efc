#include "app/show/export.hpp"

#include "core/world/stencils.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/simulator/saving.hpp"

#include <fmt/format.h>

#include <cmath>
#include <system_error>
#include <utility>

namespace chromalife::viewer {
namespace {

namespace fs = std::filesystem;

constexpr const char* checkpoint_name = "world.clife";

/// What a checkpoint does not hold.
std::vector<std::string> flags_for(const editor::Controller& controller, const Export::Order& order) {
    const Simulator& simulator = controller.simulator;
    const View view = controller.session.steady_view();
    const auto text = [](Frame frame) { return fmt::format("{}x{}", frame.width, frame.height); };
    std::vector<std::string> flags{"--frame", text(order.frame)};
    const auto add = [&](std::initializer_list<std::string> more) { flags.insert(flags.end(), more); };
    if (order.kind == Export::Kind::print) {
        add({"-n", "0"});
    } else {
        add({"--duration", fmt::to_string(order.seconds)});
    }
    if (order.kind == Export::Kind::loop) {
        add({"--loop"});
    }
    if (view.zoom) {
        add({"--zoom-frame", text(for_any_frame(view, controller.stage()).zoom_frame.value())});
    }
    if (view.fills_screen) {
        add({"--fit", "cover"});
    }
    if (std::isinf(view.speed)) {
        add({"--speed", fmt::format("{:.0f}", std::clamp(controller.player.true_speed().value_or(30), 1.0, 1e9))});
    }
    if (controller.session.solo) {
        add({"--palette", to_string(view.palette)});
    }
    if (simulator.engine().kept_trails() == KeepTrails::view) { // It is to look as the window does.
        add({"--keep-trails", "view"});
    }
    std::optional<bool> inverts;
    for (std::size_t kind = 0; kind < stencil_kinds.size(); ++kind) {
        if (const auto& video = simulator.world().stencils.videos.at(kind);
            video && order.kind != Export::Kind::print) {
            if (std::exchange(inverts, video->is_inverted) == !video->is_inverted) {
                throw InputError(
                    "an export cannot invert one video and not another; save the scene, and render that with 'run'");
            }
            add({fmt::format("--{}={}", stencil_names.at(kind), fs::absolute(video->file).string())});
            if (video->is_inverted) {
                add({"--invert"});
            }
        }
    }
    return flags;
}

} // namespace

Export::Workshop::Workshop(const fs::path& beside)
    : path(fs::absolute(beside).replace_filename(fmt::format(".chromalife-export-{}", draw_seed()))) {
    if (std::error_code error; !fs::create_directory(path, error)) {
        throw Error(fmt::format("cannot write {}: {}", beside.string(), error.message()));
    }
}

Export::Workshop::~Workshop() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

Export::Export(editor::Controller& controller, const Order& order, const fs::path& program)
    : messages_(controller.messages),
      target_(controller.session.free_path(
          order.kind == Kind::print ? ".png" : (order.kind == Kind::loop ? "-loop.mp4" : ".mp4"))),
      workshop_(target_) {
    controller.session.check_can_be_saved();
    if (order.kind != Kind::print && !controller.simulator.live_input.stencils.empty()) {
        throw InputError("an export would go on without the live frames; record a video instead (V)");
    }
    const fs::path world = workshop_.path / checkpoint_name;
    save_checkpoint(controller.simulator, world);
    std::vector<std::string> arguments = flags_for(controller, order);
    arguments.insert(arguments.begin(), {program.string(), "run", world.string(), "--progress", "-o",
                                         (workshop_.path / target_.filename()).string()});
    try {
        renderer_.emplace(arguments).lower_priority();
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot export: {} did not start ({})", program.string(), error.code().message()));
    }
}

bool Export::update() {
    const bool has_ended = renderer_.value().has_ended();
    const std::string printed = renderer_->latest_messages();
    std::string problem = "it was stopped";
    for (const std::string_view line : split(printed, '\n')) {
        constexpr std::string_view prefix = "chromalife: ";
        if (line.starts_with("running ") || line.starts_with("writing ")) {
            progress_ = line.ends_with('%') ? std::strtod(line.data() + line.find(' '), nullptr) / 100 : progress_;
        } else if (line.starts_with(prefix) && !line.starts_with("chromalife: stopped at")) {
            problem = replaced(std::string(line.substr(prefix.size())), (workshop_.path / "").string(), "");
        }
    }
    if (std::error_code ignored; progress_ > 0) { // It has been read, and should not outlive a crash of the window.
        fs::remove(workshop_.path / checkpoint_name, ignored);
    }
    if (!has_ended) {
        return true;
    }
    if (!renderer_->finish().succeeded) {
        throw Error("cannot export: " + problem);
    }
    const fs::path path = io::unused_path(target_);
    std::error_code error;
    if (fs::rename(workshop_.path / target_.filename(), path, error); error) {
        throw Error(fmt::format("cannot write {}: {}", path.string(), error.message()));
    }
    messages_.tell(fmt::format("saved {}", path.string()));
    return false;
}

} // namespace chromalife::viewer
