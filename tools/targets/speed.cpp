#include "cli/bench/bandwidth.hpp"
#include "cli/bench/workload.hpp"
#include "render/painter.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "system/gl/fence.hpp"
#include "system/gl/ledger.hpp"
#include "targets/scorecard.hpp"

namespace chromalife::targets {
namespace {

using namespace bench;

constexpr const char* bosco = "R5,C0,M1,S34..58,B34..45,NM";
constexpr const char* radius_50 = "R50,C0,M1,S2850..4900,B2850..3800,NM";
constexpr const char* worms = "MNCA/5-7,1-3/a20-21=1,a38-62=0,a81-91=0,b6-10=0,b17-24=1,a17-19=0";

struct Case {
    EngineKind engine;
    Mode mode;
    Index side;
    const char* rule = "B3/S23";
    int threads = 1;
    std::optional<int> fuse;
    /// One more setting.
    std::pair<const char*, const char*> also{"seed", "1"};
    bool has_compute = true;
};

Settings settings_of(const Case& one) {
    SettingsBuilder builder;
    builder.set("rule", one.rule);
    builder.set("size", std::to_string(one.side));
    builder.set("density", "0.5");
    builder.set("seed", "1");
    builder.set(one.also.first, one.also.second);
    return builder.resolve();
}

class Targets {
public:
    explicit Targets(Scorecard& card) : card_(card) {}

    /// `one` makes at least `ratio` times the cell updates a second that `other` does.
    void faster(std::string_view name, const Case& one, const Case& other, double ratio) {
        if (card_.wants(name)) {
            card_.at_least(name, median_ratio(updates(one), updates(other)), ratio);
        }
    }

    /// `one` takes at most `ratio` times as long for a cell as `other` does.
    void no_slower(std::string_view name, const Case& one, const Case& other, double ratio) {
        if (card_.wants(name)) {
            card_.at_most(name, median_ratio(updates(other), updates(one)), ratio);
        }
    }

    [[nodiscard]] bool has_real_gpu() { return !context_.device_for("this").is_software; }

    void fused_bytes(std::string_view name, const Case& one, double most) {
        if (card_.wants(name)) {
            card_.at_most(name, bytes_per_plane(one), most);
        }
    }

    /// The same over the bytes without fusing. Either way a pass moves all of a rule's planes.
    void fused_share(std::string_view name, Case one, double most) {
        if (card_.wants(name)) {
            const double fused = bytes_per_plane(one);
            one.fuse = 1;
            card_.at_most(name, fused / bytes_per_plane(one), most);
        }
    }

    /// In trillions of cell updates a second, on a device with `device` in its name.
    void reaches(std::string_view name, std::string_view device, const Case& one, double trillions) {
        if (card_.wants(name) && context_.device_for("this").name.find(device) != std::string::npos) {
            card_.at_least(name, median_ratio(updates(one), [] { return 1e12; }), trillions);
        }
    }

    /// `one` moves the bytes that it has to at `share` of the speed of a plain copy.
    void near_copy(std::string_view name, const Case& one, double share) {
        if (!card_.wants(name)) {
            return;
        }
        const Timed copy = [&] {
            return one.engine == EngineKind::gpu ? device_copy_bandwidth(*context_.device()) : host_copy_bandwidth(1);
        };
        const auto workload = workload_of(one);
        // On the CPU the cells stay in cache, and only the trails count.
        const double bytes_per_update = one.engine == EngineKind::cpu
                                            ? 2 * sizeof(float)
                                            : *workload->bytes_per_generation() / updates_in(*workload, 1);
        card_.at_least(name, bytes_per_update * median_ratio(updates(workload), copy), share);
    }

    /// A whole run of 20,000 generations with its trails complete, beside the same run in another mode.
    void long_run(std::string_view name, Case one, Mode other_mode, double ratio) {
        if (!card_.wants(name)) {
            return;
        }
        const auto runs = [&](const std::shared_ptr<Workload>& workload) -> Timed {
            return [=] {
                workload->engine().restart(workload->engine().world());
                return 1 / workload->run(20'000);
            };
        };
        const Timed leaping = runs(workload_of(one));
        one.mode = other_mode;
        card_.at_least(name, median_ratio(leaping, runs(workload_of(one))), ratio);
    }

    /// Sowing takes no longer than `most` generations.
    void soup(std::string_view name, const Case& one, double most) {
        if (card_.wants(name)) {
            const auto workload = workload_of(one);
            Engine& engine = workload->engine();
            const auto sowing = [&] { return seconds_for([&] { engine.restart(engine.world()); }); };
            card_.at_most(name, median_ratio(sowing, [&] { return workload->run(16) / 16; }), most);
        }
    }

    /// Frames with the trails in view, beside frames of the cells alone.
    void frames_in_view(std::string_view name, const Case& one, double ratio) {
        if (!card_.wants(name)) {
            return;
        }
        const gl::Texture frame("frame", gl::rgba8, {1920, 1080, 1});
        const auto frames = [&](TrailMode trail) -> Timed {
            Settings settings = settings_of(one);
            settings.world.trail = trail;
            settings.view.zoom = 1;
            const EngineOptions options{.kind = one.engine, .threads = one.threads, .keep_trails = KeepTrails::view};
            return [&, simulator = std::make_shared<Simulator>(settings, options, context_)] {
                const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, frame, 0);
                return 1 / seconds_for([&] {
                           for (int generation = 0; generation < 4; ++generation) {
                               simulator->advance(1);
                               simulator->draw(simulator->view(), {1920, 1080}, TrailWait::on_screen);
                               gl::finish();
                           }
                       });
            };
        };
        card_.at_least(name, median_ratio(frames(TrailMode::state), frames(TrailMode::off)), ratio);
    }

    /// The time of a 1920x1080 picture with all of the finish, over one without.
    void finishing(std::string_view name, Index side, double most) {
        if (!card_.wants(name)) {
            return;
        }
        const auto frames = [&](const Finish& finish, PixelFormat format) -> Timed {
            Settings settings = settings_of({EngineKind::gpu, Mode::fit, side});
            settings.view = {.frame = Frame{1920, 1080}, .fit = Fit::cover, .finish = finish};
            settings.world.size.height = side * 9 / 16;
            return [=, simulator = std::make_shared<Simulator>(settings, EngineOptions{EngineKind::gpu}, context_)] {
                simulator->advance(1);
                simulator->engine().finish();
                return 1 / seconds_for(
                               [&] { simulator->take_picture(Shot{settings.view, format}, [](std::string_view) {}); });
            };
        };
        const Finish everything{Filter::smooth, 1, 1.5, parse_gradient("fire")};
        card_.at_most(name, median_ratio(frames({}, {}), frames(everything, {.has_alpha = true})), most);
    }

    void skipping(std::string_view name, Style style, double ratio) {
        if (!card_.wants(name)) {
            return;
        }
        // What a soup leaves behind when Life 4555 has settled.
        Settings settings = settings_of({EngineKind::gpu, Mode::fit, 256, "4555"});
        settings.world.soup.density = 0.2;
        settings.view.style = style;
        Simulator simulator(settings, {EngineKind::gpu}, context_);
        simulator.advance(200);
        const gl::Texture frame("frame", gl::rgba8, {960, 540, 1});
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, frame, 0);
        const auto frames = [&](bool skips) -> Timed {
            return [&, painter = std::make_shared<Painter>(simulator.engine(), *context_.device(), skips)] {
                return 1 / seconds_for([&] {
                           painter->draw(settings.view, {960, 540}, TrailWait::always);
                           gl::finish();
                       });
            };
        };
        card_.at_least(name, median_ratio(frames(true), frames(false)), ratio);
    }

private:
    /// For an update, counted and not timed: a pass reads and writes a bit, and reads its depth in rows more at both
    /// ends of a strip. The passes are the barriers that the driver was given.
    double bytes_per_plane(const Case& one) {
        constexpr int generations = 16;
        const auto workload = workload_of(one);
        const Method method = workload->method();
        gl::Ledger ledger;
        workload->engine().advance(generations);
        const double passes = ledger.take().barriers;
        return passes / generations * (2 + 2.0 * method.fuse.value() / static_cast<double>(method.strip.value())) / 8;
    }

    static double updates_in(const Workload& workload, std::int64_t generations) {
        return static_cast<double>(generations * workload.engine().world().size.cells() * channel_count);
    }

    std::shared_ptr<Workload> workload_of(const Case& one) {
        const EngineOptions options{
            .kind = one.engine, .threads = one.threads, .fuse = one.fuse, .tunes_at_once = true};
        return std::make_shared<Workload>(settings_of(one), options, one.mode,
                                          one.has_compute ? context_ : without_compute_);
    }

    static Timed updates(const std::shared_ptr<Workload>& workload) {
        const std::int64_t generations = workload->warm_up(0.15);
        return [=] { return updates_in(*workload, generations) / workload->run(generations); };
    }
    Timed updates(const Case& one) { return updates(workload_of(one)); }

    Scorecard& card_;
    OpenGlBackends context_;
    OpenGlBackends without_compute_{[&] {
        gl::Device device = context_.device_for("this");
        device.has_compute = false;
        return device;
    }()};
};

} // namespace

void check_speed(Scorecard& card) {
    Targets targets(card);
    using enum EngineKind;
    using enum Mode;
    for (const auto& [mode, ratio] : {std::pair{batch, 12}, {live, 3}, {cells, 35}}) {
        targets.faster(fmt::format("gpu over textbook, 2048, {}", to_string(mode)), {gpu, mode, 2048},
                       {textbook, mode, 2048}, ratio);
    }
    targets.faster("gpu in fragment shaders over textbook, 2048, cells",
                   {.engine = gpu, .mode = cells, .side = 2048, .has_compute = false}, {textbook, cells, 2048}, 20);
    targets.fused_bytes("gpu bytes an update, 16384, cells, --fuse 4",
                        {.engine = gpu, .mode = cells, .side = 16384, .fuse = 4}, 0.08);
    for (const char* rule : {"/2/3", "WireWorld"}) {
        targets.fused_share(fmt::format("gpu bytes an update, --fuse 4 over 1, {}", rule),
                            {.engine = gpu, .mode = cells, .side = 8192, .rule = rule, .fuse = 4}, 0.4);
    }
    if (targets.has_real_gpu()) {
        targets.reaches("card: trillions of updates a second on an H100, 32768", "H100", {gpu, cells, 32768}, 11.7);
        const Case unfused{.engine = gpu, .mode = cells, .side = 32768, .fuse = 1};
        targets.faster("card: cells over --fuse 1, 32768", {gpu, cells, 32768}, unfused, 2.5);
        targets.near_copy("card: share of copy bandwidth, 16384, batch", {gpu, batch, 16384}, 0.75);
        targets.near_copy("card: share of copy bandwidth, 16384, live", {gpu, live, 16384}, 0.75);
        targets.near_copy("card: share of copy bandwidth, 32768, cells, --fuse 1", unfused, 0.7);
    }
    targets.faster("gpu view over live, 16384", {gpu, view, 16384}, {gpu, live, 16384}, 2);
    targets.faster("gpu fit over live, 16384", {gpu, fit, 16384}, {gpu, live, 16384}, 0.75);
    for (const auto& [engine, side] : {std::pair{cpu, 2048}, {gpu, 512}, {gpu, 2048}}) {
        targets.long_run(fmt::format("{} leap over cells, {}", to_string(engine), side), {engine, leap, side}, cells,
                         0.75);
    }
    for (const auto& also : {std::pair{"v1", "0.04"}, {"trail", "transition"}}) {
        targets.long_run(fmt::format("cpu leap over batch, 512, --{} {}", also.first, also.second),
                         {.engine = cpu, .mode = leap, .side = 512, .also = also}, batch, 0.87);
    }
    for (const EngineKind engine : {cpu, gpu}) {
        targets.frames_in_view(fmt::format("{} frames, trails in view over none, 32768", to_string(engine)),
                               {engine, view, 32768}, 0.8);
    }
    targets.soup("cpu soup in generations, 65536",
                 {.engine = cpu, .mode = cells, .side = 65536, .also = {"density", "0.35"}}, 25);
    targets.near_copy("cpu live over copying the trails, 4096", {cpu, live, 4096}, 0.8);
    for (const Mode mode : {cells, batch, live}) {
        targets.faster(fmt::format("cpu two threads over one, 4096, {}", to_string(mode)),
                       {cpu, mode, 4096, "B3/S23", 2}, {cpu, mode, 4096}, 1.6);
    }
    for (const auto& [engine, side] : {std::pair{cpu, 1024}, {gpu, 2048}}) {
        const auto name = [&](std::string_view what) { return fmt::format("{} time {}", to_string(engine), what); };
        targets.no_slower(name("a cell, 16384 over 4096, batch"), {engine, batch, 16384}, {engine, batch, 4096}, 1.3);
        targets.no_slower(name("of radius 50 over radius 5"), {engine, cells, side, radius_50},
                          {engine, cells, side, bosco}, 3);
    }
    for (const EngineKind engine : {cpu, gpu}) {
        targets.no_slower(fmt::format("{} time of the worms over one circle of radius 7", to_string(engine)),
                          {engine, batch, 1024, worms}, {engine, batch, 1024, "R7,C2,S20-50,B30-45,NC"}, 3);
    }
    for (const Index side : {480, 960}) {
        targets.finishing(fmt::format("time of a finished frame over a plain one, {} wide", side), side, 8);
    }
    targets.skipping("skipping empty space, 256, solid", Style::solid, 3);
    targets.skipping("skipping empty space, 256, glow", Style::glow, 3);
}

} // namespace chromalife::targets
