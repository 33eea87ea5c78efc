#include "cli/check/check.hpp"

#include "core/base/text.hpp"
#include "engine/cells/gpu/world_step.hpp"

#include <fmt/format.h>

#include <array>

namespace chromalife::check {
namespace {

/// Each rule family, shape and kind of state, twisted edges, the plane, and trails that are rebuilt, on both tuned
/// engines.
constexpr auto kernel_worlds = std::to_array<std::pair<const char*, int>>({
    {"--size 300x140 --tile 128 --batch 5", 13},
    {"--size 131x40 --trail transition --edges dead --soup patchy --rain 900", 37},
    {"--size 256x30 --trail off --red-rule B36/S23 --green-rule B2/S34H --blue-rule B13/S012V", 5},
    {"--size 150x140 --tile 128 --red-rule 345/2/4 --green-rule B2-a/S12 --blue-rule /2/25 --rain 300", 7},
    {"--size 150 --tile 128 --edges sphere --red-rule 345/2/4 --green-rule B2-a/S12", 7},
    {"--size 256x140 --tile 128 --edges klein:x+1 --trail off", 7},
    {"--size 130x140 --tile 128 --edges klein:y --density 0.5 --red-rule R2,C3,S8-13,B10-12 --green-rule WireWorld "
     "--blue-rule Langtons-Ant",
     3},
    {"--size 200x140 --tile 128 --density 0.5 --rule R5,C0,M1,S34..58,B34..45,NM", 3},
    {"--size 90x600 --trail off --density 0.5 --edges dead --red-rule R2,C3,S8-13,B10-12 "
     "--green-rule R3,C2,S9,11,13,15,B10,12,14,NN --blue-rule R2,C2,S6-11,B8-10,NC",
     2},
    {"--size 300x140 --tile 128 --keep-trails view --v1 0.9 --v0 0.4 --red-rule 345/2/4", 70},
    {"--size 70x40 --edges infinite --red-rule 345/2/4", 35},
    {"--size 150x9 --density 0.5 --rule R40,C2,S2000-2580,B2560-3000,NC", 1},
    {"--size 135x40 --red-rule MNCA/5-7,g1-3/a20-21=1,a38-62=0,b6-10=0,b17-24=1 --green-rule WireWorld "
     "--blue-rule Langtons-Ant",
     4},
    {"--size 135x40 --edges cross --red-rule Langtons-Ant --green-rule LifeHistory --blue-rule /2/200", 5},
    {"--size 135x141 --tile 128 --fuse 4 --red-rule /2/3 --green-rule WireWorld --blue-rule 345/2/4", 9},
    {"--size 135x70 --tile 128 --edges klein --rain 300 --rule "
     "Lenia/R6,T3/m0.2,s0.05,b1,1/3+m0.3,s0.08,r0.6,c01+m0.2,s0.1,c20",
     5},
    {"--size 40x7 --trail off --edges dead --soup uniform --rule Lenia/R40,T50,gn2/m0.05,s0.01", 2},
    {"--size 131x9x140 --tile 128 --soup uniform --density 0.3 --red-rule 3D4..9/5..7 --green-rule 1-3/1,3/4/N "
     "--blue-rule 3D2..5/3,4,6E",
     3},
    {"--size 40x12x10 --trail off --edges dead --soup uniform --density 0.5 --red-rule 3D1..3/2C "
     "--green-rule 3D13..26/13,14,17..19 --blue-rule 3D0,2,15,24/1,14,16,26",
     2},
});

/// Every operator and kind of term, with the values on which drivers differ.
constexpr std::string_view program_body =
    "param p=-1 in -9..9; int a=own[-1,1]*0x40000001,b=ahead[2,-1]%5-2; "
    "int h=a/b+(a%b)*3+(a<<b)+(a>>b*17)+abs(a<<31)+(a<<31)/p+min(a,b)+max(a,b)+(a<b?x:y)+(a<=b|b==1^b!=p&self); "
    "h+=sum(disk(5),behind)+count(moore(1),own,self)+count(ring(2,4),red,1,3)+random(99)+generation+channel*width; "
    "next=(h^h>>15)%(states+1);";

/// Life at each depth, by each way to meet an edge, with one band and with two, filling the ring and not.
void add_step_variants(std::vector<Case>& all, bool is_brief) {
    int turn = 0;
    for (const int depth : gpu::tuned_depths) {
        for (const auto& [width, edges] : {std::pair{256, "wrap"}, {135, "wrap"}, {135, "dead"}}) {
            for (const int storage : {0, 1, 2, 3}) {
                if (!is_brief || storage == turn % 4) {
                    all.push_back(
                        {fmt::format("--engine gpu --size {}x{} --tile 128 --edges {} --trail {} --fuse {}", width,
                                     storage < 2 ? 21 : 141, edges, storage % 2 == 0 ? "off" : "state", depth),
                         2 * depth + 1});
                }
            }
            ++turn;
        }
    }
    all.push_back({"--engine gpu --size 256x40 --rule B36/S23 --fuse 6", 13});
    all.push_back({"--engine gpu --size 256x40 --rule B2-a/S12 --fuse 2", 5});
    if (!is_brief) {
        all.push_back({"--engine gpu --size 256x40 --rule B36/S23 --fuse 2", 5});
        all.push_back({"--engine gpu --size 256x40 --rule B36/S23 --fuse 4", 9});
        all.push_back({"--engine gpu --size 7x40 --rule B1357/S02468 --trail off --fuse 16", 17});
    }
}

/// On a card only these have long strips, and enough invocations at once for a missing barrier to show.
constexpr auto large_worlds = std::to_array<std::pair<const char*, int>>({
    {"--size 8192 --trail off --fuse 4", 21},
    {"--size 4000x2048 --tile 1024 --fuse 6", 37},
    {"--size 4000x2048 --tile 1024 --red-rule /2/3 --green-rule WireWorld --fuse 4", 21},
    {"--size 4000x2048 --tile 1024 --edges cross --blue-rule B36/S23 --fuse 1", 21},
    {"--size 512x256x256 --trail off --soup uniform --density 0.3 --rule 3D4..9/5..7 --fuse 1", 3},
    {"--size 2100 --soup center:700 --fuse 6", 131},
    {"--size 1500x1100 --tile 1024 --rule Lenia --fuse 1", 5},
    {"--size 4096 --trail off --density 0.5 --rule R5,C0,M1,S34..58,B34..45,NM --fuse 1", 3},
});

} // namespace

std::string Case::command() const {
    std::string text = "chromalife run";
    for (const std::string_view word : split(flags, ' ')) {
        text += word.ends_with(';') ? fmt::format(" '{}'", replaced(std::string(word), "\t", " "))
                                    : fmt::format(" {}", word);
    }
    return fmt::format("{} -n {}", text, generations);
}

std::vector<Case> cases(bool is_brief) {
    std::vector<Case> all;
    for (const auto& [flags, generations] : kernel_worlds) {
        all.push_back({fmt::format("--engine gpu {}", flags), generations});
        all.push_back({fmt::format("--engine cpu {}", flags), generations});
    }
    for (const char* engine : {"gpu", "cpu"}) {
        for (const char* head : {"states 6", "levels 200"}) {
            // Spaces part the flags.
            const std::string program = replaced(fmt::format("rule all; {}; {}", head, program_body), " ", "\t");
            all.push_back({fmt::format("--engine {} --size 135x20 --edges klein --rule {}", engine, program), 2});
        }
        all.push_back({.flags = fmt::format("--engine {} --size 140x30 --v0 0.1", engine),
                       .generations = 300,
                       .leap_window = 16});
        all.push_back(
            {.flags = fmt::format("--engine {} --size 390x130 --soup center:24 --v1 0.9 --v0 0.4 --batch 5", engine),
             .generations = 131,
             .forces_sleep = true});
    }
    all.push_back({"--engine hashlife --size 70x40 --edges infinite --red-rule 345/2/4 --green-rule B2-a/S12", 21});
    all.push_back({"--engine textbook --size 70x40 --rain 900", 9});
    all.push_back({"--engine textbook --size 70x40 --edges dead --trail transition", 9});
    add_step_variants(all, is_brief);
    for (const auto& [flags, generations] : std::span(large_worlds).first(is_brief ? 0 : large_worlds.size())) {
        all.push_back({.flags = fmt::format("--engine gpu {}", flags), .generations = generations, .is_large = true});
    }
    for (Case& one : all) {
        one.flags += " --seed 1";
    }
    return all;
}

} // namespace chromalife::check
