#include "simulation/simulator/history_point.hpp"

namespace chromalife {

bool HistoryPoint::leads_to(const HistoryPoint& later) const {
    if (origin != later.origin || generation > later.generation) {
        return false;
    }
    const Log next = later.log.first(log.size() + 1);
    return next.first(log.size()) == log && (next == log || next.back().generation >= generation);
}

std::int64_t HistoryPoint::first_generation() const {
    if (origin->earlier) {
        return origin->earlier->first_generation();
    }
    return origin->scene.start && !origin->scene.start->stored_cells ? 0 : origin->generation;
}

HistoryPoint HistoryPoint::at(std::int64_t earlier) const {
    HistoryPoint point = origin->earlier && earlier < origin->generation ? origin->earlier->at(earlier) : *this;
    point.log = point.log.until(earlier);
    point.generation = earlier;
    point.view = view;
    point.has_default_palette = has_default_palette;
    point.replay_end = 0;
    return point;
}

HistoryPoint HistoryPoint::at_last_edit() const {
    const Log drawing = log.until_last_edit();
    HistoryPoint point = at(drawing.back().generation);
    point.log = drawing;
    return point;
}

HistoryPoint HistoryPoint::with_changes_of(const HistoryPoint& later, const World& world) const {
    const auto suits = [&](const Keyframe& one) { return one.edit.why_not_in(world).empty(); };
    HistoryPoint point = *this;
    if (later.log.users_changes() > (origin == later.origin ? log.users_changes() : 0) &&
        std::ranges::all_of(log.keyframes(), suits)) {
        Keyframe keyframe = keyframe_for(world, generation);
        keyframe.is_users_change = true;
        point.log.push_back(std::move(keyframe));
    }
    return point;
}

bool HistoryPoint::stands_alone() const {
    const auto& [settings, start, timeline] = origin->scene;
    if (!has_scene || !start || start->names_files() || settings.world.stencils.has_videos()) {
        return false;
    }
    std::size_t text = log.change_bytes();
    for (const std::optional<io::PatternSource>& pattern : start->patterns) {
        text +=
            pattern && (&pattern == &start->patterns[0] || pattern != start->patterns[0]) ? pattern->text.size() : 0;
    }
    for (const Keyframe& keyframe : timeline.upcoming) {
        text += keyframe.generation > generation ? written_bytes(keyframe) : 0;
    }
    for (const Track& track : timeline.script.view_tracks) {
        text += 100 * track.keys.size();
    }
    return text < io::max_bytes_above_sections * 15 / 16 && log.edit_bytes() < io::max_edit_bytes / 8;
}

Scene HistoryPoint::scene() const {
    Scene scene = origin->scene;
    scene.settings.view = view;
    scene.start = has_scene ? scene.start : std::nullopt;
    scene.timeline.past = log;
    std::erase_if(scene.timeline.upcoming, [&](const Keyframe& one) { return one.generation <= generation; });
    return scene;
}

std::size_t Origin::bytes() const {
    std::size_t total = sizeof(Origin) + scene.timeline.past.bytes();
    if (scene.start) {
        total += scene.start->stored_cells ? scene.start->stored_cells->size() : 0;
        for (const std::optional<io::PatternSource>& pattern : scene.start->patterns) {
            total += pattern ? 3 * pattern->text.size() : 0; // The two requests have it too.
        }
    }
    for (const Keyframe& keyframe : scene.timeline.upcoming) {
        total += sizeof(keyframe) + keyframe.edit.bytes().size() + keyframe.values.size() * sizeof(StatedSetting);
    }
    for (const Track& track : scene.timeline.script.view_tracks) {
        total += track.keys.size() * sizeof(Track::Key);
    }
    return total;
}

std::vector<std::filesystem::file_time_type> file_times_of(const Request& request) {
    std::vector<std::filesystem::path> files{request.file, request.start.image};
    for (const std::optional<io::PatternSource>& pattern : request.start.patterns) {
        files.push_back(pattern ? pattern->file : "");
    }
    std::vector<std::filesystem::file_time_type> times;
    for (const std::filesystem::path& file : files) {
        if (std::error_code ignored; !file.empty()) {
            times.push_back(std::filesystem::last_write_time(file, ignored));
        }
    }
    return times;
}

} // namespace chromalife
