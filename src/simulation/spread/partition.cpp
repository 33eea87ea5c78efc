#include "simulation/spread/partition.hpp"

#include "engine/engine.hpp"

namespace chromalife::spread {
namespace {

/// A long round saves messages, and costs the work in the halos. So a halo is at most this share of a part.
int longest_round(Index layers_in_part, int radius) {
    constexpr Index share = 64;
    constexpr Index thickest = 512;
    return static_cast<int>(std::clamp<Index>(std::min(layers_in_part / share, thickest) / radius, 1, max_batch));
}

} // namespace

Partition::Partition(const World& world, int processes)
    : layers_(layers_of(whole(world.size), world.dimensions()).count), wraps_(world.edges == Edges::wrap),
      parts_(static_cast<int>(std::min<Index>(processes, layers_))),
      round_(longest_round(layers_ / parts_, std::max(world.radius(), 1))),
      halo_(parts_ > 1 ? round_ * world.radius() : 0) {}

Layers Partition::own(int part) const {
    const Index first = part * layers_ / parts_;
    return {first, (part + 1) * layers_ / parts_ - first};
}

Layers Partition::slab(int part) const {
    const Layers widened{own(part).first - halo_, own(part).count + 2 * halo_};
    return wraps_ ? widened : intersection(widened, {0, layers_});
}

int Partition::owner(Index layer) const {
    return static_cast<int>(((layer + 1) * parts_ - 1) / layers_);
}

std::vector<Transfer> Partition::transfers(int part) const {
    std::vector<Transfer> found;
    for (int to = 0; to < parts_; ++to) {
        const Layers inside = own(to);
        const Layers all = slab(to);
        for (Layers halo : {Layers{all.first, inside.first - all.first}, {inside.end(), all.end() - inside.end()}}) {
            while (!halo.empty()) {
                const Index first = wrapped(halo.first, layers_);
                const int from = owner(first);
                const Layers source = intersection({first, halo.count}, own(from));
                if (from == part || to == part) {
                    found.push_back({from, to, source, {halo.first, source.count}});
                }
                halo = {halo.first + source.count, halo.count - source.count};
            }
        }
    }
    return found;
}

} // namespace chromalife::spread
