#pragma once

#include "simulation/objects/orbit.hpp"

#include <string>

namespace chromalife::objects {

struct Object {
    Piece piece;
    std::string apgcode;
};

/// Splits periodic pieces into the objects that lie close in them but do not interact, as the four blinkers of a
/// traffic light do.
class Splitter {
public:
    /// The rule has apgcodes.
    explicit Splitter(Orbits& orbits) : orbits_(orbits) {}

    void add_objects(const Piece& piece, std::vector<Object>& objects);

private:
    Orbits& orbits_;
    /// From the origin of a piece with that orbit.
    std::unordered_map<std::shared_ptr<const Orbit>, std::vector<Object>> known_;
};

} // namespace chromalife::objects
