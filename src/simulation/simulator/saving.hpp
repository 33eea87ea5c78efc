#pragma once

#include "core/base/bytes.hpp"
#include "simulation/simulator/simulator.hpp"

/// Each file appears whole or not at all.
namespace chromalife {

/// It reopens as its own world if the scene says all there is to say without naming a file. If not, it carries the
/// settings. `count_rows` hears how many rows have been written.
void save_picture(Simulator& simulator, const Shot& shot, const std::filesystem::path& path,
                  const std::function<void(Index)>& count_rows = {});
inline void save_picture(Simulator& simulator, const View& view, const std::filesystem::path& path,
                         TrailWait trail_wait = TrailWait::always) {
    save_picture(simulator, Shot{.view = view, .trail_wait = trail_wait}, path);
}
/// What save_checkpoint() throws rather than replace the checkpoint that a world came from with one that lacks trails.
class WouldLoseTrails : public InputError {
public:
    using InputError::InputError;
};
/// A trail that cannot be proved exact is left out, so that the cells are never lost for it.
io::TrailGaps write_checkpoint(const Simulator& simulator, const ByteSink& file);
io::TrailGaps save_checkpoint(const Simulator& simulator, const std::filesystem::path& path);
/// What to tell whoever saves one, if anything.
[[nodiscard]] std::string what_checkpoint_lacks(const World& world);
/// A checkpoint without cells, which replays. It needs no simulator, so any thread may write it.
void save_journal(const HistoryPoint& point, const std::filesystem::path& path);
/// The rows of a picture in 8 bits without alpha, as a PNG that carries no scene.
void save_rows(std::span<const std::string> rows, const std::filesystem::path& path);
/// The present settings, with the world's start. A painted world has its timeline up to the last edit, and opens there.
[[nodiscard]] Scene as_preset(const Simulator& simulator);
/// With all of its timeline, from its start. Nothing if it has none, or would be too long to read back. The files that
/// it names are relative to `folder`.
[[nodiscard]] std::optional<std::string> whole_scene(const Scene& scene, const std::filesystem::path& folder);
/// The text of a scene of the simulator's, for another machine. If that would name a file, or no scene leads to the
/// world, it starts from the present cells. Throws an InputError if those are too many.
[[nodiscard]] std::string portable_scene(const Simulator& simulator, const Scene& scene);
/// Returns whether the file leads to the world's cells. If not, it holds only the present settings.
bool save_scene(const Scene& scene, const std::filesystem::path& path);

/// Whether an extension, in lowercase, is that of a format that holds the cells of one channel.
[[nodiscard]] bool is_pattern_extension(std::string_view extension);
/// Throws an InputError unless the extension picks such a format for the world's dimensions.
void check_pattern_format(const World& world, const std::filesystem::path& path);
/// The same, and unless that format can hold the channel's states.
void check_cells_can_be_saved(const World& world, int channel, const std::filesystem::path& path);
void save_cells(Engine& engine, int channel, const std::filesystem::path& path);

} // namespace chromalife
