#include "engine/cells/gpu/border.hpp"

namespace chromalife::gpu {
namespace {

/// An invocation waits for each of its cells in turn. With fewer, a long world's runs would outgrow the 16 MiB that
/// OpenGL 4.3 promises a storage block.
constexpr Index longest_border_run = 8;

/// As in border.comp.
struct StoredRun {
    glm::ivec2 source;
    glm::ivec2 step;
    int first_bit;
    int count;
};

} // namespace

Border::Border(const StepTask& task)
    : channels_(task.channels), sides_(task.world.size), program_(gl::Shader{"border.comp", {}}) {
    const Index band_rows = task.plan.band_rows;
    std::vector<std::vector<StoredRun>> by_band(task.plan.bands());
    for (const BorderRun& run : border_runs(task.world, longest_border_run, band_rows)) {
        by_band[run.source.y / band_rows].push_back({gl::ivec(run.source.x, run.source.y % band_rows),
                                                     gl::ivec(run.step.x, run.step.y), static_cast<int>(run.first_bit),
                                                     static_cast<int>(run.count)});
    }
    std::vector<StoredRun> runs;
    first_runs_.push_back(0);
    for (const std::vector<StoredRun>& of_band : by_band) {
        runs.insert(runs.end(), of_band.begin(), of_band.end());
        first_runs_.push_back(std::ssize(runs));
    }
    runs_.assign(runs, GL_STATIC_DRAW);
    words_.assign(std::vector<std::uint32_t>(channels_.count * sides_.end / 32), GL_DYNAMIC_COPY);
}

void Border::gather(gl::Queue& queue, const CellStore& cells, int slot) {
    gl::Uniforms& uniforms =
        program_.use().set("first_layer", CellStore::layer(slot, channels_.first)).set("border_bits", sides_.end);
    words_.bind_storage(0);
    runs_.bind_storage(1);
    for (Index band = 0; band < cells.plan().bands(); ++band) {
        if (band > 0) {
            queue.overlap_next(); // They share words, but only through atomic operations.
        }
        cells.ring(band).bind_sampler(0);
        queue.dispatch(uniforms.set("first_run", first_runs_[band]),
                       gl::ivec(first_runs_[band + 1] - first_runs_[band], 1, channels_.count), longest_border_run);
    }
}

void Border::bind(gl::Uniforms& uniforms) const {
    words_.bind_storage(0);
    uniforms.set("border_bits", sides_.end)
        .set("border_west", sides_.west)
        .set("border_above", sides_.above)
        .set("border_below", sides_.below)
        .set("border_east", sides_.east);
}

} // namespace chromalife::gpu
