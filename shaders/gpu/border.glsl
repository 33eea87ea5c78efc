// BORDER: the world is twisted. A step reads it as if its edges were dead, and adds the cells that border.comp has
// gathered. engine/cells/packed/border.hpp says how those are stored.

#ifdef BORDER
#ifdef GATHERS
layout(binding = 1, std430) buffer Border {
#else
layout(binding = 1, std430) readonly buffer Border {
#endif
    uint border[];
};

uniform int border_height;
uniform int border_reach;
uniform int border_margin;
uniform int border_inner_words;
// Of one channel.
uniform int border_planes;

int side_words() {
    return 2 * border_margin + 1;
}

int outer_row_words() {
    return border_inner_words + side_words();
}

int outer_words() {
    return 2 * border_reach * outer_row_words();
}

// `channel` counts from the first of the dispatch.
int border_offset(int channel, int plane, int word, int y) {
    int first = (channel * border_planes + plane) * (outer_words() + border_height * side_words()) + border_margin + word;
    if (y < 0 || y >= border_height) {
        return first + (y + border_reach - (y < 0 ? 0 : border_height)) * outer_row_words();
    }
    return first + outer_words() + y * side_words() - (word < 0 ? 0 : border_inner_words);
}

// The 32 cells from x = 32 * word, as far as they lie outside the world and within reach.
uint border_word(int channel, int plane, int word, int y) {
    bool is_inside = word >= 0 && word < border_inner_words && y >= 0 && y < border_height;
    bool is_near = word >= -border_margin && word <= border_inner_words + border_margin && y < border_height + border_reach;
    return is_near && !is_inside ? border[border_offset(channel, plane, word, y)] : 0u;
}

// For a reach of 1: its cells in a group, and in the words to the west and to the east of that.
struct GroupBorder {
    uvec4 cells;
    uint west;
    uint east;
};

GroupBorder border_of_group(int channel, int plane, int group, int y) {
    int row_words = border_inner_words + 3;
    int first = (channel * border_planes + plane) * (2 * row_words + 3 * border_height);
    GroupBorder found = GroupBorder(uvec4(0u), 0u, 0u);
    if (y < 0 || y >= border_height) {
        // What it reads past the row's end is far from any cell.
        int at = first + (y < 0 ? 0 : row_words) + 4 * group;
        found = GroupBorder(uvec4(border[at + 1], border[at + 2], border[at + 3], border[at + 4]), border[at], border[at + 5]);
    } else {
        int at = first + 2 * row_words + 3 * y;
        if (group == 0) {
            found.west = border[at];
        }
        int last = border_inner_words - 4 * group;
        if (last <= 4) {
            uint word = border[at + 1];
            found.cells = uvec4(last == 0 ? word : 0u, last == 1 ? word : 0u, last == 2 ? word : 0u, last == 3 ? word : 0u);
            found.east = last == 4 ? word : 0u;
        }
    }
    return found;
}
#endif
