#include "engine/cells/lenia_gpu/margins.hpp"

#include "engine/cells/gpu_common/topology_uniforms.hpp"

#include <map>
#include <set>

namespace chromalife::lenia_gpu {

Margins::Margins(const World& world, const Tiling& tiling, Index radius) {
    for (Index tile = 0; tile < tiling.count() && radius > 0; ++tile) {
        const Box inner = tiling.box(tile);
        const Box outer = widened(inner, {radius, radius});
        std::map<Index, std::vector<Box>> by_source;
        for (const Box& strip : {Box{outer.origin, {outer.size.width, radius}},
                                 Box{{outer.origin.x, inner.end().y}, {outer.size.width, radius}},
                                 Box{{outer.origin.x, inner.origin.y}, {radius, inner.size.height}},
                                 Box{{inner.end().x, inner.origin.y}, {radius, inner.size.height}}}) {
            std::set<Index> sources;
            // What lies beyond a cross-surface or a sphere may come from anywhere along the edges.
            const bool is_pinched =
                world.edges.has_pinched_corners() && intersection(strip, whole(world.size)) != strip;
            world.topology().for_each_image(is_pinched ? whole(world.size) : strip, [&](const WorldImage& image) {
                std::ranges::copy(tiling.touching(image.cells()), std::inserter(sources, sources.end()));
            });
            // Beyond a dead edge any source writes zeros.
            for (const Index source : sources.empty() ? std::set{tile} : sources) {
                by_source[source].push_back(strip);
            }
        }
        for (const auto& [source, strips] : by_source) {
            for (const Box& strip : strips) {
                // The right side shares its first texel with the tile's last cells, which the others may read.
                const bool shares_texel = strip.origin.x == inner.end().x && strip.origin.x % texel_cells != 0;
                copies_.push_back({tile, source, strip, &strip != &strips.front() && !shares_texel});
            }
        }
    }
}

void Margins::fill(const World& world, std::span<const Tile> tiles, std::uint32_t tick, gl::ProgramCache& programs,
                   gl::Queue& queue) const {
    for (const Copy& copy : copies_) {
        const Tile& tile = tiles[copy.tile];
        const Tile& source = tiles[copy.source];
        tile.levels.bind_image(0, GL_READ_WRITE);
        source.levels.bind_image(1, GL_READ_ONLY);
        if (copy.may_overlap) {
            queue.overlap_next();
        }
        const Index texels = squares_touching(copy.strip, texel_cells).size.width;
        queue.dispatch(gpu::set_topology(tile.bind(programs.use({"lenia_margin.comp", {}}), tick), world)
                           .set("strip_first", ivec(copy.strip.origin) - ivec(tile.box.origin))
                           .set("strip_end", ivec(copy.strip.end()) - ivec(tile.box.origin))
                           .set("tile_origin", ivec(tile.box.origin))
                           .set("source_origin", ivec(source.box.origin))
                           .set("source_size", ivec(source.box.size)),
                       gl::ivec(texels, copy.strip.size.height, channel_count), 6);
    }
}

} // namespace chromalife::lenia_gpu
