#include "engine/cells/gpu/trail_tiles.hpp"

namespace chromalife::gpu {
namespace {

constexpr Index texel_cells = 4;

glm::ivec3 trail_texels(const Plan& plan) {
    return gl::ivec(plan.tile_width / texel_cells, plan.band_rows, channel_count);
}

/// One texel for each invocation of a reducing fold.
glm::ivec3 reduced_texels(const Plan& plan) {
    return gl::ivec(plan.tile_width / 32, ceil_div(plan.band_rows, 4), channel_count);
}

double bytes_of(glm::ivec3 texels) {
    return 16.0 * texels.x * static_cast<double>(round_up(texels.y, 4)) * texels.z;
}

Box whole_texels(const Box& area) {
    const Index first = area.origin.x / texel_cells * texel_cells;
    return {{first, area.origin.y}, {round_up(area.end().x, texel_cells) - first, area.size.height}};
}

} // namespace

TrailTiles::TrailTiles(const Plan& plan, gl::Lanes lanes)
    : plan_(plan), lanes_(lanes), tiles_(plan.tiles()), spare_("trails", gl::rgba32f, trail_texels(plan)) {
    for (Tile& tile : tiles_) {
        tile.trails = gl::Texture("trails", gl::rgba32f, trail_texels(plan));
    }
}

double TrailTiles::bytes_needed(const Plan& plan) {
    const auto tiles = static_cast<double>(plan.tiles());
    return (tiles + 1) * bytes_of(trail_texels(plan)) + tiles * bytes_of(reduced_texels(plan));
}

gl::Uniforms& TrailTiles::use(const gl::Shader& shader, const World& world, const FoldTask& task) {
    const Box area = plan_.tile(task.tile);
    return programs_.use(shader)
        .set("first_group", area.origin.x / group_cells)
        .set("rows", area.size.height)
        .set("oldest_slot", wrapped(task.newest_slot - task.generations, plan_.slots()))
        .set("slots", plan_.slots())
        .set("newest_slot", task.newest_slot)
        .set("v1", world.v1)
        .set("v0", world.v0);
}

void TrailTiles::fold(gl::Queue& queue, const World& world, const CellStore& cells, const FoldTask& task,
                      const ChannelChoice& chosen) {
    Tile& textures = tiles_[task.tile];
    const Size size = plan_.tile(task.tile).size;
    const Index rows_each = task.kind == Fold::reducing ? 4 : 1;
    if (task.kind == Fold::reducing) {
        if (textures.reduced.name() == 0) {
            textures.reduced = gl::Texture("reduced trails", gl::rgba32ui, reduced_texels(plan_));
        }
        textures.reduced.bind_image(1, GL_WRITE_ONLY);
    }
    cells.ring(task.tile / plan_.columns()).bind_sampler(0);
    textures.trails.bind_sampler(1);
    spare_.bind_image(0, GL_WRITE_ONLY);
    queue.dispatch(
        use(fold_shader(world.trail, task.kind, task.generations), world, task).set("channels", chosen.channels),
        gl::ivec(4 * ceil_div(size.width, group_cells), ceil_div(size.height, rows_each), chosen.count),
        rows_each * (16 + task.generations), lanes_);
    std::swap(textures.trails, spare_);
    textures.is_reduced = task.kind == Fold::reducing;
}

void TrailTiles::fold_awake(gl::Queue& queue, const World& world, const CellStore& cells, const FoldTask& task,
                            const BlockLists& lists, const ChannelChoice& chosen, bool do_blinkers_repeat) {
    Tile& textures = tiles_[task.tile];
    const Box area = plan_.tile(task.tile);
    if (task.kind == Fold::reducing) {
        textures.reduced.bind_image(1, GL_READ_WRITE);
    }
    cells.ring(task.tile / plan_.columns()).bind_sampler(0);
    textures.trails.bind_image(0, GL_READ_WRITE);
    gl::Uniforms& uniforms = use(listed(fold_shader(world.trail, task.kind, task.generations)), world, task);
    for (const Channels& run : lists.runs()) {
        if (&run != &lists.runs().front()) {
            queue.overlap_next();
        }
        lists.dispatch(queue, uniforms, task.tile, run, true, 4 * block_size.height * (16 + task.generations));
    }
    FoldTask blinking = task;
    blinking.generations = do_blinkers_repeat ? task.generations % 2 : task.generations;
    if (blinking.generations > 0) {
        queue.overlap_next();
        queue.dispatch(
            lists.bind_stamps(use(blinkers_shader(world.trail, task.kind, blinking.generations), world, blinking))
                .set("channels", chosen.channels)
                .set("first_row", area.origin.y),
            gl::ivec(ceil_div(area.size.width, group_cells), ceil_div(area.size.height, 4), chosen.count), 32);
    }
    textures.is_reduced = task.kind == Fold::reducing;
}

void TrailTiles::copy_channel(int from, int to) {
    gl::Texture::await_shaders();
    for (Tile& tile : tiles_) {
        tile.trails.copy(tile.trails, {0, 0, from}, {0, 0, to}, {glm::ivec2(tile.trails.size()), 1});
        tile.is_reduced = false;
    }
}

template <typename Visit>
void TrailTiles::for_each_part(int channel, const Box& area, Visit visit) const {
    for (const Index tile : plan_.tiles_touching(area)) {
        const Point corner = plan_.tile(tile).origin;
        const Box part = intersection(area, {corner, {plan_.tile_width, plan_.band_rows}});
        visit(tile, gl::ivec((part.origin.x - corner.x) / texel_cells, part.origin.y - corner.y, channel),
              gl::ivec(part.size.width / texel_cells, part.size.height), area.offset_of(part.origin));
    }
}

void TrailTiles::load(int channel, const Box& area, std::span<float> trails) const {
    if (const Box wider = whole_texels(area); wider != area) {
        std::vector<float> around(wider.size.cells());
        load(channel, wider, around);
        copy_box(area, around.data(), wider, trails.data(), area);
        return;
    }
    for_each_part(channel, area, [&](Index tile, glm::ivec3 origin, glm::ivec2 size, Index offset) {
        tiles_[tile].trails.read(origin, size, &trails[offset], static_cast<int>(area.size.width / texel_cells));
    });
}

void TrailTiles::store(int channel, const Box& area, std::span<const float> trails) {
    if (const Box wider = whole_texels(area); wider != area) {
        std::vector<float> around(wider.size.cells());
        load(channel, wider, around);
        copy_box(area, trails.data(), area, around.data(), wider);
        store(channel, wider, around);
        return;
    }
    for_each_part(channel, area, [&](Index tile, glm::ivec3 origin, glm::ivec2 size, Index offset) {
        tiles_[tile].trails.write(origin, {size, 1}, &trails[offset], static_cast<int>(area.size.width / texel_cells));
        tiles_[tile].is_reduced = false;
    });
}

void gather_trails_of_tile(gl::Queue& queue, gl::ProgramCache& programs, const gl::Texture& trails, const Box& tile,
                           const Box& wanted, const gl::Texture& image) {
    const auto [first, size] = intersection(tile, wanted);
    trails.bind_sampler(0);
    image.bind_image(0, GL_WRITE_ONLY);
    queue.dispatch(programs.use({"gather_trails.comp", {}})
                       .set("first_cell", gl::ivec(first.x - tile.origin.x, first.y - tile.origin.y))
                       .set("first_texel", gl::ivec(first.x - wanted.origin.x, first.y - wanted.origin.y)),
                   gl::ivec(size.width, size.height, 1), 2);
}

} // namespace chromalife::gpu
