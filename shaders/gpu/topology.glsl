// Topology::cell_at() of core/world/topology.cpp, for a flat and bounded world.

uniform ivec2 world_size;
// Edges::Kind, Edges::Along and the shift, which is not negative here.
uniform ivec3 edges;

const int wrap_edges = 0;
const int dead_edges = 1;
const int klein_edges = 3;
const int sphere_edges = 5;
const int seam_along_y = 2;

// Brings a coordinate into a period, and returns the laps that this took. There is seldom more than one, which is
// quicker than dividing.
int wrap(inout int place, int period) {
    int laps = 0;
    while (place < 0 || place >= period) {
        int lap = place < 0 ? -1 : 1;
        place -= lap * period;
        laps += lap;
    }
    return laps;
}

// The seam lies along x.
ivec2 across_seam(ivec2 place, ivec2 size) {
    int crossings = wrap(place.y, size.y);
    if (edges.x == wrap_edges) {
        place.x += crossings * edges.z;
    } else if ((crossings & 1) != 0) {
        place.x = size.x - 1 - place.x - edges.z;
    }
    wrap(place.x, size.x);
    return place;
}

// Beyond a dead edge it is the place itself, which is no cell.
ivec2 cell_at(ivec2 place) {
    if (edges.x == dead_edges) {
        return place;
    }
    if (edges.x == wrap_edges || edges.x == klein_edges) {
        bool is_turned = edges.y == seam_along_y;
        ivec2 cell = across_seam(is_turned ? place.yx : place, is_turned ? world_size.yx : world_size);
        return is_turned ? cell.yx : cell;
    }
    ivec2 nearest = clamp(place, ivec2(0), world_size - 1);
    if ((nearest.x != place.x) == (nearest.y != place.y)) {
        return nearest;
    }
    return edges.x == sphere_edges ? nearest.yx : world_size - 1 - nearest;
}
