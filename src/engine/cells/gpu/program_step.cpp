#include "core/programs/program.hpp"
#include "core/rules/state_code.hpp"
#include "engine/cells/gpu/program_pass.hpp"
#include "engine/cells/gpu/shaders.hpp"
#include "engine/cells/gpu/step.hpp"
#include "engine/cells/gpu_common/program_code.hpp"
#include "engine/cells/gpu_common/topology_uniforms.hpp"

#include <map>

namespace chromalife::gpu {
namespace {

/// As large as it may be, since a real GPU waits between dispatches.
Size program_patch(const Rule& rule, const Plan& plan) {
    constexpr Index widest = 4096;
    const Index width = std::min(plan.sheet.width, widest);
    return {width, std::clamp<Index>(most_program_cells(rule) / width, 1, std::min(plan.band(0).size.height, widest))};
}

/// Whole words along a row.
Size margin_of(const Rule& rule) {
    return {round_up(rule.radius(), 32), rule.radius()};
}

Size window_size(const Rule& rule, Size patch) {
    return widened(whole({round_up(patch.width, group_cells), patch.height}), margin_of(rule)).size;
}

/// A rule program with states. Each patch takes three passes: it is unpacked into bytes with the cells around it, run,
/// and packed again.
class ProgramStep final : public Step {
public:
    explicit ProgramStep(const StepTask& task)
        : world_(task.world), channels_(task.channels), lanes_(gl::lanes_for(task.device)),
          patch_(program_patch(task.rule(), task.plan)), margin_(margin_of(task.rule())),
          pass_(task.world, task.channels, task.device), unpack_(unpack_shader(task.world.most_states())),
          program_(with_circuit({"program_states.comp", {}}, task.rule().as<RuleProgram>()->circuit)),
          pack_(pack_shader(task.rule())) {
        const Size window = window_size(task.rule(), patch_);
        window_ = gl::Texture("program window", gl::rgba32ui,
                              gl::ivec(window.width / program_block_cells, window.height, channel_count));
        results_ = gl::Texture(
            "program results", gl::rgba32ui,
            gl::ivec(round_up(patch_.width, group_cells) / program_block_cells, patch_.height, channel_count));
        sources_ = world_.is_coupled() ? Channels{0, channel_count} : channels_;
        program_.use().set("margin", gl::ivec(margin_.width / program_block_cells, margin_.height));
        glm::ivec3 planes{};
        glm::ivec3 marks{};
        for (int channel = 0; channel < channel_count; ++channel) {
            planes[channel] = age_planes(world_.rules[channel]);
            marks[channel] = world_.rules[channel].has_marks() ? 1 : 0;
        }
        set_topology(unpack_.use(), world_)
            .set("age_planes", planes)
            .set("has_marks", marks)
            .set("first_channel", sources_.first);
    }

    void run(gl::Queue& queue, const CellStore& cells, const Pass& pass, int /*phase*/) override {
        const Plan& plan = cells.plan();
        pass_.begin(pass.generation);
        for (Index band = 0; band < plan.bands(); ++band) {
            const Box area = plan.band(band);
            for (Point corner = area.origin; corner.y < area.end().y; corner.y += patch_.height) {
                for (corner.x = 0; corner.x < area.size.width; corner.x += patch_.width) {
                    const Box patch = intersection(area, {corner, patch_});
                    unpack(queue, cells, pass.present_slot, patch);
                    window_.bind_sampler(0);
                    results_.bind_image(0, GL_WRITE_ONLY);
                    pass_.run(queue, program_.use(), patch);
                    pack(queue, cells, pass.next_slot, band, patch);
                }
            }
        }
    }

private:
    /// For each band that has cells among some places, the box around those. The patch's own takes them all, for those
    /// that are no cell.
    [[nodiscard]] std::map<Index, Box> places_by_band(const Plan& plan, const Box& places, Index own_band) const {
        std::map<Index, Box> found{{own_band, places}};
        if (world_.edges.has_pinched_corners()) {
            for (Index band = 0; band < plan.bands(); ++band) {
                found[band] = places;
            }
            return found;
        }
        world_.topology().for_each_image(places, [&](const WorldImage& image) {
            const Box seen = image.cells();
            for (Index band = seen.origin.y / plan.band_rows; band * plan.band_rows < seen.end().y; ++band) {
                const Box part = intersection(seen, plan.band(band));
                for (const Point corner : {part.origin, Point{part.end().x - 1, part.end().y - 1}}) {
                    found[band] = box_around(found[band], {image.place_of(corner), {1, 1}});
                }
            }
        });
        return found;
    }

    void unpack(gl::Queue& queue, const CellStore& cells, int slot, const Box& patch) {
        const Plan& plan = cells.plan();
        const Box places = widened(patch, {margin_.height, margin_.height});
        const Point origin = widened(patch, margin_).origin;
        window_.bind_image(0, GL_READ_WRITE);
        gl::Uniforms& uniforms =
            unpack_.use()
                .set("window_origin", gl::ivec(origin.x, origin.y))
                .set("first_place", gl::ivec(places.origin.x, places.origin.y))
                .set("end_place", gl::ivec(places.end().x, places.end().y))
                .set("present_layer", CellStore::layer(slot))
                .set("first_age_layer",
                     gl::ivec(cells.first_age_layer(0), cells.first_age_layer(1), cells.first_age_layer(2)));
        for (const auto& [band, some] : places_by_band(plan, places, patch.origin.y / plan.band_rows)) {
            cells.ring(band).bind_sampler(0);
            cells.ages(band).bind_sampler(1);
            uniforms.set("first_row", some.origin.y)
                .set("band_first_row", plan.band(band).origin.y)
                .set("band_rows", plan.band(band).size.height);
            queue.dispatch(uniforms,
                           gl::ivec(ceil_div(places.end().x - origin.x, 32), some.size.height, sources_.count), 6,
                           lanes_);
        }
    }

    void pack(gl::Queue& queue, const CellStore& cells, int slot, Index band, const Box& patch) {
        cells.bind_planes(band, false, true);
        results_.bind_sampler(1);
        queue.dispatch(
            pack_.use()
                .set("origin", gl::ivec(patch.origin.x / group_cells, patch.origin.y % cells.plan().band_rows))
                .set("width", patch.size.width)
                .set("first_channel", channels_.first)
                .set("next_layer", CellStore::layer(slot, channels_.first))
                .set("first_age_layer", cells.first_age_layer(channels_.first)),
            gl::ivec(ceil_div(patch.size.width, group_cells), patch.size.height, channels_.count), 16, lanes_);
    }

    const World& world_;
    Channels channels_;
    /// Those that are unpacked.
    Channels sources_{};
    gl::Lanes lanes_;
    Size patch_;
    Size margin_;
    ProgramPass pass_;
    gl::Program unpack_;
    gl::Program program_;
    gl::Program pack_;
    gl::Texture window_;
    gl::Texture results_;
};

} // namespace

std::unique_ptr<Step> make_program_step(const StepTask& task) {
    return std::make_unique<ProgramStep>(task);
}

double program_step_bytes(const Rule& rule, const Plan& plan) {
    return static_cast<double>(2 * channel_count * window_size(rule, program_patch(rule, plan)).cells());
}

} // namespace chromalife::gpu
