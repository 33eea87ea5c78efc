#pragma once

#include "simulation/scene/scene.hpp"

namespace chromalife {

struct Origin;

/// All that it takes to make a world again as it once was: how it began, what was then done to it, and how far it ran.
/// It holds no cells, and is cheap to copy.
struct HistoryPoint {
    std::shared_ptr<const Origin> origin;
    Log log;
    std::int64_t generation = 0;
    View view;
    std::string preset;
    /// False where no scene can tell of it, as of a glide that the user cut short.
    bool has_scene = true;
    /// The generation that it was on its way to, as a picture that has just been opened is.
    std::int64_t replay_end = 0;
    /// Such a one follows the rules, also back to earlier ones.
    bool has_default_palette = false;

    /// Whether running on from here, through the rest of the other's log, gives the other.
    [[nodiscard]] bool leads_to(const HistoryPoint& later) const;
    /// The first generation that at() takes.
    [[nodiscard]] std::int64_t first_generation() const;
    /// The same world as it left an earlier generation.
    [[nodiscard]] HistoryPoint at(std::int64_t earlier) const;
    /// The same world just after the last edit in its log, which has one.
    [[nodiscard]] HistoryPoint at_last_edit() const;
    /// With the settings that the user has given the world by a later point, as `world` has them. It keeps its own if
    /// those would kill some of what was drawn.
    [[nodiscard]] HistoryPoint with_changes_of(const HistoryPoint& later, const World& world) const;
    /// Whether a scene leads to it that names no file, and is well within the limits of one.
    [[nodiscard]] bool stands_alone() const;
    /// With the scene's own keyframes that are then still to come.
    [[nodiscard]] Scene scene() const;
};

/// How a world began.
struct Origin {
    /// What starting over starts from. Its settings are of no account, since a restart uses the present ones.
    Request request;
    /// What gives the first cells, under the scene's settings. Empty once the log has been cut off from them.
    std::optional<Request> source;
    /// When the files that this names were written, since other files would give other cells.
    std::vector<std::filesystem::file_time_type> file_times;
    /// Those cells' generation, and the scene as it was then. A checkpoint's has a past already.
    std::int64_t generation = 0;
    Scene scene;
    /// Around the first cells of a pattern that was opened to be studied.
    Box studied_pattern;
    /// Where the first cells are stored ones of a world that went before: that world then.
    std::optional<HistoryPoint> earlier;

    /// About the memory that it takes.
    [[nodiscard]] std::size_t bytes() const;
};

[[nodiscard]] std::vector<std::filesystem::file_time_type> file_times_of(const Request& request);

} // namespace chromalife
