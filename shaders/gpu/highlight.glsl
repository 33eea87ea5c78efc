// In 256ths. It is 0 unless a block is one cell and there are trails.
uniform int highlight;

// What highlight_live_cells() does on the host. `life` is 255 for a live cell.
uvec3 highlighted(uvec3 levels, uvec3 life) {
    return (levels * uint(256 - highlight) + max(life, levels / 3u) * uint(highlight)) / 256u;
}
