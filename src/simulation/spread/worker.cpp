#include "simulation/spread/worker.hpp"

#include "engine/block_sums.hpp"
#include "engine/registry/engine_choice.hpp"
#include "system/platform/interrupts.hpp"

#include <fmt/format.h>

namespace chromalife::spread {
namespace {

template <typename Value, typename Read>
std::string read_values(Index count, Read read) {
    std::vector<Value> values(count);
    read(std::span(values));
    return std::string(bytes_of<Value>(values));
}

template <typename Value>
std::vector<Value> values_in(std::string_view bytes) {
    std::vector<Value> values(bytes.size() / sizeof(Value));
    take_bytes(bytes, std::span(values));
    return values;
}

} // namespace

void Worker::serve() {
    for (;;) {
        const std::string message = link_.receive(0);
        if (std::string_view rest = message; take_header<Order>(rest).kind == Order::Kind::dismiss) {
            return;
        }
        link_.send(0, obey(message));
        link_.flush();
    }
}

std::string Worker::obey(std::string_view message, const EngineRegistry* lent_engines) {
    const auto order = take_header<Order>(message);
    Reply reply;
    std::string payload;
    try {
        if (order.kind == Order::Kind::make) {
            make(order, message, lent_engines);
        } else if (order.kind == Order::Kind::drop) {
            slabs_.erase(order.world);
        } else {
            payload = carry_out(order, message, reply);
        }
    } catch (const InputError& error) {
        reply.outcome = Reply::Outcome::refused;
        payload = error.what();
    } catch (const std::bad_alloc&) {
        reply.outcome = Reply::Outcome::refused;
        payload = "out of memory; use more machines, or a smaller --size";
    } catch (const std::exception& error) {
        reply.outcome = Reply::Outcome::failed;
        payload = error.what();
    }
    if (order.kind == Order::Kind::advance && reply.outcome != Reply::Outcome::done) {
        link_.abort(fmt::format("process {}: {}", link_.rank(), payload)); // The others wait for its halos.
    }
    reply.signal = platform::pending_interrupt();
    return message_of(reply, payload);
}

void Worker::make(const Order& order, std::string_view payload, const EngineRegistry* lent_engines) {
    EngineOptions options = share_.options;
    take_options(payload, options);
    const World world = with_numbers(world_from(payload), order.numbers);
    if (lent_engines == nullptr && !own_engines_) {
        own_engines_ = share_.open_engines(options.device);
    }
    const EngineRegistry& engines = lent_engines != nullptr ? *lent_engines : *own_engines_;
    std::vector<std::string> told_by_first;
    options = choose_engine(options, world, false, engines, told_by_first);
    options.keep_trails = KeepTrails::all;
    if (runs_on_device(options.kind) && !engines.processor(options.kind).is_software) {
        options.most_bytes.reset();
    }
    slabs_.try_emplace(order.world, world, link_,
                       [&](const World& slab) { return engines.make_engine(slab, options); });
}

std::string Worker::carry_out(const Order& order, std::string_view payload, Reply& reply) {
    using enum Order::Kind;
    Slab& slab = slabs_.at(order.world);
    if (order.kind == adopt_rules) {
        slab.change(with_numbers(world_from(payload), order.numbers));
    } else if (order.numbers != numbers_of(slab.world())) {
        slab.change(with_numbers(slab.world(), order.numbers));
    }

    Engine& engine = slab.engine();
    Sampling sampling = order.sampling;
    const Box& box = sampling.box = slab.local(sampling.box);
    const int channel = order.channel;
    switch (order.kind) {
    case read_cells:
        return read_values<std::uint8_t>(box.size.cells(), [&](auto to) { engine.read_cells(channel, box, to); });
    case read_trails:
        return read_values<float>(box.size.cells(), [&](auto to) { engine.read_trails(channel, box, to); });
    case read_colors:
        return read_values<Color>(sampling.blocks().cells(), [&](auto to) { engine.read_colors(sampling, to); });
    case sum_blocks:
        return read_values<BlockSum>(sampling.blocks().cells(),
                                     [&](auto to) { read_block_sums(engine, sampling, to); });
    case write_cells:
        engine.write_cells(channel, box, values_in<std::uint8_t>(payload));
        break;
    case place_cells:
        engine.place_cells(channel, box, values_in<std::uint8_t>(payload));
        break;
    case write_trails:
        engine.write_trails(channel, box, values_in<float>(payload));
        break;
    case sow:
        slab.restart();
        break;
    case set_generation:
        engine.set_generation(order.generation);
        break;
    case advance:
        if (order.was_edited) {
            slab.distrust_halos();
        }
        engine.foresee_look(std::max(order.foreseen_look, engine.generation() + order.generation));
        slab.advance(order.generation);
        engine.wait();
        break;
    case finish:
        engine.finish();
        break;
    case population:
        reply.population = slab.population();
        reply.share_stepped = engine.share_stepped();
        break;
    case adopt_rules:
        break;
    case Order::Kind::make:
    case drop:
    case dismiss:
        throw std::logic_error("that order is not for a slab");
    }
    const Method method = engine.method();
    reply.batch = method.batch;
    reply.leapt = method.leapt;
    reply.bytes_sent = slab.bytes_sent();
    return "";
}

} // namespace chromalife::spread
