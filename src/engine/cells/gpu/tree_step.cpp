#include "engine/cells/gpu/border.hpp"
#include "engine/cells/gpu/shaders.hpp"
#include "engine/cells/gpu/step.hpp"
#include "engine/cells/packed/tree_circuit.hpp"
#include "system/gl/buffer.hpp"

namespace chromalife::gpu {
namespace {

/// Large rule trees: one dispatch for each band.
class TreeStep final : public Step {
public:
    explicit TreeStep(const StepTask& task)
        : channels_(task.channels), topology_(task.world.topology()), lanes_(gl::lanes_for(task.device)),
          age_planes_(age_planes(task.rule())), is_walked_(!circuit_of(task.rule())),
          border_(Border::of(task, channels_)), program_(tree_step_shader(task.rule(), border_.has_value())) {
        if (is_walked_) {
            nodes_.assign(task.rule().table()->nodes, GL_STATIC_DRAW);
        }
    }

    void run(gl::Queue& queue, const CellStore& cells, const Pass& pass, int /*phase*/) override {
        const Plan& plan = cells.plan();
        if (border_) {
            border_->gather(queue, cells, pass.present_slot);
        }
        gl::Uniforms& uniforms = program_.use()
                                     .set("present_layer", CellStore::layer(pass.present_slot, channels_.first))
                                     .set("next_layer", CellStore::layer(pass.next_slot, channels_.first))
                                     .set("first_age_layer", cells.first_age_layer(channels_.first))
                                     .set("width", plan.sheet.width)
                                     .set("wraps", topology_.x.is_loop ? ~0U : 0U);
        if (is_walked_) {
            nodes_.bind_storage(0);
        }
        if (border_) {
            border_->bind(uniforms);
        }
        for (Index band = 0; band < plan.bands(); ++band) {
            const Box area = plan.band(band);
            const Index before = wrapped(band - 1, plan.bands());
            if (band > 0) {
                queue.overlap_next();
            }
            cells.bind_planes(band, true, age_planes_ > 0);
            uniforms.set("first_row", area.origin.y)
                .set("rows_before", plan.band(before).size.height)
                .set("has_before", topology_.y.locate(area.origin.y - 1) ? ~0U : 0U)
                .set("has_after", topology_.y.locate(area.end().y) ? ~0U : 0U);
            queue.dispatch(uniforms, gl::ivec(plan.groups(), area.size.height, channels_.count),
                           10 * (1 + age_planes_) + (is_walked_ ? 9 * group_cells : 0), lanes_);
        }
    }

private:
    Channels channels_;
    Topology topology_;
    gl::Lanes lanes_;
    int age_planes_;
    bool is_walked_;
    std::optional<Border> border_;
    gl::Program program_;
    gl::Buffer nodes_;
};

} // namespace

std::unique_ptr<Step> make_tree_step(const StepTask& task) {
    return std::make_unique<TreeStep>(task);
}

double tree_step_bytes(const Rule& rule) {
    return static_cast<double>(rule.table()->nodes.size() * sizeof(std::uint32_t));
}

} // namespace chromalife::gpu
