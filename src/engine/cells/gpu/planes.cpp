#include "engine/cells/gpu/planes.hpp"

#include "core/world/soup.hpp"
#include "system/gl/queue.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::gpu {
namespace {

constexpr Index ranks_per_texel = 4;

glm::ivec3 texels_in(const DevicePlane& plane) {
    const Index cells_per_texel = plane.kind == DevicePlane::Kind::bits ? group_cells : 4;
    return gl::ivec(ceil_div(plane.area.size.width, cells_per_texel), plane.area.size.height, 1);
}

glm::ivec3 first_texel_of(const DevicePlane& plane) {
    return gl::ivec(plane.first_texel.x, plane.first_texel.y, plane.first_texel.z);
}

void copy_planes(std::span<const DevicePlane> from, std::span<const DevicePlane> to) {
    gl::Texture::await_shaders();
    for (std::size_t i = 0; i < from.size(); ++i) {
        to[i].texture->copy(*from[i].texture, first_texel_of(from[i]), first_texel_of(to[i]), texels_in(from[i]));
    }
}

class PlaneMerger {
public:
    PlaneMerger(const PerChannel<std::vector<std::uint8_t>>& ranks, Size world);

    void merge(std::span<const DevicePlane> from, std::span<const DevicePlane> to, int cells_threshold,
               int trails_threshold);

private:
    gl::Texture ranks_;
    gl::ProgramCache programs_;
    gl::Queue queue_;
};

PlaneMerger::PlaneMerger(const PerChannel<std::vector<std::uint8_t>>& ranks, Size world)
    : ranks_("ranks", gl::rgba8ui, gl::ivec(ceil_div(world.width, ranks_per_texel), world.rows(), channel_count)) {
    const Box sheet = whole({world.width, world.rows()});
    const Box padded = whole({round_up(world.width, ranks_per_texel), world.rows()});
    std::vector<std::uint8_t> texels(padded.size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        copy_box(sheet, ranks[channel].data(), sheet, texels.data(), padded);
        ranks_.write({0, 0, channel}, {glm::ivec2(ranks_.size()), 1}, texels.data());
    }
}

void PlaneMerger::merge(std::span<const DevicePlane> from, std::span<const DevicePlane> to, int cells_threshold,
                        int trails_threshold) {
    ranks_.bind_sampler(1);
    for (std::size_t i = 0; i < from.size(); ++i) {
        const auto& [kind, channel, area, texture, first_texel] = from[i];
        texture->bind_sampler(0);
        to[i].texture->bind_image(0, GL_READ_WRITE);
        if (i > 0) {
            queue_.overlap_next();
        }
        queue_.dispatch(programs_.use(merge_shader(kind))
                            .set("first_from", first_texel_of(from[i]))
                            .set("first_to", first_texel_of(to[i]))
                            .set("first_rank", gl::ivec(area.origin.x / ranks_per_texel, area.origin.y, channel))
                            .set("threshold", kind == DevicePlane::Kind::trails ? trails_threshold : cells_threshold),
                        texels_in(from[i]), kind == DevicePlane::Kind::bits ? 35 : 4);
    }
    queue_.publish();
}

} // namespace

KeptPlanes PlaneImages::keep_planes() {
    const std::vector<DevicePlane> originals = planes();
    const auto textures = std::make_shared<std::vector<gl::Texture>>(originals.size());
    KeptPlanes kept{.planes = originals, .textures = textures};
    for (std::size_t i = 0; i < originals.size(); ++i) {
        const gl::Texture& texture = (*textures)[i] =
            gl::Texture("kept", originals[i].texture->format(), texels_in(originals[i]));
        kept.planes[i].texture = &texture;
        kept.planes[i].first_texel = {};
        // Drivers pad a texture's rows to as much as 128 bytes.
        kept.bytes += round_up(Index{texture.size().x} * texture.format().host_bytes, 128) * texture.size().y;
    }
    copy_planes(originals, kept.planes);
    return kept;
}

void PlaneImages::take_planes(std::span<const DevicePlane> others) {
    copy_planes(others, planes());
    note_planes_written();
}

DevicePlanes::Merge PlaneImages::make_merge(const PerChannel<std::vector<std::uint8_t>>& ranks, Size world) {
    return [merger = std::make_shared<PlaneMerger>(ranks, world)](DevicePlanes& from, DevicePlanes& to,
                                                                  int cells_threshold, int trails_threshold) {
        merger->merge(from.planes(), to.planes(), cells_threshold, trails_threshold);
        to.note_planes_written();
    };
}

gl::Shader compare_shader(DevicePlane::Kind kind) {
    return {"compare.comp", {{kind == DevicePlane::Kind::bits ? "BITS" : "TRAILS", ""}}};
}

ChannelComparison compare_planes(std::span<const DevicePlane> planes, gl::Queue& queue, gl::ProgramCache& programs) {
    PerChannel<std::vector<DevicePlane>> of_channel;
    for (const DevicePlane& plane : planes) {
        of_channel[plane.channel].push_back(plane);
    }
    const auto pairs_up = [&](int channel) {
        return of_channel[channel].size() == of_channel[(channel + 1) % channel_count].size();
    };
    gl::Buffer findings;
    findings.assign(std::vector(channel_count, glm::uvec2(0)), GL_DYNAMIC_READ);
    findings.bind_storage(0);
    for (int channel = 0; channel < channel_count; ++channel) {
        for (std::size_t i = 0; i < of_channel[channel].size(); ++i) {
            const DevicePlane& own = of_channel[channel][i];
            const DevicePlane& other = pairs_up(channel) ? of_channel[(channel + 1) % channel_count][i] : own;
            own.texture->bind_sampler(0);
            other.texture->bind_sampler(1);
            queue.dispatch(programs.use(compare_shader(own.kind))
                               .set("channel", channel)
                               .set("layers", gl::ivec(own.first_texel.z, other.first_texel.z)),
                           texels_in(own), 2);
        }
    }
    const std::vector<glm::uvec2> found = findings.read<glm::uvec2>(channel_count);
    ChannelComparison comparison;
    for (int channel = 0; channel < channel_count; ++channel) {
        comparison.is_blank[channel] = found[channel].x == 0;
        comparison.are_others_equal[(channel + 2) % channel_count] = pairs_up(channel) && found[channel].y == 0;
    }
    return comparison;
}

gl::Shader merge_shader(DevicePlane::Kind kind) {
    return {"merge.comp", {{std::array{"BITS", "LEVELS", "TRAILS"}[static_cast<int>(kind)], ""}}};
}

} // namespace chromalife::gpu
