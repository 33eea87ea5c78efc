#include "simulator/saving.hpp"

#include "io/images/png_writer.hpp"
#include "io/patterns/pattern_writers.hpp"
#include "io/streams/output_file.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

bool is_self_contained(const Scene& scene) {
    return scene.start && !scene.start->names_files();
}

std::string inner_scene(const Scene& scene) {
    return io::write_scene(scene.settings, is_self_contained(scene) ? *scene.start : io::Start{}, {});
}

} // namespace

void save_picture(Simulator& simulator, const View& view, const std::filesystem::path& path) {
    const World& world = simulator.world();
    Scene scene = simulator.scene();
    scene.settings.view = view;
    std::map<std::string, std::string> notes;
    if (is_self_contained(scene)) {
        notes = io::replay_notes(inner_scene(scene), simulator.generation());
    }
    io::OutputFile file(path);
    io::PngWriter png(picture_frame(view, world.size, world.dimensions()), notes, file.sink());
    simulator.take_picture(view, [&](std::span<const Rgb> row) { png.write_row(row); });
    png.finish();
    file.commit();
}

void save_checkpoint(const Simulator& simulator, const std::filesystem::path& path) {
    const Scene scene = simulator.scene();
    io::write_file(path, [&](const ByteSink& sink) {
        io::write_checkpoint(simulator.engine(), inner_scene(scene), is_self_contained(scene), sink);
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

bool is_pattern_extension(std::string_view extension) {
    return extension == ".rle" || extension == ".rle3" || extension == ".cells";
}

void check_pattern_format(const World& world, const std::filesystem::path& path) {
    const std::string extension = io::extension_of(path);
    const bool volume = world.dimensions() == 3;
    if (!is_pattern_extension(extension) || (extension == ".rle3") != volume) {
        throw InputError(
            fmt::format("{}: {}", path.string(),
                        volume ? "a 3D world is written as .rle3" : "a 2D world is written as .rle or .cells"));
    }
}

void check_cells_can_be_saved(const World& world, int channel, const std::filesystem::path& path) {
    check_pattern_format(world, path);
    if (const Rule& rule = world.rules[channel]; io::extension_of(path) == ".cells" && rule.states > 2) {
        throw InputError(
            fmt::format("{}: .cells cannot hold the dying states of {}; write .rle", path.string(), to_string(rule)));
    }
}

void save_cells(Engine& engine, int channel, const std::filesystem::path& path) {
    check_cells_can_be_saved(engine.world(), channel, path);
    const auto format = io::extension_of(path) == ".cells" ? io::write_plaintext : io::write_rle;
    io::write_file(path, [&](const ByteSink& sink) { format(engine, channel, sink); });
}

} // namespace chromalife
