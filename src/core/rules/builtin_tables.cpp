#include "core/rules/builtin_tables.hpp"

#include "core/rules/nicknames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace chromalife {
namespace {

struct BuiltinTable {
    std::string_view name;
    std::string_view sections;
};

/// Brian Silverman's. A head becomes a tail, a tail wire, and wire a head beside one or two heads.
constexpr std::string_view wireworld = R"(@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a1={0,1,2,3}
var a2={a1}
var a3={a1}
var a4={a1}
var a5={a1}
var a6={a1}
var a7={a1}
var a8={a1}
3,1,1,1,a4,a5,a6,a7,a8,3
3,1,a2,a3,a4,a5,a6,a7,a8,1
1,a1,a2,a3,a4,a5,a6,a7,a8,2
2,a1,a2,a3,a4,a5,a6,a7,a8,3
@COLORS
0 6 8 14
1 225 250 255
2 40 140 255
3 150 84 28
@NAMES
0 empty
1 electron head
2 electron tail
3 wire
)";

/// Chris Langton's. An ant turns right on state 0 and left on state 1, flips the square, and steps on. Ants that step
/// onto the same square vanish. `down` holds the ants that are about to step down, and so on.
constexpr std::string_view langtons_ant = R"(@TABLE
n_states:10
neighborhood:vonNeumann
symmetries:none
var to0={0,6,7,8,9}
var to1={1,2,3,4,5}
var down={3,9}
var left={4,6}
var up={5,7}
var right={2,8}
var n={0,1,left,up,right}
var e={0,1,down,up,right}
var s={0,1,down,left,right}
var w={0,1,down,left,up}
var a1={to0,to1}
var a2={a1}
var a3={a1}
var a4={a1}
to0,n,e,up,w,2
to0,n,e,s,right,3
to0,down,e,s,w,4
to0,n,left,s,w,5
to1,n,e,up,w,6
to1,n,e,s,right,7
to1,down,e,s,w,8
to1,n,left,s,w,9
to0,a1,a2,a3,a4,0
to1,a1,a2,a3,a4,1
@COLORS
255 70 50 255 70 50
0 8 8 12
1 235 225 200
@NAMES
0 blank
1 marked
2 ant on blank, facing north
3 ant on blank, facing east
4 ant on blank, facing south
5 ant on blank, facing west
6 ant on marked, facing north
7 ant on marked, facing east
8 ant on marked, facing south
9 ant on marked, facing west
)";

/// Life in two colors. A survivor keeps its color, and a newborn takes that of most of its parents.
constexpr std::string_view immigration = R"(@TABLE
n_states:3
neighborhood:Moore
symmetries:permute
var c={1,2}
var p={c}
var q={c}
var a1={0,c}
var a2={a1}
var a3={a1}
var a4={a1}
var a5={a1}
var a6={a1}
var a7={a1}
var a8={a1}
0,c,c,p,0,0,0,0,0,c
c,p,q,a3,0,0,0,0,0,c
c,a1,a2,a3,a4,a5,a6,a7,a8,0
@COLORS
0 0 0 0
1 255 150 30
2 40 170 255
@NAMES
0 dead
1 orange
2 blue
)";

/// The same in four colors, where three different parents give the fourth.
constexpr std::string_view quadlife = R"(@TABLE
n_states:5
neighborhood:Moore
symmetries:permute
var c={1,2,3,4}
var p={c}
var q={c}
var a1={0,c}
var a2={a1}
var a3={a1}
var a4={a1}
var a5={a1}
var a6={a1}
var a7={a1}
var a8={a1}
0,c,c,p,0,0,0,0,0,c
0,2,3,4,0,0,0,0,0,1
0,1,3,4,0,0,0,0,0,2
0,1,2,4,0,0,0,0,0,3
0,1,2,3,0,0,0,0,0,4
c,p,q,a3,0,0,0,0,0,c
c,a1,a2,a3,a4,a5,a6,a7,a8,0
@COLORS
0 0 0 0
1 255 60 90
2 60 225 120
3 60 140 255
4 255 210 50
@NAMES
0 dead
1 red
2 green
3 blue
4 yellow
)";

constexpr auto builtin_tables = std::to_array<BuiltinTable>({
    {"WireWorld", wireworld},
    {"Langtons-Ant", langtons_ant},
    {"Immigration", immigration},
    {"QuadLife", quadlife},
});

} // namespace

std::vector<std::string_view> builtin_table_names() {
    std::vector<std::string_view> names(builtin_tables.size());
    std::ranges::transform(builtin_tables, names.begin(), &BuiltinTable::name);
    return names;
}

std::optional<std::string> builtin_table(std::string_view name) {
    for (const BuiltinTable& table : builtin_tables) {
        if (name_key(table.name) == name_key(name)) {
            return fmt::format("@RULE {}\n{}", table.name, table.sections);
        }
    }
    return std::nullopt;
}

} // namespace chromalife
