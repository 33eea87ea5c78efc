#include "simulator/launch.hpp"

#include "io/patterns/pattern_writers.hpp"
#include "scene/placing.hpp"
#include "scene/presets.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

/// Three patterns of this size still make a scene within its limit.
constexpr std::size_t max_inline_bytes = 300'000;

bool states(const std::vector<io::StatedSetting>& settings, std::string_view key) {
    return std::ranges::find(settings, key, &io::StatedSetting::key) != settings.end();
}

io::Pattern read_pattern_source(const io::PatternSource& source) {
    if (source.file.empty()) {
        return io::read_pattern("the scene's cells", source.text);
    }
    io::Document document = io::read_document(source.file);
    if (auto* const pattern = std::get_if<io::Pattern>(&document)) {
        return std::move(*pattern);
    }
    throw InputError(
        fmt::format("{} is not a pattern; give an image, scene or checkpoint as FILE", source.file.string()));
}

io::Image read_image(const std::filesystem::path& path) {
    const io::Document document = io::read_document(path);
    if (const auto* const replay = std::get_if<io::Replay>(&document)) {
        return replay->image;
    }
    if (const auto* const image = std::get_if<io::Image>(&document)) {
        return *image;
    }
    throw InputError(fmt::format("{} is not a PNG or JPEG image", path.string()));
}

} // namespace

Launch::Launch(const Request& request) {
    io::Start users_start = request.start;
    io::SceneFile scene = request.file.empty() ? io::SceneFile{} : open_file(request.file, users_start);
    if (!request.preset.empty()) {
        if (!scene.settings.empty()) {
            throw InputError(fmt::format("{} holds a scene of its own; leave out --preset", request.file.string()));
        }
        scene = find_preset(request.preset).scene;
    }
    if (checkpoint_ && users_start != io::Start{}) {
        throw InputError(
            fmt::format("{} is a checkpoint with cells of its own; leave out --red, --green, --blue and --image",
                        request.file.string()));
    }
    io::Start start = scene.start;
    if (!checkpoint_) {
        read_start(start, users_start);
    }
    for (const Placed& placed : patterns_) {
        const auto has_other_rule = [&](int channel) {
            return states(request.settings, "rule") || states(request.settings, rule_key(channel)) ||
                   (!placed.overrides_scene &&
                    (states(scene.settings, "rule") || states(scene.settings, rule_key(channel))));
        };
        if (!placed.pattern.rule_problem.empty() && !std::ranges::all_of(placed.channels, has_other_rule)) {
            throw InputError(placed.pattern.rule_problem);
        }
    }

    const Draft whole_draft = draft(scene, request);
    scene_.start = start;
    find_places(whole_draft);
    const World& world = scene_.settings.world;
    if (image_ && world.dimensions() == 3) {
        throw InputError(fmt::format("{} is a flat image and rule {} is 3D; use a 2D rule", image_->name,
                                     to_string(world.rules[0])));
    }
    if (checkpoint_) {
        check_resumable(scene);
    }
    drew_seed_ = !whole_draft.is_stated("seed") && (patterns_.empty() || world.rain > 0);
}

io::SceneFile Launch::open_file(const std::filesystem::path& path, io::Start& users_start) {
    io::Document document = io::read_document(path);
    if (auto* const pattern = std::get_if<io::Pattern>(&document)) {
        patterns_.push_back({{path, {}}, std::move(*pattern), {}, true, {}});
        for (auto& source : users_start.patterns) {
            source = source.value_or(patterns_.back().source);
        }
    } else if (const auto* const image = std::get_if<io::Image>(&document)) {
        if (!users_start.image.empty()) {
            throw InputError(fmt::format("{} is an image already; leave out --image", path.string()));
        }
        image_ = *image;
        users_start.image = path;
    } else if (const auto* const replay = std::get_if<io::Replay>(&document)) {
        generations_to_replay_ = replay->generation;
        return replay->scene;
    } else if (const auto* const checkpoint = std::get_if<io::Checkpoint>(&document)) {
        checkpoint_ = *checkpoint;
        return checkpoint->scene;
    } else if (const auto* const scene = std::get_if<io::SceneFile>(&document)) {
        return *scene;
    }
    return {};
}

void Launch::read_start(io::Start& start, const io::Start& users_start) {
    if (!users_start.image.empty() || (users_start.has_patterns() && !start.image.empty())) {
        start = users_start;
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        const bool overrides = users_start.patterns[channel].has_value();
        std::optional<io::PatternSource>& source = start.patterns[channel];
        source = overrides ? users_start.patterns[channel] : source;
        if (!source) {
            continue;
        }
        // Each file is read once, since standard input cannot be read twice.
        auto placed = std::ranges::find(patterns_, *source, &Placed::source);
        if (placed == patterns_.end()) {
            placed = patterns_.insert(placed, {*source, read_pattern_source(*source), {}, overrides, {}});
        }
        placed->channels.push_back(channel);
    }
    std::erase_if(patterns_, [](const Placed& placed) { return placed.channels.empty(); });
    if (!start.image.empty() && start.has_patterns()) {
        throw InputError("a world starts from an image or from patterns, not from both");
    }
    if (!start.image.empty() && !image_) {
        image_ = read_image(start.image);
    }
}

void Launch::state_patterns(Draft& draft, bool overriding) const {
    for (const Placed& placed : patterns_) {
        const io::Pattern& pattern = placed.pattern;
        if (placed.overrides_scene != overriding) {
            continue;
        }
        for (int channel = 0; channel < channel_count && pattern.rule; ++channel) {
            // An empty channel of a volume needs a 3D rule too.
            const bool is_empty = std::ranges::none_of(
                patterns_, [&](const Placed& one) { return std::ranges::count(one.channels, channel) > 0; });
            if (std::ranges::count(placed.channels, channel) > 0 || (is_empty && pattern.is_volume)) {
                draft.set(rule_key(channel), to_string(*pattern.rule));
            }
        }
        if (pattern.grid) {
            draft.set("size", to_string(pattern.grid->size, pattern.is_volume ? 3 : 2));
            draft.set("edges", to_string(pattern.grid->edges));
        }
    }
}

Draft Launch::draft(const io::SceneFile& scene, const Request& request) const {
    const bool size_is_given = states(request.settings, "size") || states(scene.settings, "size");
    for (const Placed& a : patterns_) {
        for (const Placed& b : patterns_) {
            if (a.pattern.grid && b.pattern.grid && a.pattern.grid != b.pattern.grid && !size_is_given) {
                throw InputError(fmt::format("{} and {} name different grids; choose with --size and --edges",
                                             a.pattern.name, b.pattern.name));
            }
        }
    }
    Draft result;
    if (image_) {
        result.set("density", "1");
        if (!size_is_given) {
            io::apply(result, {{"size", to_string(image_->size, 2), image_->name}});
        }
    }
    state_patterns(result, false);
    io::apply(result, scene.settings);
    if (image_ && scene.start.image.empty()) { // The scene's density was its soup's.
        result.set("density", "1");
    }
    state_patterns(result, true);
    io::apply(result, request.settings);
    return result;
}

void Launch::find_places(const Draft& draft) {
    std::optional<Size> room;
    for (const Placed& placed : patterns_) {
        const Size one = room_for(placed.pattern, draft);
        const Size others = room.value_or(one);
        room = {std::max(one.width, others.width), std::max(one.height, others.height),
                std::max(one.depth, others.depth)};
    }
    scene_.settings = draft.resolve(room);

    const World& world = scene_.settings.world;
    for (Placed& placed : patterns_) {
        placed.corner = corner_for(placed.pattern, world);
        for (const int channel : placed.channels) {
            const Rule& rule = world.rules[channel];
            check_states(rule, placed.pattern.highest_state, placed.pattern.name + ": the pattern");
            // Written into the scene, a small pattern travels with every picture and checkpoint.
            if (placed.pattern.population < Index{max_inline_bytes}) {
                std::string text = io::position_line(world, placed.corner) + io::to_rle(placed.pattern, rule);
                if (text.size() < max_inline_bytes) {
                    scene_.start->patterns[channel] = {{}, std::move(text)};
                }
            }
        }
    }
    const auto is_piped = [](const auto& source) { return source && source->file == "-"; };
    if (scene_.start->image == "-" || std::ranges::any_of(scene_.start->patterns, is_piped)) {
        scene_.start.reset();
    }
}

void Launch::check_resumable(const io::SceneFile& scene) {
    checkpoint_world_ = world_of(scene);
    const World& world = scene_.settings.world;
    if (world.size != checkpoint_world_.size || world.dimensions() != checkpoint_world_.dimensions()) {
        throw InputError(fmt::format("{} holds a world of {}, which cannot become {}; leave out --size",
                                     checkpoint_->rest->name(),
                                     to_string(checkpoint_world_.size, checkpoint_world_.dimensions()),
                                     to_string(world.size, world.dimensions())));
    }
    if (!checkpoint_->header.replayable || world != checkpoint_world_) {
        scene_.start.reset();
    }
}

World Launch::world_to_sow() const {
    const World& world = scene_.settings.world;
    return !patterns_.empty() || image_ || checkpoint_ ? without_soup(world) : world;
}

Runner Launch::start(const EngineOptions& options, gl::LazyContext& context) const {
    Runner runner(world_to_sow(), options, context);
    fill(runner.engine());
    for (const Placed& placed : patterns_) {
        if (!placed.pattern.warning.empty()) {
            runner.notices.push_back(placed.pattern.warning);
        }
    }
    return runner;
}

void Launch::restart(Engine& engine) const {
    engine.restart(world_to_sow());
    fill(engine);
}

void Launch::fill(Engine& engine) const {
    engine.change(scene_.settings.world);
    for (const Placed& placed : patterns_) {
        place_pattern(engine, placed.channels, placed.pattern, placed.corner);
    }
    if (image_) {
        place_image(engine, *image_);
    }
    if (checkpoint_) {
        io::read_checkpoint_state(*checkpoint_->rest, checkpoint_world_, &engine);
        engine.set_generation(checkpoint_->header.generation);
    }
}

} // namespace chromalife
