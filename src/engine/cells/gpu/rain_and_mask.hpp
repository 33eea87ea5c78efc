#pragma once

#include "core/world/soup.hpp"
#include "engine/cells/gpu/cell_store.hpp"
#include "system/gl/buffer.hpp"
#include "system/gl/program.hpp"
#include "system/gl/queue.hpp"

namespace chromalife::gpu {

/// Changes the cells between two steps, by lists of the groups that a mask closes or that rain lands on.
class RainAndMask {
public:
    void apply_mask(gl::Queue& queue, const CellStore& cells, int slot, const std::shared_ptr<const Mask>& mask);
    void land_rain(gl::Queue& queue, const CellStore& cells, int slot, const World& world, std::int64_t generation);

private:
    /// As in rain.comp, but that the row is the sheet's until it is uploaded.
    struct Entry {
        glm::ivec4 place;
        CellGroup cells;
    };
    struct List {
        Index band = 0;
        Index length = 0;
        gl::Buffer entries;
    };

    /// The entries are in the order of their rows.
    static void upload(const std::vector<Entry>& entries, const Plan& plan, GLenum usage, std::vector<List>& lists);
    void run(gl::Queue& queue, const CellStore& cells, int slot, std::span<const List> lists, bool closes);

    gl::ProgramCache programs_;
    std::shared_ptr<const Mask> listed_mask_;
    std::vector<List> closed_;
    std::vector<List> splashes_;
};

} // namespace chromalife::gpu
