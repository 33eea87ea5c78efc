#include "simulator/runner.hpp"

#include "engine/cpu/cpu_engine.hpp"
#include "platform/machine.hpp"
#include "render/painter.hpp"
#include "render/picture.hpp"
#include "simulator/engines.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

EngineKind choose_engine(EngineKind wanted, gl::LazyContext& context, std::vector<std::string>& notices) {
    if (wanted != EngineKind::automatic) {
        if (runs_on_device(wanted) && !context.has_compute()) {
            throw Error(fmt::format("the {} engine needs OpenGL 4.3; {}; use --engine cpu, or update the driver",
                                    to_string(wanted), context.shortcoming()));
        }
        return wanted;
    }
    if (!context.has_compute()) {
        notices.push_back(fmt::format("using the cpu engine, for want of OpenGL 4.3; {}", context.shortcoming()));
    } else if (context.device()->is_software) {
        notices.push_back(
            fmt::format("{} is a software renderer, not a GPU; --engine cpu is faster here", context.device()->name));
    }
    return context.has_compute() ? EngineKind::gpu : EngineKind::cpu;
}

/// States that the new rule lacks become dead, and trails that are new start as a pattern's do.
void copy_world(Engine& from, Engine& to) {
    to.set_generation(from.generation());
    std::vector<std::uint8_t> states;
    std::vector<float> trails;
    for (int channel = 0; channel < channel_count; ++channel) {
        for (const Box& box : chunks(whole(from.world().size))) {
            states.resize(box.size.cells());
            from.read_cells(channel, box, states);
            std::ranges::replace_if(states, [&](int state) { return state >= to.world().rules[channel].states; }, 0);
            if (from.world().has_trails() && to.world().has_trails()) {
                trails.resize(box.size.cells());
                from.read_trails(channel, box, trails);
                to.write_cells(channel, box, states);
                to.write_trails(channel, box, trails);
            } else {
                place_cells(to, channel, box, states);
            }
        }
    }
}

} // namespace

Runner::Runner(const World& world, const EngineOptions& options, gl::LazyContext& context)
    : context_(&context), options_(options) {
    options_.kind = choose_engine(options.kind, context, notices);
    engine_ = make_engine(world, options_, runs_on_device(options_.kind) ? context.device() : nullptr);
}

Runner::Runner(Runner&&) noexcept = default;
Runner& Runner::operator=(Runner&&) noexcept = default;
Runner::~Runner() = default;

std::string Runner::device_name() const {
    if (runs_on_device(options_.kind)) {
        return context_->device()->name;
    }
    return options_.kind == EngineKind::cpu ? cpu::device_name() : platform::processor_name();
}

bool Runner::on_software_renderer() const {
    return runs_on_device(options_.kind) && context_->device()->is_software;
}

void Runner::change(const World& world, const EngineOptions& options) {
    validate(world);
    if (options.kind == options_.kind && engine_->can_become(world)) {
        engine_->change(world);
        return;
    }
    Runner next(without_soup(world), options, *context_);
    copy_world(*engine_, next.engine());
    next.engine().change(world);
    *this = std::move(next);
}

Painter& Runner::painter() {
    if (!painter_) {
        painter_ = std::make_unique<Painter>(
            *engine_, context_->device_for("a 3D picture, or one with a --frame or a fractional --zoom,"));
    }
    return *painter_;
}

void Runner::draw(const View& view, Frame frame) {
    painter().draw(view, frame);
}

void Runner::prepare_picture(const View& view) {
    if (!is_plain_picture(view, engine_->world())) {
        painter();
    }
}

void Runner::take_picture(const View& view, const RowSink& sink) {
    const World& world = engine_->world();
    if (is_plain_picture(view, world)) {
        take_plain_picture(*engine_, view, sink);
    } else {
        take_painted_picture(painter(), view, picture_frame(view, world.size, world.dimensions()), sink);
    }
}

} // namespace chromalife
