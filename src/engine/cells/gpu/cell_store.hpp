#pragma once

#include "engine/cells/packed/plan.hpp"
#include "system/gl/program.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::gpu {

/// The cells on the device: for each band, a ring of generations and the ages of the dying.
/// shaders/gpu/cells.glsl and shaders/gpu/ages.glsl describe the textures.
class CellStore {
public:
    CellStore(const World& world, const Plan& plan);

    [[nodiscard]] static double bytes_needed(const World& world, const Plan& plan, bool has_next_ages);
    [[nodiscard]] static int layer(int slot, int channel = 0) { return channel_count * slot + channel; }

    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const gl::Texture& ring(Index band) const { return bands_[band].ring; }
    [[nodiscard]] const gl::Texture& ages(Index band) const { return bands_[band].ages; }
    [[nodiscard]] int first_age_layer(int channel) const { return first_age_layer_[channel]; }
    /// With next ages, every step writes those, and swap_ages() ends each pass. Without, ages are updated in place.
    void keep_next_ages(bool keeps);
    void swap_ages();

    /// Gives a band's ages to a shader that includes ages.glsl.
    void bind_ages(Index band, gl::Uniforms& uniforms) const;
    /// Gives a step the band to read on sampler 0, and what commit.glsl writes.
    void bind_for_step(Index band, gl::Uniforms& uniforms) const;
    /// Puts the band before on sampler 1 and the band after on sampler 2. A world of one band is its own neighbor.
    void bind_neighbors(Index band) const;
    /// For a step that reads ages as it does live cells: those go on samplers 3 to 5, and the next on image 4.
    void bind_planes(Index band, bool with_neighbors, bool with_ages, GLenum access = GL_WRITE_ONLY) const;

    /// As PackedEngine::load_plane and store_plane, with the live cells in `slot`.
    void load(int slot, int channel, int plane, const Box& area, std::span<CellGroup> groups);
    void store(int slot, int channel, int plane, const Box& area, std::span<const CellGroup> groups);
    /// Copies one generation from a store with the same width and rules, starting at its `first_row`.
    void copy_from(const CellStore& other, int from_slot, int to_slot, Index first_row = 0);
    /// Copies a channel's live cells in `slot`, and its ages, to another channel with the same rule.
    void copy_channel(int slot, int from, int to);
    /// Makes every generation of a channel the same as the one in `slot`.
    void repeat_in_ring(int slot, int channel);

private:
    struct Band {
        gl::Texture ring;
        gl::Texture ages;
        gl::Texture next_ages;
    };

    [[nodiscard]] const gl::Texture& next_ages(Index band) const;
    /// Calls `visit(texture, origin, size, offset)` for each band's part of an area.
    template <typename Visit>
    void for_each_part(int slot, int channel, int plane, const Box& area, Visit visit);

    Plan plan_;
    glm::ivec3 first_age_layer_{};
    glm::ivec3 end_age_layer_{};
    std::vector<Band> bands_;
};

} // namespace chromalife::gpu
