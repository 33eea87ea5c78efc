#include "simulation/saving.hpp"

#include "io/output_file.hpp"
#include "io/png_writer.hpp"

#include <chromalife/error.hpp>

#include <fmt/core.h>

namespace chromalife {
namespace {

bool is_self_contained(const Scene& scene) {
    return scene.start && !scene.start->names_files();
}

std::string inner_scene(const Scene& scene) {
    return io::write_scene(scene.settings, is_self_contained(scene) ? *scene.start : io::Start{}, {});
}

} // namespace

void save_picture(Runner& runner, const Scene& scene, const std::filesystem::path& path) {
    const auto& [world, view] = scene.settings;
    std::map<std::string, std::string> notes;
    if (is_self_contained(scene)) {
        notes = io::replay_notes(inner_scene(scene), runner.engine().generation());
    }
    io::OutputFile file(path);
    io::PngWriter png(picture_frame(view, world.size, world.dimensions()), notes, file.sink());
    runner.take_picture(view, [&](std::span<const Rgb> row) { png.write_row(row); });
    png.finish();
    file.commit();
}

void save_checkpoint(Engine& engine, const Scene& scene, const std::filesystem::path& path) {
    io::write_file(path, [&](const ByteSink& sink) {
        io::write_checkpoint(engine, inner_scene(scene), is_self_contained(scene), sink);
    });
}

void check_scene_can_be_saved(const Scene& scene, const std::filesystem::path& path) {
    if (!scene.start) {
        throw InputError(fmt::format(
            "cannot write {}: no settings alone start this world; write a .clife checkpoint instead", path.string()));
    }
}

void save_scene(const Scene& scene, const std::filesystem::path& path) {
    check_scene_can_be_saved(scene, path);
    io::write_file(
        path, [&](const ByteSink& sink) { sink(io::write_scene(scene.settings, *scene.start, path.parent_path())); });
}

} // namespace chromalife
