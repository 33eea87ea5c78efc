#include <chromalife/simulation.hpp>

#include "bindings/cpp/checks.hpp"
#include "bindings/cpp/pool_state.hpp"
#include "bindings/cpp/requests.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/analysis/identify.hpp"
#include "simulation/analysis/stability.hpp"
#include "simulation/simulator/options.hpp"
#include "simulation/simulator/saving.hpp"
#include "simulation/simulator/stride_runner.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

using namespace library;
using CallState = SimulatorThread::CallState;

template <typename Value>
Box box_to_read(const World& world, const Region& region) {
    if (std::is_same_v<Value, float> && !world.has_trails()) {
        throw InputError("there are no trails to read, since the option 'trail' is off");
    }
    return checked_box(region, world);
}

/// In chunks, so that an engine's own buffers stay small.
template <typename Value>
void read_region(Simulator& simulator, Channel channel, const Region& region, std::span<Value> values) {
    const int index = checked_index(channel);
    const Box box = box_to_read<Value>(simulator.world(), region);
    check_count(box, values.size());
    const Proof proof = simulator.without_guesses();
    for (const Box& chunk : chunks(box)) {
        const std::span<Value> part = values.subspan(box.offset_of(chunk.origin), chunk.size.cells());
        if constexpr (std::is_same_v<Value, std::uint8_t>) {
            simulator.engine().read_cells(index, chunk, part);
        } else {
            simulator.engine().read_trails(index, chunk, part);
        }
    }
}

template <typename Value>
std::vector<Value> copy_of_region(Simulator& simulator, Channel channel, const Region& region) {
    std::vector<Value> values(box_to_read<Value>(simulator.world(), region).size.cells());
    read_region<Value>(simulator, channel, region, values);
    return values;
}

void place_region(Simulator& simulator, int channel, const Box& box, std::span<const std::uint8_t> cells) {
    Engine& engine = simulator.engine_for_editing();
    for (const Box& chunk : chunks(box)) {
        engine.place_cells(channel, chunk, cells.subspan(box.offset_of(chunk.origin), chunk.size.cells()));
    }
}

/// Up to `generations`, or fewer where `free_generations` comes to 0.
void advance_in_strides(Simulator& simulator, CallState& call_state, std::int64_t generations,
                        const std::function<std::int64_t()>& free_generations) {
    const std::int64_t first = simulator.generation();
    call_state.total = generations;
    simulator.foresee_look(first + generations);
    for (StrideRunner runner(simulator); !call_state.is_canceled; call_state.done = simulator.generation() - first) {
        const std::int64_t free = std::min(free_generations(), generations - call_state.done);
        if (free == 0) {
            break;
        }
        runner.advance_at_most(free);
    }
    simulator.foresee_look(0);
}

void check_can_settle(const Simulator& simulator) {
    if (analysis::disturbance(simulator.scene(), simulator.generation()) != analysis::Disturbance::none) {
        throw InputError("cells need never settle under rain, an emitter, keyframes that are still to come, or a "
                         "program that reads random() or the generation");
    }
}

std::vector<std::string> with_guesses(std::span<const std::string> notices, const Simulator& simulator) {
    std::vector all(notices.begin(), notices.end());
    if (simulator.inexact_trails() > 0) {
        all.push_back(inexact_trails_notice(simulator.inexact_trails()));
    }
    return all;
}

void check_can_save(const Simulator& simulator, const std::filesystem::path& file) {
    io::check_writable(file);
    const std::string extension = io::extension_of(file);
    // A picture of cells that have been placed by hand replays nothing.
    const bool may_continue = extension != ".png" || simulator.scene().start;
    for (const SourceFile& source : simulator.sources()) {
        if (may_continue ? source.is_lost_to(file, extension) : source.is_at(file)) {
            throw InputError(
                fmt::format("the world starts from {}, which would be lost; choose another name", file.string()));
        }
    }
}

} // namespace

class Simulation::State {
public:
    /// `add_cells` completes the request.
    State(const std::filesystem::path& file, Texts stated, const Pool& pool, const Progress& progress,
          const std::function<void(Request&)>& add_cells = {})
        : pool_(pool.state_), stated_(std::move(stated)) {
        const std::vector<StatedSetting> options = stated_in(stated_);
        const EngineOptions engine = engine_options_of(options);
        thread_ = pool.state_->take(engine.device);
        const auto resolve_request = [&] {
            Request request = request_for(file, options);
            if (add_cells) {
                add_cells(request);
            }
            return resolve(request);
        };
        thread_->start(resolve_request, engine, progress);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (const std::shared_ptr<Pool::State> pool = pool_.lock()) {
            pool->give_back(std::move(thread_));
        }
    }

    [[nodiscard]] SimulatorThread& thread() const { return *thread_; }
    template <typename Call>
    auto with(Call call) const {
        return thread_->with(std::move(call));
    }

    /// Asked anew each time, since keyframes change them.
    [[nodiscard]] Texts options() const {
        return with([&](const Simulator& simulator) { return in_force(stated_, simulator); });
    }

private:
    std::weak_ptr<Pool::State> pool_;
    Texts stated_;
    OwnedSimulatorThread thread_;
};

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}

Simulation::Simulation(const Options& options, const Pool& pool, const Progress& progress)
    : state_(std::make_unique<State>("", options.texts_, pool, progress)) {}

Simulation Simulation::open(const std::filesystem::path& file, const Options& options, const Pool& pool,
                            const Progress& progress) {
    if (file.empty()) {
        throw InputError("the name of the file is empty");
    }
    return Simulation(std::make_unique<State>(file, options.texts_, pool, progress));
}

Simulation Simulation::from_cells(const std::vector<std::int64_t>& shape, std::span<const std::uint8_t> cells,
                                  const Options& options, const Pool& pool, const Progress& progress) {
    return Simulation(std::make_unique<State>("", options.texts_, pool, progress, [&](Request& request) {
        request.array = io::cell_array("the array", shape, {cells.begin(), cells.end()});
    }));
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::advance(std::int64_t generations, const Progress& progress) {
    state_->thread().with(progress, [&](Simulator& simulator, CallState& call_state) {
        check_generations(generations, simulator.generation());
        if (progress) {
            advance_in_strides(simulator, call_state, generations, [] { return max_generation; });
        } else {
            simulator.advance(generations);
            simulator.engine().wait();
        }
    });
}

std::optional<Cycle> Simulation::advance_until_stable(std::int64_t most, const Progress& progress) {
    std::optional<Cycle> found;
    state_->thread().with(progress, [&](Simulator& simulator, CallState& call_state) {
        check_generations(most, simulator.generation());
        check_can_settle(simulator);
        analysis::StabilityWatch watch(simulator, most, [&](std::int64_t) { call_state.heed(); });
        advance_in_strides(simulator, call_state, most, [&] { return watch.free_generations(simulator.generation()); });
        if (const std::optional<analysis::Cycle>& cycle = watch.cycle()) {
            found = {cycle->start, cycle->period};
        }
    });
    return found;
}

ObjectCounts Simulation::census(Channel channel, const Progress& progress) const {
    analysis::Tally tally;
    state_->thread().with(progress, [&](Simulator& simulator, CallState& call_state) {
        tally = analysis::take_census(simulator.engine(), checked_index(channel), [&] { call_state.heed(); }).tally();
    });
    return {tally.begin(), tally.end()};
}

Identity Simulation::identify(std::optional<std::int64_t> most, const Progress& progress) const {
    return identify(Channel::red, most, progress);
}

Identity Simulation::identify(Channel channel, std::optional<std::int64_t> most, const Progress& progress) const {
    analysis::Identity found{};
    state_->thread().with(progress, [&](Simulator& simulator, CallState& call_state) {
        call_state.total = most.value_or(analysis::usual_generations_to_identify);
        check_generations(call_state.total, 0);
        check_can_settle(simulator);
        found = analysis::identify(simulator, checked_index(channel), most, [&](std::int64_t generation) {
            call_state.done = std::min<std::int64_t>(generation, call_state.total);
            call_state.heed();
        });
    });
    const analysis::Cycle cycle = found.cycle.value_or(analysis::Cycle{});
    return {std::string(to_string(found.fate)),
            found.generation,
            found.population,
            cycle.period,
            cycle.displacement.x,
            cycle.displacement.y,
            found.apgcode.value_or(""),
            found.census ? std::optional(ObjectCounts(found.census->begin(), found.census->end())) : std::nullopt};
}

void Simulation::set(const Options& options) {
    state_->with([&](Simulator& simulator) {
        simulator.set_all(
            settings_in(options.texts_, Effect::restart, "cannot change while a world runs; start another"));
    });
}

std::int64_t Simulation::generation() const {
    return state_->with([](Simulator& simulator) { return simulator.generation(); });
}

Region Simulation::bounds() const {
    const auto [origin, size] = state_->with([](Simulator& simulator) { return simulator.engine().bounds(); });
    return {.x = origin.x, .y = origin.y, .width = size.width, .height = size.height, .depth = size.depth};
}

std::string Simulation::option(std::string_view key) const {
    check_key(key);
    return state_->options()[std::string(key)];
}

std::vector<std::string> Simulation::notices() const {
    return state_->with([](Simulator& simulator) { return with_guesses(simulator.notices(), simulator); });
}

std::vector<std::string> Simulation::warnings() const {
    return state_->with([](Simulator& simulator) { return with_guesses(simulator.warnings(), simulator); });
}

std::int64_t Simulation::population(Channel channel) const {
    return state_->with([&](Simulator& simulator) { return simulator.engine().population()[checked_index(channel)]; });
}

std::vector<std::uint8_t> Simulation::cells(Channel channel, const Region& region) const {
    return state_->with([&](Simulator& simulator) { return copy_of_region<std::uint8_t>(simulator, channel, region); });
}

std::vector<float> Simulation::trails(Channel channel, const Region& region) const {
    return state_->with([&](Simulator& simulator) { return copy_of_region<float>(simulator, channel, region); });
}

void Simulation::read(Channel channel, const Region& region, std::span<std::uint8_t> cells) const {
    state_->with([&](Simulator& simulator) { read_region(simulator, channel, region, cells); });
}

void Simulation::read(Channel channel, const Region& region, std::span<float> trails, const Progress& progress) const {
    state_->thread().with(progress,
                          [&](Simulator& simulator, CallState&) { read_region(simulator, channel, region, trails); });
}

Picture Simulation::picture(const Options& view_options, const Progress& progress) const {
    Picture taken;
    state_->thread().with(progress, [&](Simulator& simulator, CallState&) {
        const View view = with_values(simulator.settings(),
                                      settings_in(view_options.texts_, Effect::view, "is not an option of the view"))
                              .view;
        simulator.prepare_picture({view});
        const Frame frame = simulator.picture_frame(view);
        check_room_for_picture(frame);
        taken = {frame.width, frame.height, {}};
        taken.rgb.reserve(frame.width * frame.height * sizeof(Rgb));
        simulator.take_picture(view, [&](std::span<const Rgb> row) {
            const std::string_view bytes = bytes_of(row);
            taken.rgb.insert(taken.rgb.end(), bytes.begin(), bytes.end());
        });
    });
    return taken;
}

void Simulation::place(Channel channel, const Region& region, std::span<const std::uint8_t> cells) {
    state_->with([&](Simulator& simulator) {
        const int index = checked_index(channel);
        const Box box = checked_box(region, simulator.world());
        check_cells(cells, box, simulator.world().rules[index]);
        place_region(simulator, index, box, cells);
    });
}

void Simulation::place(const Region& region, std::span<const std::uint8_t> cells) {
    state_->with([&](Simulator& simulator) {
        const Box box = checked_box(region, simulator.world());
        const Index count = box.size.cells();
        const auto cells_of = [&](int channel) {
            return std::ssize(cells) == channel_count * count ? cells.subspan(channel * count, count) : cells;
        };
        for (int channel = 0; channel < channel_count; ++channel) {
            check_cells(cells_of(channel), box, simulator.world().rules[channel]);
        }
        for (int channel = 0; channel < channel_count; ++channel) {
            place_region(simulator, channel, box, cells_of(channel));
        }
    });
}

void Simulation::save(const std::filesystem::path& file, const Progress& progress) const {
    state_->thread().with(progress, [&](Simulator& simulator, CallState&) {
        check_can_save(simulator, file);
        const std::string extension = io::extension_of(file);
        if (extension == ".png") {
            save_picture(simulator, simulator.view(), file);
        } else if (extension == ".clife") {
            save_checkpoint(simulator, file);
        } else if (extension == ".toml") {
            if (!simulator.scene().start) {
                throw InputError(fmt::format(
                    "cannot write {}: no settings alone start this world; write a .clife checkpoint instead",
                    file.string()));
            }
            save_scene(simulator.scene(), file);
        } else {
            throw InputError(fmt::format("{}: the extension picks the format: .png, .clife or .toml, or with a channel "
                                         ".rle, .rle3, .mc or .cells",
                                         file.string()));
        }
    });
}

void Simulation::save(const std::filesystem::path& file, Channel channel) const {
    state_->with([&](Simulator& simulator) {
        check_can_save(simulator, file);
        save_cells(simulator.engine(), checked_index(channel), file);
    });
}

} // namespace chromalife
