#pragma once

#include "engine/engine.hpp"
#include "simulation/spread/link.hpp"
#include "simulation/spread/partition.hpp"

namespace chromalife::spread {

/// One process's part of a world, on an ordinary engine. All parts must advance together.
///
/// To have halos travel while the inside is computed, what others will need at the end of a round is made first. A
/// *rim* does that: a small engine without trails, which is given those layers and a halo on each side of them.
class Slab {
public:
    using MakeEngine = std::function<std::unique_ptr<Engine>(const World&)>;

    Slab(const World& world, Link& link, const MakeEngine& make_engine);

    /// The whole of it.
    [[nodiscard]] const World& world() const { return world_; }
    /// Its boxes are those that local() gives.
    [[nodiscard]] Engine& engine() const { return *engine_; }
    [[nodiscard]] Box local(const Box& box) const;
    [[nodiscard]] std::int64_t bytes_sent() const { return bytes_sent_; }

    /// To a world with the same radius, edges and stencils.
    void change(const World& world);
    /// Starts over from the soup.
    void restart();
    /// Call it in all parts once cells have been written in any.
    void distrust_halos() { generations_left_ = 0; }
    void advance(std::int64_t generations);
    /// Of its own layers.
    [[nodiscard]] Population population() const;

private:
    /// A message for each transfer that this part sends, or else for each that it receives.
    using Messages = std::vector<std::string>;

    struct Rim {
        Layers layers;
        std::unique_ptr<Engine> engine;
    };

    [[nodiscard]] Layers local(Layers layers) const { return {layers.first - layers_.first, layers.count}; }
    [[nodiscard]] Messages pack_present();
    [[nodiscard]] Messages pack_after(std::int64_t generations);
    [[nodiscard]] Messages exchange(Messages outgoing);
    void unpack(const Messages& incoming);

    World world_;
    Link& link_;
    Partition partition_;
    Layers layers_;
    std::vector<Transfer> sent_;
    std::vector<Transfer> received_;
    std::unique_ptr<Engine> engine_;
    /// One for each transfer that is sent, or none.
    std::vector<Rim> rims_;
    /// Until the halos must be renewed.
    std::int64_t generations_left_ = 0;
    std::int64_t bytes_sent_ = 0;
};

} // namespace chromalife::spread
