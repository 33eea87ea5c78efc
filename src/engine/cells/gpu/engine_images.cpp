// The GpuEngine's DeviceImages: what views draw from.
#include "engine/cells/gpu/gpu_engine.hpp"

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
    show_twins(true);
    const Box area = area_around(box);
    const std::vector<Index> tiles = plan().tiles_touching(area);
    const Index band = tiles.front() / plan().columns();
    if (trails_ ? tiles.size() > 1 : tiles.back() / plan().columns() != band) {
        return std::nullopt;
    }
    const Index y = plan().band(band).origin.y - box.origin.z * world().size.height;
    if (!trails_) {
        queue_.publish();
        return Exposed{&cells_.ring(band), CellStore::layer(slot()), {0, y}};
    }
    fold_late(area);
    queue_.publish();
    return Exposed{&trails_->trails(tiles.front()), 0, {plan().tile(tiles.front()).origin.x, y}};
}

void GpuEngine::read_colors(const Sampling& sampling, std::span<Color> colors) {
    // The blocks of a spread world need not start where those of its slab would.
    const bool suits_shaders = !sampling.volume && sampling.box.origin.y % sampling.factor == 0;
    suits_shaders ? color_reader_.read(*this, sampling, colors) : Engine::read_colors(sampling, colors);
}

void GpuEngine::gather(const Sampling& sampling, const gl::Texture& image, int highlight) {
    show_twins(true);
    end_leap();
    const bool flat_world = world().dimensions() == 2;
    if (trails_ && flat_world && sampling.factor >= 4) {
        gather_reduced(sampling, image);
        return;
    }
    const Index height = world().size.height;
    const gl::Shader shader = gather_shader(trails_.has_value(), sampling.volume);
    const std::vector<Index> tiles = plan().tiles_touching(area_around(sampling.box));
    fold_late(area_around(sampling.box));
    for (const Index tile : tiles) {
        const Box area = plan().tile(tile);
        const Box cells = flat_world ? area
                                     : Box{{area.origin.x, 0, area.origin.y / height},
                                           {area.size.width, height, area.size.height / height}};
        const Sampling part{intersection(cells, sampling.box), sampling.factor, sampling.volume};
        if (trails_) {
            trails_->trails(tile).bind_sampler(1);
        }
        const Index band = tile / plan().columns();
        cells_.ring(band).bind_sampler(0);
        image.bind_image(0, GL_WRITE_ONLY);
        gl::Uniforms& uniforms = use_on_band(shader, band)
                                     .set("first_group", area.origin.x / group_cells)
                                     .set("height", height)
                                     .set("factor", sampling.factor)
                                     .set("highlight", highlight);
        if (tile != tiles.front()) {
            queue_.overlap_next();
        }
        dispatch_gather(queue_, uniforms, sampling, part.box, cells.origin, part.blocks());
    }
    queue_.publish();
}

void GpuEngine::gather_reduced(const Sampling& sampling, const gl::Texture& image) {
    const gl::Shader shader = gather_reduced_shader(sampling.factor);
    const std::vector<Index> tiles = plan().tiles_touching(sampling.box);
    for (const Index tile : tiles) {
        if (pending_generations(tile) > 0 || trails_->reduced(tile) == nullptr) {
            fold_tile(tile, Fold::reducing);
        }
    }
    for (const Index tile : tiles) {
        if (tile != tiles.front()) {
            queue_.overlap_next();
        }
        trails_->reduced(tile)->bind_sampler(2);
        image.bind_image(0, GL_WRITE_ONLY);
        const Box part = intersection(plan().tile(tile), sampling.box);
        const Size invocations{squares_touching(part, group_cells).size.width,
                               ceil_div(part.size.height, sampling.factor)};
        dispatch_gather(queue_, programs_.use(shader), sampling, part, plan().tile(tile).origin, invocations);
    }
    queue_.publish();
}

void GpuEngine::gather_trails(const Box& box, const gl::Texture& image) {
    show_twins(true);
    const Box area = area_around(box);
    fold_late(area);
    for (const Index tile : plan().tiles_touching(area)) {
        gather_trails_of_tile(queue_, programs_, trails_->trails(tile), plan().tile(tile), area, image);
    }
    queue_.publish();
}

void GpuEngine::gather_states(const Sampling& sampling, const StateInks& inks, const gl::Texture& image) {
    show_twins(false);
    if (uploaded_inks_ != inks) {
        inks_.assign(std::vector{inks.of_states}, GL_DYNAMIC_DRAW);
        uploaded_inks_ = inks;
    }
    inks_.bind_storage(0);
    const auto [red, green, blue] = inks.background;
    const PerChannel<Rule>& rules = world().rules;
    const Box wanted = area_around(sampling.box);
    for (Index band = 0; band < plan().bands(); ++band) {
        const Box area = plan().band(band);
        const Sampling part{intersection(area, wanted), sampling.factor};
        if (part.box.empty()) {
            continue;
        }
        cells_.ring(band).bind_sampler(0);
        image.bind_image(0, GL_WRITE_ONLY);
        queue_.dispatch(
            use_on_band({"gather_states.comp", {}}, band)
                .set("background", glm::uvec3(red, green, blue))
                .set("has_marks", glm::uvec3(rules[0].has_marks(), rules[1].has_marks(), rules[2].has_marks()))
                .set("factor", part.factor)
                .set("first_cell", gl::ivec(part.box.origin.x, part.box.origin.y - area.origin.y))
                .set("end_cell", gl::ivec(part.box.end().x, part.box.end().y - area.origin.y))
                .set("first_row", (part.box.origin.y - wanted.origin.y) / part.factor),
            gl::ivec(part.blocks().width, part.blocks().height, 1), 4 * part.factor * part.factor);
    }
    queue_.publish();
}

std::vector<DevicePlane> GpuEngine::planes() {
    using enum DevicePlane::Kind;
    complete_trails();
    show_twins(true);
    std::vector<DevicePlane> all;
    for (int channel = 0; channel < channel_count; ++channel) {
        for (Index band = 0; band < plan().bands(); ++band) {
            const Box area = plan().band(band);
            all.push_back({bits, channel, area, &cells_.ring(band), {0, 0, CellStore::layer(slot(), channel)}});
            for (int age = 0; age < age_planes(world().rules[channel]); ++age) {
                all.push_back({bits, channel, area, &cells_.ages(band), {0, 0, cells_.first_age_layer(channel) + age}});
            }
        }
        for (Index tile = 0; trails_ && tile < plan().tiles(); ++tile) {
            all.push_back({trails, channel, plan().tile(tile), &trails_->trails(tile), {0, 0, channel}});
        }
    }
    return all;
}

void GpuEngine::note_planes_written() {
    if (trails_) {
        trails_->forget_sums();
    }
    forget_likeness();
    revise();
}

} // namespace chromalife::gpu
