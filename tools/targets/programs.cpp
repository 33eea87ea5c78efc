#include "cli/bench/workload.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "targets/scorecard.hpp"

namespace chromalife::targets {
namespace {

using namespace bench;

constexpr const char* life_program = "rule life; int n = count(moore(1), own, 1); next = n == 3 || (self && n == 2);";
constexpr const char* narrow = "MNCA/5-7,1-3/a20-21=1,a38-62=0,a81-91=0,b6-10=0,b17-24=1,a17-19=0";
constexpr const char* narrow_program =
    "rule worms; int a = sum(ring(5, 7), own), b = sum(disk(3), own);"
    "if (a >= 20 && a <= 21) next = 1; if (a >= 38 && a <= 62) next = 0; if (a >= 81 && a <= 91) next = 0;"
    "if (b >= 6 && b <= 10) next = 0; if (b >= 17 && b <= 24) next = 1; if (a >= 17 && a <= 19) next = 0;";
constexpr const char* wide = "MNCA/20-30,1-9/a500-700=1,a800-1600=0,b0-60=0";
constexpr const char* wide_program = "rule wide; int a = sum(ring(20, 30), own);"
                                     "if (a >= 500 && a <= 700) next = 1; if (a >= 800 && a <= 1600) next = 0;"
                                     "if (sum(disk(9), own) <= 60) next = 0;";

/// Generations a second.
Timed generations_of(const char* rule, EngineKind engine, Index side, Mode mode, OpenGlBackends& context) {
    SettingsBuilder builder;
    builder.set("rule", rule);
    builder.set("size", std::to_string(side));
    builder.set("soup", "uniform");
    builder.set("seed", "1");
    const EngineOptions options{.kind = engine, .threads = 1, .sleep = false, .tunes_at_once = true};
    const auto workload = std::make_shared<Workload>(builder.resolve(), options, mode, context);
    const std::int64_t generations = workload->warm_up(0.3);
    return [=] { return static_cast<double>(generations) / workload->run(generations); };
}

} // namespace

void check_programs(Scorecard& card) {
    OpenGlBackends context;
    if (constexpr const char* name = "programs, time of Life on gpu over textbook, 2048"; card.wants(name)) {
        card.at_most(name,
                     median_ratio(generations_of("B3/S23", EngineKind::textbook, 2048, Mode::live, context),
                                  generations_of(life_program, EngineKind::gpu, 2048, Mode::live, context)),
                     1);
    }
    for (const EngineKind engine : {EngineKind::cpu, EngineKind::gpu}) {
        for (const auto& [radius, rule, program] : {std::tuple{7, narrow, narrow_program}, {30, wide, wide_program}}) {
            const std::string name = fmt::format("programs, time over MNCA, radius {}, {}", radius, to_string(engine));
            if (card.wants(name)) {
                card.at_most(name,
                             median_ratio(generations_of(rule, engine, 1024, Mode::cells, context),
                                          generations_of(program, engine, 1024, Mode::cells, context)),
                             1);
            }
        }
    }
}

} // namespace chromalife::targets
