#include "simulation/spread/spread_engine.hpp"

#include "core/world/support.hpp"
#include "engine/block_sums.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::spread {

void check_can_be_spread(const World& world, const EngineOptions& options) {
    check_suits(world, Way::processes);
    if (options.kind == EngineKind::hashlife) {
        throw InputError("the hashlife engine cannot be spread over processes; use --engine gpu or cpu");
    }
    if (options.keep_trails == KeepTrails::view) {
        throw InputError("--keep-trails view cannot be spread over processes; use more of them, or --trail off");
    }
}

SpreadEngine::SpreadEngine(const World& world, const EngineOptions& options, ProcessGroup& group,
                           const EngineRegistry& engines)
    : Engine(world), group_(group), engines_(engines), partition_(world, group.processes()), number_(group.new_world()),
      method_{.processes = partition_.parts()} {
    check_can_be_spread(world, options);
    offers_.trails = this;
    try {
        tell_all(order(Kind::make), text_of(options) + text_of(world));
    } catch (...) {
        drop();
        throw;
    }
}

SpreadEngine::~SpreadEngine() {
    drop();
}

void SpreadEngine::drop() noexcept try {
    tell_all(order(Kind::drop));
} catch (const std::exception&) { // NOLINT(bugprone-empty-catch): what is not dropped ends with its process.
}

Order SpreadEngine::order(Kind kind) const {
    return {.kind = kind, .world = number_, .numbers = numbers_of(world())};
}

std::vector<ProcessGroup::Answer> SpreadEngine::tell_all(const Order& order, std::string_view payload) {
    std::vector<ProcessGroup::Assignment> assignments(partition_.parts());
    for (int part = 0; part < partition_.parts(); ++part) {
        assignments[part] = {part, order, payload};
    }
    return group_.run(assignments, engines_);
}

void SpreadEngine::advance(std::int64_t generations) {
    if (generations == 0) {
        return;
    }
    Order step = order(Kind::advance);
    step.generation = generations;
    step.foreseen_look = foreseen_look_;
    step.was_edited = std::exchange(was_edited_, false);
    generations_made_ += generations;
    are_trails_behind_ = world().has_trails();
    note_method(tell_all(step));
    count_generations(generations);
}

void SpreadEngine::note_method(std::span<const ProcessGroup::Answer> answers) {
    method_.batch = answers.front().reply.batch;
    method_.leapt = answers.front().reply.leapt;
    method_.halo_bytes = 0;
    for (const ProcessGroup::Answer& answer : answers) {
        method_.halo_bytes += static_cast<double>(answer.reply.bytes_sent) /
                              static_cast<double>(std::max<std::int64_t>(generations_made_, 1));
    }
}

void SpreadEngine::catch_up() {
    if (are_trails_behind_) {
        note_method(tell_all(order(Kind::finish)));
        are_trails_behind_ = false;
    }
}

bool SpreadEngine::can_become(const World& world) const {
    const World& present = this->world();
    return Engine::can_become(world) && world.radius() == present.radius() && world.edges == present.edges &&
           world.scale == present.scale && world.stencils == present.stencils;
}

void SpreadEngine::set_generation(std::int64_t generation) {
    Order set = order(Kind::set_generation);
    set.generation = generation;
    tell_all(set);
    Engine::set_generation(generation);
}

void SpreadEngine::sow() {
    was_edited_ = true;
    tell_all(order(Kind::sow));
}

void SpreadEngine::adopt_rules() {
    tell_all(order(Kind::adopt_rules), text_of(world()));
    told_parameters_ = world().parameters;
}

void SpreadEngine::adopt_rates() {
    if (world().parameters != told_parameters_) { // The other numbers go with every order.
        adopt_rules();
    }
}

Population SpreadEngine::population() {
    Population total{};
    for (const ProcessGroup::Answer& answer : tell_all(order(Kind::population))) {
        std::ranges::transform(total, answer.reply.population, total.begin(), std::plus{});
    }
    return total;
}

double SpreadEngine::share_stepped() {
    double sum = 0;
    for (const ProcessGroup::Answer& answer : tell_all(order(Kind::population))) {
        sum += answer.reply.share_stepped;
    }
    return sum / partition_.parts(); // They are about equally large.
}

std::vector<ProcessGroup::Assignment> SpreadEngine::assignments_in(const Box& box, Kind kind, int channel) const {
    const int dimensions = world().dimensions();
    const Layers layers = layers_of(box, dimensions);
    std::vector<ProcessGroup::Assignment> assignments;
    for (Index next = layers.first; next < layers.end() && !box.empty();) {
        const int part = partition_.owner(next);
        const Layers some = intersection(layers, partition_.own(part));
        Order& told = assignments.emplace_back(ProcessGroup::Assignment{part, order(kind)}).order;
        told.channel = channel;
        told.sampling.box = in_layers(box, some, dimensions);
        next = some.end();
    }
    return assignments;
}

template <typename Value>
void SpreadEngine::read(Kind kind, int channel, const Box& box, std::span<Value> values) {
    const std::vector<ProcessGroup::Assignment> assignments = assignments_in(box, kind, channel);
    const std::vector<ProcessGroup::Answer> answers = group_.run(assignments, engines_);
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        const Box& some = assignments[i].order.sampling.box;
        std::string_view bytes = answers[i].payload;
        take_bytes(bytes, values.subspan(box.offset_of(some.origin), some.size.cells()));
    }
}

template <typename Value>
void SpreadEngine::write(Kind kind, int channel, const Box& box, std::span<const Value> values) {
    std::vector<ProcessGroup::Assignment> assignments = assignments_in(box, kind, channel);
    for (ProcessGroup::Assignment& assignment : assignments) {
        const Box& some = assignment.order.sampling.box;
        assignment.payload = bytes_of(values.subspan(box.offset_of(some.origin), some.size.cells()));
    }
    was_edited_ = was_edited_ || kind != Kind::write_trails;
    group_.run(assignments, engines_);
}

void SpreadEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    read(Kind::read_cells, channel, box, states);
}

void SpreadEngine::get_trails(int channel, const Box& box, std::span<float> trails) {
    complete_trails();
    read(Kind::read_trails, channel, box, trails);
}

void SpreadEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    write(Kind::write_cells, channel, box, states);
}

bool SpreadEngine::place_at_once(int channel, const Box& box, std::span<const std::uint8_t> states) {
    write(Kind::place_cells, channel, box, states);
    return true;
}

void SpreadEngine::put_trails(int channel, const Box& box, std::span<const float> trails) {
    write(Kind::write_trails, channel, box, trails);
}

// Each part reduces the blocks that lie wholly in it.
void SpreadEngine::read_colors(const Sampling& sampling, std::span<Color> colors) {
    complete_trails();
    const int dimensions = world().dimensions();
    const Box blocks = whole(sampling.blocks());
    const Layers layers = layers_of(sampling.box, dimensions);
    const Index block_layers = layers_of(blocks, dimensions).count;
    std::vector<ProcessGroup::Assignment> assignments;
    std::vector<std::span<Color>> destinations;
    for (Index next = 0; next < block_layers;) {
        const int part = partition_.owner(layers.first + next * sampling.factor);
        const Index own_end = partition_.own(part).end();
        const Index end = own_end >= layers.end() ? block_layers : (own_end - layers.first) / sampling.factor;
        const Box some = in_layers(blocks, {next, std::max<Index>(end - next, 1)}, dimensions);
        const std::span<Color> destination = colors.subspan(blocks.offset_of(some.origin), some.size.cells());
        if (end > next) {
            assignments.emplace_back(ProcessGroup::Assignment{part, order(Kind::read_colors)}).order.sampling =
                sampling.part(some);
            destinations.push_back(destination);
        } else {
            read_shared_colors(sampling.part(some), destination);
        }
        next = layers_of(some, dimensions).end();
    }
    const std::vector<ProcessGroup::Answer> answers = group_.run(assignments, engines_);
    for (std::size_t i = 0; i < answers.size(); ++i) {
        std::string_view bytes = answers[i].payload;
        take_bytes(bytes, destinations[i]);
    }
}

void SpreadEngine::read_shared_colors(const Sampling& sampling, std::span<Color> colors) {
    std::vector<ProcessGroup::Assignment> assignments = assignments_in(sampling.box, Kind::sum_blocks, 0);
    for (ProcessGroup::Assignment& assignment : assignments) {
        assignment.order.sampling = {assignment.order.sampling.box, sampling.factor, sampling.volume};
    }
    std::vector<BlockSum> totals(colors.size());
    std::vector<BlockSum> sums(colors.size());
    for (const ProcessGroup::Answer& answer : group_.run(assignments, engines_)) {
        std::string_view bytes = answer.payload;
        take_bytes(bytes, std::span(sums));
        for (std::size_t i = 0; i < sums.size(); ++i) {
            std::ranges::transform(totals[i].levels, sums[i].levels, totals[i].levels.begin(), std::plus{});
            totals[i].occupied |= sums[i].occupied;
        }
    }
    const Box blocks = whole(sampling.blocks());
    for_each_cell(blocks, [&](Point block) {
        const Index i = blocks.offset_of(block);
        const Index cells = sampling.part({block, {1, 1}}).box.size.cells();
        std::ranges::transform(totals[i].levels, colors[i].levels.begin(),
                               [=](std::uint32_t sum) { return mean_level(sum, cells); });
        colors[i].occupied = static_cast<std::uint8_t>(totals[i].occupied);
    });
}

} // namespace chromalife::spread
