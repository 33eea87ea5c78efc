// The GpuEngine's DeviceImages: what views draw from.
#include "engine/gpu/gpu_engine.hpp"

namespace chromalife::gpu {
namespace {

/// Has a shader reduce the `part` of a sampling that lies in a tile, whose first cell is `corner`.
void dispatch_gather(gl::Queue& queue, gl::Uniforms& uniforms, const Sampling& sampling, const Box& part, Point corner,
                     Size invocations) {
    const auto factor = static_cast<int>(sampling.factor);
    queue.dispatch(uniforms.set("first_cell", ivec(part.origin) - ivec(corner))
                       .set("end_cell", ivec(part.end()) - ivec(corner))
                       .set("first_block", (ivec(part.origin) - ivec(sampling.box.origin)) / factor),
                   gl::ivec(invocations.width, invocations.height, invocations.depth),
                   1 + part.size.cells() / invocations.cells());
}

} // namespace

std::optional<GpuEngine::Exposed> GpuEngine::expose(const Box& box) {
    const Box area = area_around(box);
    const std::vector<Index> tiles = plan().tiles_touching(area);
    const Index band = tiles.front() / plan().columns();
    if (trails_ ? tiles.size() > 1 : tiles.back() / plan().columns() != band) {
        return std::nullopt;
    }
    const Index y = plan().band(band).origin.y - box.origin.z * world().size.height;
    if (!trails_) {
        return Exposed{&cells_.ring(band), CellStore::layer(slot()), {0, y}};
    }
    fold_late(area);
    return Exposed{&trails_->trails(tiles.front()), 0, {plan().tile(tiles.front()).origin.x, y}};
}

void GpuEngine::gather(const Sampling& sampling, const gl::Texture& image) {
    end_leap();
    const bool flat_world = world().dimensions() == 2;
    if (trails_ && flat_world && sampling.factor >= 4) {
        gather_reduced(sampling, image);
        return;
    }
    const Index height = world().size.height;
    const gl::Shader shader = gather_shader(trails_.has_value(), sampling.volume);
    for (const Index tile : plan().tiles_touching(area_around(sampling.box))) {
        const Box area = plan().tile(tile);
        const Box cells = flat_world ? area
                                     : Box{{area.origin.x, 0, area.origin.y / height},
                                           {area.size.width, height, area.size.height / height}};
        const Sampling part{intersection(cells, sampling.box), sampling.factor, sampling.volume};
        if (trails_) {
            fold_late(area);
            trails_->trails(tile).bind_sampler(1);
        }
        const Index band = tile / plan().columns();
        cells_.ring(band).bind_sampler(0);
        image.bind_image(0, GL_WRITE_ONLY);
        gl::Uniforms& uniforms = use_on_band(shader, band)
                                     .set("first_group", area.origin.x / group_cells)
                                     .set("height", height)
                                     .set("factor", sampling.factor);
        dispatch_gather(queue_, uniforms, sampling, part.box, cells.origin, part.blocks());
    }
}

void GpuEngine::gather_reduced(const Sampling& sampling, const gl::Texture& image) {
    const gl::Shader shader = gather_reduced_shader(sampling.factor);
    for (const Index tile : plan().tiles_touching(sampling.box)) {
        if (pending_generations(tile) > 0 || trails_->reduced(tile) == nullptr) {
            fold_tile(tile, Fold::reducing);
        }
        trails_->reduced(tile)->bind_sampler(2);
        image.bind_image(0, GL_WRITE_ONLY);
        const Box part = intersection(plan().tile(tile), sampling.box);
        const Size invocations{squares_touching(part, group_cells).size.width,
                               ceil_div(part.size.height, sampling.factor)};
        dispatch_gather(queue_, programs_.use(shader), sampling, part, plan().tile(tile).origin, invocations);
    }
}

bool GpuEngine::gather_states(const Sampling& sampling, const StateInks& inks, const gl::Texture& image) {
    if (world().dimensions() == 3) {
        return false;
    }
    inks_.assign(std::vector{inks.of_states}, GL_STREAM_DRAW);
    inks_.bind_storage(0);
    const auto [red, green, blue] = inks.background;
    for (Index band = 0; band < plan().bands(); ++band) {
        const Box area = plan().band(band);
        const Sampling part{intersection(area, sampling.box), sampling.factor};
        if (part.box.empty()) {
            continue;
        }
        cells_.ring(band).bind_sampler(0);
        image.bind_image(0, GL_WRITE_ONLY);
        queue_.dispatch(use_on_band({"gather_states.comp", {}}, band)
                            .set("background", glm::uvec3(red, green, blue))
                            .set("factor", part.factor)
                            .set("first_cell", gl::ivec(part.box.origin.x, part.box.origin.y - area.origin.y))
                            .set("end_cell", gl::ivec(part.box.end().x, part.box.end().y - area.origin.y))
                            .set("first_row", (part.box.origin.y - sampling.box.origin.y) / part.factor),
                        gl::ivec(part.blocks().width, part.blocks().height, 1), 4 * part.factor * part.factor);
    }
    return true;
}

} // namespace chromalife::gpu
