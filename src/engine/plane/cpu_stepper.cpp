#include "engine/cells/cpu/kernels.hpp"
#include "engine/cells/cpu/parallel.hpp"
#include "engine/plane/steppers.hpp"

namespace chromalife::plane {
namespace {

class CpuStepper final : public PageStepper {
public:
    CpuStepper(World world, const Rule& rule, cpu::Threads threads)
        : world_(std::move(world)), rule_(rule), threads_(std::move(threads)) {}

    void run(std::span<const PagePlan> plans, int generations, const Visit& fill, const Visit& collect) override {
        double work = 0;
        for (const PagePlan& plan : plans) {
            work += static_cast<double>(plan.size.cells()) * generations * cpu::step_work(rule_.rule);
        }
        cpu::parallel_for(std::ssize(plans), threads_, work, [&](Index index) {
            Page page(world_, rule_.rule, plans[index].size);
            fill(plans[index], 0, page);
            step(page, generations);
            collect(plans[index], 0, page);
        });
    }

private:
    void step(Page& page, int generations) const {
        const cpu::Layout& layout = page.layout();
        const cpu::Seams seams(layout);
        for (Index made = 1; made <= generations; ++made) {
            const Index spoiled = world_.topology().y.is_infinite ? made * rule_.rule.radius() : 0;
            const cpu::StepJob job{
                layout,        seams,           rule_, page.plane(0), page.next(), spoiled, layout.layers - spoiled,
                page.plane(1), page.next_ages()};
            cpu::step(job);
            cpu::age(job);
            page.turn();
        }
    }

    World world_;
    cpu::CompiledRule rule_;
    cpu::Threads threads_;
};

} // namespace

std::unique_ptr<PageStepper> make_cpu_stepper(const World& world, const Rule& rule, cpu::Threads threads) {
    return std::make_unique<CpuStepper>(world, rule, std::move(threads));
}

} // namespace chromalife::plane
