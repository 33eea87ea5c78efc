// Reads rows for flat_step.comp, with the world's edges applied.
//
// DEAD_X, DEAD_Y: nothing lives outside the world in that direction.   RAGGED: x wraps, and does so inside a group.
// BANDS: there are several, and none has fewer than DEPTH rows.

uniform int width;
uniform int height;
// The band's first row in the world, and the rows in it and in its neighbors.
uniform int first_row;
uniform int rows;
uniform int rows_before;
uniform int rows_after;

struct Column {
    int group;
    int west_group;
    int east_group;
    // The cells that lie within the world.
    Row inside;
#ifdef RAGGED
    // A last group of under 16 cells does not fill a halo, and its neighbors take the rest from the group beyond it.
    int far_group;
    // Where the west halo lies in the groups to the west, and how far to turn it.
    uvec4 west_cells;
    uint far_west_cells;
    int west_turn;
    // Where the world's first 16 cells go, after its last.
    Row wrapped_cells;
    // A world of under 32 cells fills a word when it is multiplied by this.
    uint repeats;
#endif
};

// The cells from `first` up to `end` of a group and its east halo.
Row run_in_row(int first, int end) {
    return Row(run_of_cells(first, end), run_of_cells(first - 128, end - 128).x & east_half);
}

Column find_column(int group) {
    int last_group = (width - 1) / 128;
    int to_end = width - 128 * group;
    Column column;
    column.group = group;
    column.west_group = group == 0 ? last_group : group - 1;
    column.east_group = group == last_group ? 0 : group + 1;
    column.inside = run_in_row(0, to_end);
    column.inside.halo |= group > 0 ? ~east_half : 0u;
#ifdef RAGGED
    int west_end = group > 0 ? 128 : (width < 16 ? (width + 15) / width * width : width % 128);
    column.far_group = group == 0 ? max(last_group - 1, 0) : 0;
    column.west_cells = run_of_cells(west_end - 16, west_end);
    column.far_west_cells = run_of_cells(west_end + 16, 32).x;
    column.west_turn = (128 - west_end) % 32;
    column.wrapped_cells = run_in_row(to_end, to_end + 16);
    column.repeats = 0u;
    for (int x = 0; x < 32; x += width) {
        column.repeats |= 1u << x;
    }
#endif
    return column;
}

uint turned_left(uint word, int bits) {
    return word << bits | word >> ((32 - bits) & 31);
}

Row load_row(usampler2DArray band, int layer, Column column, int row) {
    uvec4 cells = texelFetch(band, ivec3(column.group, row, layer), 0);
    uvec4 west = texelFetch(band, ivec3(column.west_group, row, layer), 0);
    uint east = texelFetch(band, ivec3(column.east_group, row, layer), 0).x;
#ifdef RAGGED
    uvec4 far = texelFetch(band, ivec3(column.far_group, row, layer), 0);
    west.x *= column.repeats;
    west &= column.west_cells;
    uint west_halo = turned_left(west.x | west.y | west.z | west.w | far.w & column.far_west_cells, column.west_turn);
    // Turned, the first cells lie right for whichever words they go into.
    uint first_cells = turned_left((column.east_group == 0 ? east : far.x) * column.repeats, width % 32);
    return Row(cells | first_cells & column.wrapped_cells.cells,
               west_halo | east & column.inside.halo & east_half | first_cells & column.wrapped_cells.halo);
#else
    return Row(cells, west.w & ~east_half | east & east_half);
#endif
}

// A cursor goes down through the rows. It starts at most 16 above the band.
#ifdef BANDS
int cursor_at(int y) {
    return y;
}

int below(int cursor) {
    return cursor + 1;
}

Row row_at(usampler2DArray band, usampler2DArray before, usampler2DArray after, int layer, Column column, int y) {
    if (y < 0) {
        return load_row(before, layer, column, y + rows_before);
    }
    return y < rows ? load_row(band, layer, column, y) : load_row(after, layer, column, min(y - rows, rows_after - 1));
}
#else
int cursor_at(int y) {
    return (y + 16 * rows) % rows;
}

int below(int cursor) {
    return cursor + 1 == rows ? 0 : cursor + 1;
}

Row row_at(usampler2DArray band, usampler2DArray before, usampler2DArray after, int layer, Column column, int y) {
    return load_row(band, layer, column, y);
}
#endif

// Clears what lies beyond a dead edge, which every generation has to.
Row within_edges(Column column, int y, Row row) {
#ifdef DEAD_X
    row = Row(row.cells & column.inside.cells, row.halo & column.inside.halo);
#endif
#ifdef DEAD_Y
    uint present = uint(first_row + y) < uint(height) ? ~0u : 0u;
    row = Row(row.cells & present, row.halo & present);
#endif
    return row;
}

// Clears the cells that were put after the row's last, which are stored elsewhere.
uvec4 within_width(Column column, uvec4 cells) {
#if defined(RAGGED) || defined(BORDER)
    return cells & column.inside.cells;
#else
    return cells;
#endif
}
