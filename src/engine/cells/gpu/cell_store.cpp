#include "engine/cells/gpu/cell_store.hpp"

namespace chromalife::gpu {

CellStore::CellStore(const World& world, const Plan& plan) : plan_(plan) {
    int age_layers = 0;
    for (int channel = 0; channel < channel_count; ++channel) {
        first_age_layer_[channel] = age_layers;
        age_layers += age_planes(world.rules[channel]);
        end_age_layer_[channel] = age_layers;
    }
    for (Index band = 0; band < plan.bands(); ++band) {
        const glm::ivec2 size = gl::ivec(plan.groups(), plan.band(band).size.height);
        // Without ages, one texel keeps the shaders' image unit from being empty.
        bands_.push_back(
            {gl::Texture("cells", gl::rgba32ui, {size, layer(plan.slots())}),
             gl::Texture("ages", gl::rgba32ui, age_layers > 0 ? glm::ivec3(size, age_layers) : glm::ivec3(1))});
    }
}

double CellStore::bytes_needed(const World& world, const Plan& plan, bool has_next_ages) {
    int layers = layer(plan.slots());
    for (const Rule& rule : world.rules) {
        layers += (has_next_ages ? 2 : 1) * age_planes(rule);
    }
    // Drivers pad a texture's rows to as much as 128 bytes.
    return static_cast<double>(round_up(plan.groups(), 8) * round_up(plan.sheet.height, 4)) * layers *
           sizeof(CellGroup);
}

void CellStore::keep_next_ages(bool keeps) {
    for (Band& band : bands_) {
        if (keeps != (band.next_ages.name() != 0)) {
            band.next_ages = keeps ? gl::Texture("ages", gl::rgba32ui, band.ages.size()) : gl::Texture();
        }
    }
}

void CellStore::swap_ages() {
    for (Band& band : bands_) {
        if (band.next_ages.name() != 0) {
            std::swap(band.ages, band.next_ages);
        }
    }
}

const gl::Texture& CellStore::next_ages(Index band) const {
    return bands_[band].next_ages.name() != 0 ? bands_[band].next_ages : bands_[band].ages;
}

void CellStore::bind_ages(Index band, gl::Uniforms& uniforms) const {
    bands_[band].ages.bind_image(3, GL_READ_WRITE);
    uniforms.set("first_age_layer", first_age_layer_).set("end_age_layer", end_age_layer_);
}

void CellStore::bind_for_step(Index band, gl::Uniforms& uniforms) const {
    ring(band).bind_sampler(0);
    ring(band).bind_image(0, GL_WRITE_ONLY);
    if (end_age_layer_[channel_count - 1] > 0) {
        bind_ages(band, uniforms);
        next_ages(band).bind_image(4, GL_WRITE_ONLY);
    }
}

void CellStore::bind_neighbors(Index band) const {
    ring(wrapped(band - 1, plan_.bands())).bind_sampler(1);
    ring(wrapped(band + 1, plan_.bands())).bind_sampler(2);
}

void CellStore::bind_planes(Index band, bool with_neighbors, bool with_ages, GLenum access) const {
    ring(band).bind_sampler(0);
    ring(band).bind_image(0, access);
    if (with_neighbors) {
        bind_neighbors(band);
    }
    if (with_ages) {
        ages(band).bind_sampler(3);
        next_ages(band).bind_image(4, access);
    }
    if (with_ages && with_neighbors) {
        ages(wrapped(band - 1, plan_.bands())).bind_sampler(4);
        ages(wrapped(band + 1, plan_.bands())).bind_sampler(5);
    }
}

template <typename Visit>
void CellStore::for_each_part(int slot, int channel, int plane, const Box& area, Visit visit) {
    for (Index band = area.origin.y / plan_.band_rows; band * plan_.band_rows < area.end().y; ++band) {
        const Box part = intersection(area, plan_.band(band));
        const int texture_layer = plane == 0 ? layer(slot, channel) : first_age_layer_[channel] + plane - 1;
        visit(plane == 0 ? bands_[band].ring : bands_[band].ages,
              gl::ivec(part.origin.x, part.origin.y % plan_.band_rows, texture_layer),
              gl::ivec(part.size.width, part.size.height), area.offset_of(part.origin));
    }
}

void CellStore::load(int slot, int channel, int plane, const Box& area, std::span<CellGroup> groups) {
    for_each_part(slot, channel, plane, area, [&](gl::Texture& texture, glm::ivec3 at, glm::ivec2 size, Index offset) {
        texture.read(at, size, &groups[offset]);
    });
}

void CellStore::store(int slot, int channel, int plane, const Box& area, std::span<const CellGroup> groups) {
    for_each_part(slot, channel, plane, area, [&](gl::Texture& texture, glm::ivec3 at, glm::ivec2 size, Index offset) {
        texture.write(at, {size, 1}, &groups[offset]);
    });
}

void CellStore::copy_from(const CellStore& other, int from_slot, int to_slot, Index first_row) {
    gl::Texture::await_shaders();
    for (Index row = 0; row < plan_.sheet.height;) {
        const Index band = row / plan_.band_rows;
        const Index y = row % plan_.band_rows;
        const Index from_band = (first_row + row) / other.plan_.band_rows;
        const Index from_y = (first_row + row) % other.plan_.band_rows;
        const Index rows = std::min(plan_.band(band).size.height - y, other.plan_.band(from_band).size.height - from_y);
        bands_[band].ring.copy(other.ring(from_band), gl::ivec(0, from_y, layer(from_slot)),
                               gl::ivec(0, y, layer(to_slot)), gl::ivec(plan_.groups(), rows, channel_count));
        if (const int ages = end_age_layer_[channel_count - 1]; ages > 0) {
            bands_[band].ages.copy(other.ages(from_band), gl::ivec(0, from_y, 0), gl::ivec(0, y, 0),
                                   gl::ivec(plan_.groups(), rows, ages));
        }
        row += rows;
    }
}

void CellStore::copy_channel(int slot, int from, int to) {
    gl::Texture::await_shaders();
    for (const Band& band : bands_) {
        const glm::ivec2 size(band.ring.size());
        band.ring.copy(band.ring, {0, 0, layer(slot, from)}, {0, 0, layer(slot, to)}, {size, 1});
        if (const int ages = end_age_layer_[from] - first_age_layer_[from]; ages > 0) {
            band.ages.copy(band.ages, {0, 0, first_age_layer_[from]}, {0, 0, first_age_layer_[to]}, {size, ages});
        }
    }
}

void CellStore::repeat_in_ring(int slot, int channel) {
    gl::Texture::await_shaders();
    for (const Band& band : bands_) {
        const glm::ivec2 size(band.ring.size());
        for (int other = 0; other < plan_.slots(); ++other) {
            if (other != slot) {
                band.ring.copy(band.ring, {0, 0, layer(slot, channel)}, {0, 0, layer(other, channel)}, {size, 1});
            }
        }
        const glm::ivec3 first_age(0, 0, first_age_layer_[channel]);
        if (const int ages = end_age_layer_[channel] - first_age.z; ages > 0 && band.next_ages.name() != 0) {
            band.next_ages.copy(band.ages, first_age, first_age, {size, ages});
        }
    }
}

} // namespace chromalife::gpu
