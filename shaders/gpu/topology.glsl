// Topology::cell_at() of core/world/topology.cpp, for a flat and bounded world.

uniform ivec2 world_size;
// Edges::Kind, Edges::Along and the shift, which is not negative here.
uniform ivec3 edges;

const int wrap_edges = 0;
const int dead_edges = 1;
const int klein_edges = 3;
const int sphere_edges = 5;
const int seam_along_y = 2;

// OpenGL leaves the quotient and the remainder of a negative undefined.
int floor_div(int value, int divisor) {
    return value >= 0 ? value / divisor : -((divisor - 1 - value) / divisor);
}

// The seam lies along x.
ivec2 across_seam(ivec2 place, ivec2 size) {
    int crossings = floor_div(place.y, size.y);
    if (edges.x == wrap_edges) {
        place.x += crossings * edges.z;
    } else if ((crossings & 1) != 0) {
        place.x = size.x - 1 - place.x - edges.z;
    }
    return place - size * ivec2(floor_div(place.x, size.x), crossings);
}

// Beyond a dead edge it is the place itself, which is no cell.
ivec2 cell_at(ivec2 place) {
    if (edges.x == dead_edges) {
        return place;
    }
    if (edges.x == wrap_edges || edges.x == klein_edges) {
        return edges.y == seam_along_y ? across_seam(place.yx, world_size.yx).yx : across_seam(place, world_size);
    }
    ivec2 nearest = clamp(place, ivec2(0), world_size - 1);
    if ((nearest.x != place.x) == (nearest.y != place.y)) {
        return nearest;
    }
    return edges.x == sphere_edges ? nearest.yx : world_size - 1 - nearest;
}
