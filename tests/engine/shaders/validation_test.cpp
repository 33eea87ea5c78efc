#include "core/programs/program.hpp"
#include "engine/cells/fragment/shaders.hpp"
#include "engine/cells/gpu/planes.hpp"
#include "engine/cells/gpu/shaders.hpp"
#include "engine/cells/gpu_common/program_code.hpp"
#include "engine/cells/lenia_gpu/shaders.hpp"
#include "render/flat_view.hpp"
#include "render/volume_view.hpp"
#include "support/debug_context.hpp"
#include "support/programs.hpp"
#include "support/random_trees.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

#include <set>

using namespace chromalife;
using namespace chromalife::test;

namespace {

std::vector<gl::Shader> compute_variants() {
    std::vector<gl::Shader> all;
    for (const char* file : {"border.comp", "census.comp", "copy.comp", "gather_states.comp", "gather_trails.comp",
                             "lenia_census.comp", "lenia_margin.comp", "lenia_survey.comp", "narrow.comp", "rain.comp",
                             "soup.comp", "wide_rows.comp", "wide_scan.comp"}) {
        all.push_back({file, {}});
    }
    all.insert(all.end(), {{"sleep_survey.comp", {}}, {"sleep_wake.comp", {}}, {"border.comp", {{"SIDES", ""}}}});
    for (const char* job : {"CLEAR", "LOAD", "SURVEY", "COLLECT"}) {
        all.push_back({"pool_upkeep.comp", {{job, ""}}});
    }
    for (const char* text : {"size=128", "size=100 trail=off edges=dead", "rule=/2/3", "rule=WireWorld"}) {
        for (const int depth : {1, 3}) {
            all.push_back(gpu::listed(gpu::flat_step_shader(world_of(text), 0, depth, depth > 1)));
            all.push_back(gpu::pool_step_shader(world_of(text).rules[0], depth));
        }
    }
    all.push_back(gpu::wide_rows_shader(true));
    all.push_back(gl::Shader{"rain.comp", {}}.with("CLOSES", ""));
    all.push_back(lenia_gpu::shader_for("lenia_step.comp", TrailMode::state).with("MASKED", ""));
    for (const char* text : {"B/S", "B012345678/S012345678", "B2/S3H", "B2-a/S12", "345/2/4", "/2/256V"}) {
        all.push_back(gpu::flat_step_shader(world_of(fmt::format("rule={}", text)), 0, 1, false));
    }
    for (const char* text :
         {"size=128", "size=128 trail=off", "size=100", "size=100 edges=dead", "size=100 edges=wrap:infinite-x",
          "size=100 edges=wrap:infinite-y", "rule=B2-a/S12", "rule=/2/3", "rule=WireWorld edges=dead"}) {
        all.push_back(gpu::flat_step_shader(world_of(text), 0, 3, false));
        all.push_back(gpu::flat_step_shader(world_of(text), 0, max_fuse, true));
    }
    for (const char* text :
         {"edges=klein", "edges=cross rule=345/2/4", "edges=klein rule=WireWorld", "edges=wrap:y+1 rule=B2-a/S12"}) {
        all.push_back(gpu::flat_step_shader(world_of(text), 0, 1, false));
        all.push_back(gpu::flat_step_shader(world_of(text), 0, 1, true));
    }
    for (const char* text : {"4555", "3D1/1F", "3D1/1C", "3D1/1E", "4/4/5/M", "1/1/3/N"}) {
        all.push_back(gpu::volume_step_shader(world_of(fmt::format("rule={}", text)).rules[0]));
    }
    for (const char* text :
         {"5,34,45,34,58", "R2,C2,S1,3,B1,3", "R7,C9,S1,3,5,B2,NC", "R7,C256,S,B,NN", "MNCA/5-7,g1/a1=1,a5=1,b2=0"}) {
        const Rule rule = world_of(fmt::format("rule={}", text)).rules[0];
        all.insert(all.end(), {gpu::wide_changes_shader(rule), gpu::wide_verdicts_shader(rule, WidePlan(rule)),
                               gpu::wide_commit_shader(rule, WidePlan(rule))});
    }
    for (const auto kind : {DevicePlane::Kind::bits, DevicePlane::Kind::levels, DevicePlane::Kind::trails}) {
        all.insert(all.end(), {gpu::merge_shader(kind), gpu::compare_shader(kind)});
    }
    Dice dice(1);
    for (const int states : {2, 3, 256}) {
        all.push_back(gpu::tree_step_shader(random_tree(dice, states, 9, 3), states == 3));
    }
    for (const TrailMode mode : {TrailMode::state, TrailMode::transition, TrailMode::off}) {
        for (const char* file : {"lenia_gather.comp", "lenia_rain.comp", "lenia_step.comp"}) {
            all.push_back(lenia_gpu::shader_for(file, mode));
        }
        for (const gpu::Fold fold : {gpu::Fold::plain, gpu::Fold::reducing, gpu::Fold::fresh}) {
            all.push_back(gpu::fold_shader(mode, fold, 1));
            all.push_back(gpu::fold_shader(mode, fold, 2));
        }
        all.push_back(gpu::listed(gpu::fold_shader(mode, gpu::Fold::reducing, 2)));
        all.push_back(gpu::blinkers_shader(mode, gpu::Fold::plain, 1));
        all.push_back(gpu::blinkers_shader(mode, gpu::Fold::reducing, 2));
        for (const bool flag : {false, true}) {
            all.push_back(gpu::gather_shader(mode != TrailMode::off, flag));
            all.push_back(gpu::textbook_shader({.edges = Edges::wrap, .trail = mode, .rain = flag ? 1.0 : 0.0}));
            all.push_back(gpu::textbook_shader({.edges = Edges::dead, .trail = mode, .rain = flag ? 1.0 : 0.0}));
        }
    }
    for (const int states : {2, 5, 256}) {
        const Rule rule = rule_of(read_program(random_program(dice, fmt::format("states {}", states), 4)));
        all.insert(all.end(), {gpu::unpack_shader(states), gpu::pack_shader(rule)});
    }
    for (int turn = 0; turn < 12; ++turn) {
        const gl::Shader shader = turn % 2 == 0 ? gl::Shader{"program_states.comp", {}}
                                                : lenia_gpu::shader_for("program_levels.comp", TrailMode(turn % 3));
        all.push_back(gpu::with_circuit(shader, read_program(random_program(dice, "states 9", 4)).circuit));
    }
    for (Index factor = 4; factor <= 128; factor *= 2) {
        all.push_back(gpu::gather_reduced_shader(factor));
    }
    return all;
}

std::vector<gl::Shader> fragment_engine_variants() {
    std::vector<World> worlds;
    for (const char* text :
         {"trail=off", "rule=B2-a/S12 edges=klein trail=transition", "rule=/2/256", "rule=WireWorld"}) {
        worlds.push_back(world_of(text));
    }
    Dice dice(1);
    worlds.emplace_back().rules.fill(random_tree(dice, 256, 9, 3));
    for (const char* head : {"states 9", "levels 200", "states 2", "levels 19"}) {
        worlds.push_back(world_of("rain=1 trail=transition rule=" + as_word(random_program(dice, head, 4))));
    }
    std::set<gl::Shader> all;
    for (const World& world : worlds) {
        all.insert({fragment::step_draws(world, 0).back().shader, fragment::feed_draws(world, 0).back().shader,
                    fragment::fold_shader(world, 0, 0), fragment::fold_shader(world, 0, 2)});
    }
    for (const char* flag : {"CELLS", "TRAILS", "STATES", "FINE"}) {
        all.insert(fragment::channels_shader("fragment_gather.frag", worlds[2], flag));
    }
    all.insert({fragment::channels_shader("fragment_window.frag", worlds[2]),
                fragment::channels_shader("fragment_census.frag", worlds[0])});
    return {all.begin(), all.end()};
}

std::vector<gl::Shader> view_variants() {
    using enum render::FlatSource::Kind;
    std::vector<gl::Shader> all{{"fullscreen.vert", {}},
                                {"overlay.frag", {}},
                                {"contrast_stretch.frag", {}},
                                {"contrast_sums.frag", {}},
                                {"contrast_sums.frag", {{"TOTAL", ""}}}};
    for (const bool flag : {false, true}) {
        all.insert(all.end(),
                   {render::flat_shader(trails, flag), render::flat_shader(cells, flag),
                    render::flat_shader(image, flag), render::flat_shader(image, false, flag),
                    render::volume_shader(Style::solid, flag), render::volume_shader(Style::glow, flag),
                    render::clearance_shader(flag), render::flat_shader(image, flag, !flag, Lattice::hexagonal)});
    }
    for (const gl::Shader& shader : {render::flat_shader(image, false), render::volume_shader(Style::solid, true),
                                     gl::Shader{"smooth.frag", {}}}) {
        all.push_back(render::for_surface(shader, render::Surface::light));
    }
    for (const render::FlatSource::Kind kind : {trails, cells, image}) {
        all.push_back(render::for_source("smooth_copy.frag", kind));
    }
    for (const char* file : {"smooth.frag", "smooth_terraces.frag", "smooth_contours.frag", "glow_gather.frag",
                             "glow_blur.frag", "finish.frag"}) {
        const gl::Shader shader{file, {}};
        all.insert(all.end(), {shader, shader.with("BLENDS", "").with("BLOOM", "").with("JOINS", "")});
    }
    all.push_back(gl::Shader{"finish.frag", {}}.with("GRADIENT", "").with("ALPHA", ""));
    return all;
}

} // namespace

TEST_CASE_METHOD(Shell, "every shader variant passes glslangValidator, and those without compute do as GLSL ES too") {
    std::vector<gl::Shader> all = compute_variants();
    for (const std::vector<gl::Shader>& without_compute : {view_variants(), fragment_engine_variants()}) {
        for (const gl::Shader& shader : without_compute) {
            CHECK(gl::assemble(shader).starts_with("#version 330\n"));
            write(shader.file, gl::as_es(gl::assemble(shader)));
            CHECK_THAT(run("glslangValidator " + shader.file), !mentions("WARNING"));
            all.push_back(shader);
        }
    }
    for (const gl::Shader& shader : all) {
        write(shader.file, gl::assemble(shader));
        CHECK_THAT(run("glslangValidator " + shader.file), !mentions("WARNING"));
    }
    for (const EmbeddedFile& file : gl::shader_files()) {
        INFO(file.name);
        CHECK((file.name.ends_with(".glsl") || std::ranges::count(all, file.name, &gl::Shader::file) > 0));
    }
}

TEST_CASE_METHOD(DebugContext, "a shader that does not compile throws with the compiler's log") {
    CHECK_THROWS_WITH(gl::Program({"flat_step.comp", {}}), mentions("flat_step.comp") && mentions("error"));
    static_cast<void>(gl::take_debug_messages());
}

TEST_CASE_METHOD(DebugContext, "a mistake in an OpenGL call reaches the debug log that fails tests") {
    glEnable(GL_TRIANGLES);
    CHECK(gl::take_debug_messages().size() == 1);
}

TEST_CASE("no name or comment of a program reaches a shader") {
    const RuleProgram program =
        read_program("rule zebra; param zebu = 1 in 0..2; /* zealot */ int zenith = zebu * self; next = zenith;");
    const std::string source = gl::assemble(gpu::with_circuit({"program_states.comp", {}}, program.circuit));
    for (const char* word : {"zebra", "zebu", "zealot", "zenith"}) {
        CHECK_THAT(source, !mentions(word));
    }
}
