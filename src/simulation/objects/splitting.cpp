#include "simulation/objects/splitting.hpp"

#include "simulation/objects/canonical_code.hpp"

namespace chromalife::objects {
namespace {

/// The cells of all phases of an orbit, in sets that have to stay together.
class Partition {
public:
    Partition(Stepper& stepper, const std::shared_ptr<const Orbit>& orbit)
        : stepper_(stepper), whole_{orbit, {}}, firsts_(firsts_of(*orbit)), sets_(firsts_.back()) {
        for (Index phase = 0; phase < whole_.period(); ++phase) {
            join_neighbors(phase);
        }
        for (bool has_joined = true; has_joined;) {
            has_joined = false;
            for (Index phase = 0; phase < whole_.period(); ++phase) {
                has_joined = join_dependents(phase) || has_joined;
            }
        }
    }

    /// The cells of each set in a generation.
    [[nodiscard]] std::map<std::size_t, Cells> parts_at(Index generation) {
        std::map<std::size_t, Cells> parts;
        for (std::size_t number = first_at(generation); const Cell& cell : whole_.cells_at(generation)) {
            parts[sets_.find(number++)].push_back(cell);
        }
        return parts;
    }

private:
    [[nodiscard]] static std::vector<std::size_t> firsts_of(const Orbit& orbit) {
        std::vector<std::size_t> firsts{0};
        for (const Cells& phase : orbit.phases) {
            firsts.push_back(firsts.back() + phase.size());
        }
        return firsts;
    }
    [[nodiscard]] std::size_t first_at(Index generation) const { return firsts_[wrapped(generation, whole_.period())]; }

    /// In one generation and in the next, so that a spark belongs to what threw it off.
    void join_neighbors(Index phase) {
        std::vector<std::pair<Cell, std::size_t>> numbered;
        for (const Index generation : {phase, phase + 1}) {
            for (std::size_t number = first_at(generation); const Cell& cell : whole_.cells_at(generation)) {
                numbered.emplace_back(cell, number++);
            }
        }
        stepper_.spend(std::ssize(numbered));
        std::ranges::sort(numbered);
        Cells cells(numbered.size());
        std::ranges::transform(numbered, cells.begin(), [](const auto& one) { return one.first; });
        DisjointSets near = link_cells(cells, stepper_.radius());
        for (std::size_t index = 0; index < cells.size(); ++index) {
            sets_.join(numbered[index].second, numbered[near.find(index)].second);
        }
    }

    /// A part that by itself would give a birth needs those beside that cell, which crowd it out.
    bool join_dependents(Index phase) {
        const std::map<std::size_t, Cells> parts = parts_at(phase);
        if (parts.size() == 1) {
            return false;
        }
        const Cells now = whole_.cells_at(phase);
        const Cells next = whole_.cells_at(phase + 1);
        const Index radius = stepper_.radius();
        bool has_joined = false;
        for (const auto& [set, part] : parts) {
            for (const Cell& birth : stepper_.step(part)) {
                if (std::ranges::binary_search(next, birth)) {
                    continue;
                }
                for_each_cell(widened({birth.place(), {1, 1}}, {radius, radius}), [&, own = set](Point place) {
                    const auto cell = std::ranges::lower_bound(now, Cell{place.y, place.x, 0});
                    if (cell != now.end() && cell->place() == place) {
                        has_joined = sets_.join(own, first_at(phase) + (cell - now.begin())) || has_joined;
                    }
                });
            }
        }
        return has_joined;
    }

    Stepper& stepper_;
    Piece whole_;
    /// The number of each phase's first cell, and then the count of all.
    std::vector<std::size_t> firsts_;
    DisjointSets sets_;
};

} // namespace

void Splitter::add_objects(const Piece& piece, std::vector<Object>& objects) {
    auto known = known_.find(piece.orbit);
    if (known == known_.end()) {
        std::vector<Object> found;
        for (const auto& [set, cells] : Partition(orbits_.stepper, piece.orbit).parts_at(0)) {
            const Piece part = orbits_.piece_of(cells, piece.period());
            found.push_back({part, apgcode_of(orbits_.stepper.coded_rule().value(), part.velocity(), [&](Index phase) {
                                 orbits_.stepper.spend(8 * std::ssize(part.phase_at(phase)));
                                 return part.phase_at(phase);
                             })});
        }
        known = known_.emplace(piece.orbit, std::move(found)).first;
    }
    for (Object object : known->second) {
        object.piece.origin = {object.piece.origin.x + piece.origin.x, object.piece.origin.y + piece.origin.y};
        objects.push_back(std::move(object));
    }
}

} // namespace chromalife::objects
