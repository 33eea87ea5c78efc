#include "editor/studio.hpp"

#include "io/streams/output_file.hpp"
#include "simulator/saving.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::viewer {

Studio::Studio(const Request& request, const Launch& launch, const EngineOptions& options, gl::LazyContext& context,
               Messages& messages, std::filesystem::path folder)
    : context_(context), messages_(messages), folder_(std::move(folder)), runner_(launch.start(options, context)) {
    for (const std::string& notice : runner_.notices) {
        messages_.echo(notice);
    }
    adopt(request, launch);
}

void Studio::adopt(const Request& request, const Launch& launch) {
    scene_ = launch.scene();
    origin_ = scene_.start && !launch.is_checkpoint() ? Request{{}, {}, *scene_.start, {}} : request;
    preset_ = request.preset;
    generations_to_replay_ = launch.generations_to_replay();
    history_.context = Beginning{origin_, world().seed, world().soup};
    ++era_;
    if (launch.drew_seed()) {
        messages_.echo(fmt::format("drew --seed {}", world().seed));
    }
}

View Studio::shown_view() const {
    View view = scene_.settings.view;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (solo && channel != *solo) {
            view.palette.inks[channel] = view.palette.background;
        }
    }
    return view;
}

Runner Studio::open(const Request& request) {
    const Launch launch(request);
    Runner next = launch.start(runner_.options(), context_);
    for (const std::string& notice : next.notices) {
        messages_.tell(notice);
    }
    rescue_edits();
    history_.clear();
    adopt(request, launch);
    return std::exchange(runner_, std::move(next));
}

void Studio::relaunch(Request request, const Settings& settings) {
    if (request.file == "-") {
        throw InputError("this world came from standard input, which cannot be read again");
    }
    request.settings.clear();
    for (const auto& [key, text] : describe(settings)) {
        request.settings.push_back({std::string(key), text, std::string(key)});
    }
    const std::string preset = preset_;
    // In place where possible, since a second huge world may not fit beside this one.
    if (const Launch launch(request);
        engine().can_become(settings.world) && !launch.is_checkpoint() && request.start.image.empty()) {
        guard_edits();
        launch.restart(engine());
        has_unsaved_edits_ = false;
        adopt(request, launch);
    } else {
        open(request);
    }
    preset_ = preset;
}

void Studio::guard_edits() {
    if (!history_.begin_replacing(engine())) {
        rescue_edits();
        history_.clear();
    } else if (has_unsaved_edits_) {
        messages_.tell("your edits were not saved; Ctrl+Z brings them back");
    }
}

void Studio::set(const std::string& key, const std::string& text) {
    if (key.ends_with("rule") && parse_rule(text).dimensions() != world().dimensions()) {
        // The size and the soup suit one dimension only, and so do the other channels' rules.
        Request request{{}, {}, {}, {{"rule", text, key}}};
        for (const auto& [kept, value] : describe(settings())) {
            if (std::ranges::count(std::array{"edges", "trail", "v1", "v0", "seed", "rain", "palette", "speed"}, kept) >
                0) {
                request.settings.push_back({std::string(kept), value, std::string(kept)});
            }
        }
        open(request);
        return;
    }
    Settings next = settings();
    const std::optional<Index> slice = std::exchange(next.view.slice, std::nullopt);
    Draft draft(next);
    draft.set(key, text);
    next = draft.resolve();
    if (slice) {
        next.view.slice = std::min(*slice, next.world.size.depth - 1);
    }
    if (next.world.size != world().size) {
        next.view.zoom.reset();
        next.view.center.reset();
        const bool can_resize = origin_.file.empty();
        relaunch(can_resize ? origin_ : Request{}, next);
        messages_.show(can_resize ? "Started over at the new size"
                                  : "A checkpoint has one size, so this is a new soup");
    } else if (next.world.soup != world().soup || next.world.seed != world().seed) {
        relaunch({}, next);
    } else {
        if (next.world != world()) {
            const bool same_storage = engine().can_become(next.world);
            runner_.change(next.world, runner_.options());
            if (!same_storage) {
                history_.clear();
            }
            era_ += next.world.rules != world().rules ? 1 : 0;
            scene_.start.reset();
            generations_to_replay_ = 0;
        }
        scene_.settings = next;
    }
}

void Studio::use_engine(EngineKind kind) {
    EngineOptions options = runner_.options();
    options.kind = kind;
    runner_.change(world(), options);
}

void Studio::new_soup() {
    Settings next = settings();
    next.world.seed = draw_seed();
    if (!origin_.start.image.empty() || next.world.soup.density == 0) { // A picture's density would fill the world.
        next.world.soup = {};
    }
    relaunch({}, next);
    messages_.tell(fmt::format("drew --seed {}", world().seed));
}

void Studio::back_to_start() {
    relaunch(origin_, settings());
}

void Studio::clear() {
    guard_edits();
    engine().restart(without_soup(world()));
    engine().change(world());
    scene_.start.reset();
    has_unsaved_edits_ = false;
}

History& Studio::begin_edit() {
    history_.begin(engine());
    return continue_edit();
}

History& Studio::continue_edit() {
    scene_.start.reset();
    has_unsaved_edits_ = true;
    ++edit_count_;
    return history_;
}

void Studio::travel(bool (History::*move)(Engine&), const char* at_the_end) {
    if (!(history_.*move)(engine())) {
        messages_.show(at_the_end);
        return;
    }
    const auto& beginning = std::any_cast<const Beginning&>(history_.context);
    origin_ = beginning.origin;
    scene_.settings.world.seed = beginning.seed;
    scene_.settings.world.soup = beginning.soup;
    engine().change(world());
    static_cast<void>(continue_edit());
}

std::filesystem::path Studio::free_path(std::string_view name, std::string_view extension) const {
    return io::unused_path(folder_ / fmt::format("{}-{:06}{}", name, engine().generation(), extension));
}

void Studio::save_checkpoint(std::string_view name) {
    const std::filesystem::path path = free_path(name, ".clife");
    chromalife::save_checkpoint(engine(), scene_, path);
    has_unsaved_edits_ = false;
    messages_.tell(fmt::format("saved {}", path.string()));
}

void Studio::rescue_edits() {
    if (has_unsaved_edits_) {
        save_checkpoint("chromalife-unsaved");
    }
}

void Studio::save_screenshot(Frame frame) {
    Scene shown{{world(), shown_view()}, scene_.start};
    shown.settings.view.frame = frame;
    const std::filesystem::path path = free_path("chromalife", ".png");
    save_picture(runner_, shown, path);
    messages_.tell(fmt::format("saved {}", path.string()));
}

} // namespace chromalife::viewer
