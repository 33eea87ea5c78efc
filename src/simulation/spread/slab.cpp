#include "simulation/spread/slab.hpp"

#include "engine/halos.hpp"

#include <future>

namespace chromalife::spread {
namespace {

World rim_of(const World& world, Layers layers) {
    return without_soup(without_trails(slab_of(world, layers)));
}

} // namespace

Slab::Slab(const World& world, Link& link, const MakeEngine& make_engine)
    : world_(world), link_(link), partition_(world, link.processes()), layers_(partition_.slab(link.rank())),
      engine_(make_engine(slab_of(world, layers_))) {
    for (const Transfer& transfer : partition_.transfers(link.rank())) {
        if (transfer.to == link.rank()) {
            received_.push_back(transfer);
        }
        if (transfer.from == link.rank()) {
            sent_.push_back(transfer);
            if (partition_.has_rims()) {
                const Layers layers{transfer.source.first - partition_.halo(), 3 * partition_.halo()};
                rims_.push_back({layers, make_engine(rim_of(world, layers))});
            }
        }
    }
}

Box Slab::local(const Box& box) const {
    return in_layers(box, local(layers_of(box, world_.dimensions())), world_.dimensions());
}

void Slab::change(const World& world) {
    engine_->change(slab_of(world, layers_));
    for (const Rim& rim : rims_) {
        rim.engine->change(rim_of(world, rim.layers));
    }
    world_ = world;
}

void Slab::restart() {
    engine_->restart(slab_of(world_, layers_));
}

void Slab::advance(std::int64_t generations) {
    if (partition_.halo() == 0) {
        engine_->advance(generations);
        return;
    }
    while (generations > 0) {
        if (generations_left_ == 0) {
            unpack(exchange(pack_present()));
        }
        const std::int64_t now = std::min(generations, generations_left_);
        generations -= now;
        generations_left_ -= now;
        if (generations_left_ > 0 || rims_.empty()) {
            engine_->advance(now);
            continue;
        }
        // On a thread, since MPI need not move a message while nobody calls it.
        std::future<Messages> incoming = std::async(std::launch::async, &Slab::exchange, this, pack_after(now));
        engine_->advance(now);
        unpack(incoming.get());
    }
}

Slab::Messages Slab::pack_present() {
    Messages messages;
    for (const Transfer& transfer : sent_) {
        messages.push_back(read_halo(*engine_, local(transfer.source)));
    }
    return messages;
}

Slab::Messages Slab::pack_after(std::int64_t generations) {
    for (const Rim& rim : rims_) {
        rim.engine->set_generation(engine_->generation());
        copy_layers(*engine_, local(rim.layers), *rim.engine);
        rim.engine->advance(generations);
    }
    Messages messages;
    for (const Rim& rim : rims_) {
        messages.push_back(read_halo(*rim.engine, {partition_.halo(), partition_.halo()}));
    }
    return messages;
}

Slab::Messages Slab::exchange(Messages outgoing) {
    for (std::size_t i = 0; i < sent_.size(); ++i) {
        bytes_sent_ += std::ssize(outgoing[i]);
        link_.send(sent_[i].to, std::move(outgoing[i]));
    }
    Messages incoming;
    for (const Transfer& transfer : received_) {
        incoming.push_back(link_.receive(transfer.from));
    }
    link_.flush();
    return incoming;
}

void Slab::unpack(const Messages& incoming) {
    for (std::size_t i = 0; i < received_.size(); ++i) {
        write_halo(*engine_, local(received_[i].target), incoming[i]);
    }
    generations_left_ = partition_.round();
}

Population Slab::population() const {
    Population population = engine_->population();
    std::vector<std::uint8_t> states;
    for (const Transfer& transfer : received_) {
        for (const Box& box : chunks(in_layers(whole(world_.size), local(transfer.target), world_.dimensions()))) {
            states.resize(box.size.cells());
            for (int channel = 0; channel < channel_count; ++channel) {
                engine_->read_cells(channel, box, states);
                population[channel] -= std::ssize(states) - std::ranges::count(states, 0);
            }
        }
    }
    return population;
}

} // namespace chromalife::spread
