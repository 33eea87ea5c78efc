#include "simulation/objects/splitting.hpp"

#include "simulation/objects/canonical_code.hpp"

namespace chromalife::objects {
namespace {

/// The cells of all phases of an orbit, in sets that have to stay together.
class Partition {
public:
    Partition(Stepper& stepper, const std::shared_ptr<const Orbit>& orbit)
        : stepper_(stepper), offsets_(stepper.coded_rule().value().neighborhood.offsets()), whole_{orbit, {}},
          firsts_(firsts_of(*orbit)), sets_(firsts_.back()) {
        offsets_.emplace_back();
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
        stepper_.spend(std::ssize(numbered) * std::ssize(offsets_));
        std::ranges::sort(numbered);
        for (const auto& [cell, number] : numbered) {
            for (const Point offset : offsets_) {
                const Point place{cell.x + offset.x, cell.y + offset.y};
                for (auto near =
                         std::ranges::lower_bound(numbered, std::pair(Cell{place.y, place.x, 0}, std::size_t{0}));
                     near != numbered.end() && near->first.place() == place; ++near) {
                    sets_.join(number, near->second);
                }
            }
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
        bool has_joined = false;
        for (const auto& [set, part] : parts) {
            for (const Cell& birth : stepper_.step(part)) {
                if (std::ranges::binary_search(next, birth)) {
                    continue;
                }
                for (const Point offset : offsets_) {
                    const Point place{birth.x + offset.x, birth.y + offset.y};
                    const auto cell = std::ranges::lower_bound(now, Cell{place.y, place.x, 0});
                    if (cell != now.end() && cell->place() == place) {
                        has_joined = sets_.join(set, first_at(phase) + (cell - now.begin())) || has_joined;
                    }
                }
            }
        }
        return has_joined;
    }

    Stepper& stepper_;
    /// Of the cells that one depends on, itself among them.
    std::vector<Point> offsets_;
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
