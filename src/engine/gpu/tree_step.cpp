#include "engine/gpu/shaders.hpp"
#include "engine/gpu/step.hpp"
#include "engine/packed/tree_circuit.hpp"
#include "gl/buffer.hpp"

namespace chromalife::gpu {
namespace {

/// Rule trees: one dispatch for each band. Neighbors read a cell's ages, so the new ones are made beside them, and are
/// copied over them once every band is done.
class TreeStep final : public Step {
public:
    explicit TreeStep(const StepTask& task)
        : channels_(task.channels), topology_(task.world.topology()), lanes_(gl::lanes_for(task.device)),
          age_planes_(age_planes(task.rule())), is_walked_(!circuit_of(task.rule())),
          program_(tree_step_shader(task.rule())) {
        if (is_walked_) {
            nodes_.assign(task.rule().tree->nodes, GL_STATIC_DRAW);
        }
        for (Index band = 0; band < task.plan.bands() && age_planes_ > 0; ++band) {
            next_ages_.emplace_back(
                "next ages", gl::rgba32ui,
                gl::ivec(task.plan.groups(), task.plan.band(band).size.height, age_planes_ * channels_.count));
        }
    }

    void run(gl::Queue& queue, const CellStore& cells, const Pass& pass) override {
        const Plan& plan = cells.plan();
        gl::Uniforms& uniforms = program_.use()
                                     .set("present_layer", CellStore::layer(pass.present_slot, channels_.first))
                                     .set("next_layer", CellStore::layer(pass.next_slot, channels_.first))
                                     .set("first_age_layer", cells.first_age_layer(channels_.first))
                                     .set("width", plan.sheet.width)
                                     .set("wraps", topology_.x.is_loop ? ~0U : 0U);
        if (is_walked_) {
            nodes_.bind_storage(0);
        }
        for (Index band = 0; band < plan.bands(); ++band) {
            const Box area = plan.band(band);
            const Index before = wrapped(band - 1, plan.bands());
            if (band > 0) {
                queue.overlap_next();
            }
            cells.ring(band).bind_sampler(0);
            cells.bind_neighbors(band);
            cells.ring(band).bind_image(0, GL_WRITE_ONLY);
            if (age_planes_ > 0) {
                cells.ages(band).bind_sampler(3);
                cells.ages(before).bind_sampler(4);
                cells.ages(wrapped(band + 1, plan.bands())).bind_sampler(5);
                next_ages_[band].bind_image(1, GL_WRITE_ONLY);
            }
            uniforms.set("rows_before", plan.band(before).size.height)
                .set("has_before", topology_.y.locate(area.origin.y - 1) ? ~0U : 0U)
                .set("has_after", topology_.y.locate(area.end().y) ? ~0U : 0U);
            queue.dispatch(uniforms, gl::ivec(plan.groups(), area.size.height, channels_.count),
                           10 * (1 + age_planes_) + (is_walked_ ? 9 * group_cells : 0), lanes_);
        }
        for (Index band = 0; band < std::ssize(next_ages_); ++band) {
            const gl::Texture& next = next_ages_[band];
            cells.ages(band).copy(next, {0, 0, 0}, {0, 0, cells.first_age_layer(channels_.first)}, next.size());
        }
    }

private:
    Channels channels_;
    Topology topology_;
    gl::Lanes lanes_;
    int age_planes_;
    bool is_walked_;
    gl::Program program_;
    gl::Buffer nodes_;
    std::vector<gl::Texture> next_ages_;
};

} // namespace

std::unique_ptr<Step> make_tree_step(const StepTask& task) {
    return std::make_unique<TreeStep>(task);
}

double tree_step_bytes(const Rule& rule, const Plan& plan) {
    return static_cast<double>(round_up(plan.groups(), 8) * plan.sheet.height) * age_planes(rule) * sizeof(CellGroup) +
           static_cast<double>(rule.tree->nodes.size() * sizeof(std::uint32_t));
}

} // namespace chromalife::gpu
