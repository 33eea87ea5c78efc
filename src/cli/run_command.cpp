#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/film_options.hpp"
#include "cli/outputs.hpp"
#include "cli/run_summary.hpp"
#include "cli/until_stable.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/stride_runner.hpp"
#include "system/platform/interrupts.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::cli {
namespace {

bool interrupted() {
    return platform::pending_interrupt() != 0;
}

void cancel_if_interrupted() {
    if (interrupted()) {
        throw Canceled();
    }
}

/// Gives up what is being read out of the world, once the user has interrupted often enough.
class ReadoutInterrupter {
public:
    /// One more signal stops the readout, unless it is a rescue, which cannot be made again.
    void expect(bool is_rescue) { tolerated_ = is_rescue ? std::nullopt : std::optional(platform::interrupt_count()); }
    void heed() const {
        if (platform::is_told_to_give_up() || (tolerated_ && platform::interrupt_count() > *tolerated_)) {
            throw io::Interrupted("reading out the world");
        }
    }

private:
    std::optional<int> tolerated_;
};

void replay(Simulator& simulator, film::Projector& projector) {
    ProgressBar progress("replaying (Ctrl+C cancels)", simulator.replay_end().value_or(0));
    for (StrideRunner runner(simulator); simulator.replay_end() && !interrupted();) {
        projector.visit(simulator);
        runner.replay_at_most(projector.next_stop(simulator.generation()) - simulator.generation());
        progress.update(simulator.generation());
    }
}

/// One output's failure costs neither the others nor the run so far.
class Outputs {
public:
    explicit Outputs(std::vector<std::unique_ptr<Output>> all) : all_(std::move(all)) {}

    [[nodiscard]] bool take_frames() const { return std::ranges::any_of(all_, &Output::takes_frames); }
    [[nodiscard]] bool take_pictures() const { return std::ranges::any_of(all_, &Output::takes_pictures); }
    [[nodiscard]] bool frames_show_trails() const { return std::ranges::any_of(all_, &Output::frames_show_trails); }
    [[nodiscard]] bool have_failed() const { return failure_status_ != 0; }
    [[nodiscard]] int failure_status() const { return failure_status_; }
    /// The other outputs are still written.
    void fail(const Error& error) {
        notices_.emplace_back(error.what());
        // The box of an unbounded world proves too large for an output only once it has grown.
        failure_status_ = dynamic_cast<const InputError*>(&error) != nullptr && failure_status_ != 1 ? 2 : 1;
    }
    [[nodiscard]] bool were_given_up() const { return given_up_; }

    void prepare(Simulator& simulator) {
        std::ranges::for_each(all_, [&](const auto& output) { output->prepare(simulator); });
    }

    /// Calls `action(Output&)` for each. One that throws is dropped.
    template <typename Action>
    void each(Action action) {
        std::erase_if(all_, [&](const auto& output) {
            try {
                action(*output);
                return false;
            } catch (const io::Interrupted& error) {
                notices_.emplace_back(error.what());
                return given_up_ = true;
            } catch (const Error& error) {
                fail(error);
                return true;
            }
        });
    }

    /// Comes after the last write, since whoever reads standard error may have stalled.
    void report() const { std::ranges::for_each(notices_, print_notice); }

private:
    std::vector<std::unique_ptr<Output>> all_;
    std::vector<std::string> notices_;
    int failure_status_ = 0;
    bool given_up_ = false;
};

/// A failed autosave is tried again next time, and at the end.
void autosave(Output& output, Simulator& simulator) try { output.autosave(simulator); } catch (const Error& error) {
    print_notice(error.what());
}

/// Gives the outputs the frames of the present generation.
void take_frames(Simulator& simulator, film::Projector& projector, Outputs& outputs, ProgressBar& progress) {
    projector.visit(simulator);
    for (bool is_first = true; is_first || (!interrupted() && !outputs.have_failed()); is_first = false) {
        const std::optional<film::FilmFrame> take = projector.next_take(simulator);
        if (!take) {
            break;
        }
        outputs.each([&](Output& output) {
            if (output.takes_pictures()) {
                output.take_picture(*take);
            } else if (output.takes_frames() && is_first) {
                output.take_frame(simulator);
            }
        });
        progress.update(projector.frames_taken());
    }
}

/// Returns the seconds spent stepping.
double advance(Simulator& simulator, const film::Schedule& schedule, film::Projector& projector, Outputs& outputs,
               UntilStable& until_stable, std::optional<double> autosave_seconds, bool prints_progress) {
    const bool takes_frames = outputs.take_frames();
    ProgressBar progress("running", takes_frames ? schedule.frames() : schedule.last() - schedule.first(),
                         prints_progress);
    StrideRunner runner(simulator);
    Stopwatch since_saved;
    try {
        for (std::int64_t now = simulator.generation();; now = simulator.generation()) {
            takes_frames ? take_frames(simulator, projector, outputs, progress)
                         : progress.update(now - schedule.first());
            const std::int64_t free = until_stable.free_generations(simulator);
            if (now == schedule.last() || free == 0 || interrupted() || outputs.have_failed()) {
                break;
            }
            if (autosave_seconds && since_saved.seconds() >= *autosave_seconds) {
                outputs.each([&](Output& output) { autosave(output, simulator); });
                since_saved.lap();
            }
            const std::int64_t stop = takes_frames ? projector.next_stop(now) : schedule.last();
            simulator.foresee_look(outputs.frames_show_trails() ? stop : schedule.last());
            runner.advance_at_most(std::min(free, stop - now));
        }
    } catch (const Outgrown& error) {
        outputs.fail(error);
    } catch (const InputError& error) { // A keyframe that does not suit the cells, or no room to copy the world.
        outputs.fail(error);
    }
    if (!interrupted()) { // Or else the trails are completed only for an output that needs them.
        runner.finish();
    }
    return runner.seconds();
}

void check_has_census(const World& world) {
    const auto has_one = [&](int channel) { return analysis::obstacle_to_census(world, channel).empty(); };
    if (!has_one(0) && !has_one(1) && !has_one(2)) {
        throw InputError("--census: " + analysis::obstacle_to_census(world, 0));
    }
}

/// A signal ends the search, and leaves what has not been found as null.
Findings findings_of(const Arguments& arguments, const Simulator& simulator, UntilStable& until_stable) {
    Findings findings{until_stable.cycle()};
    try {
        if (arguments.has("--until-stable")) {
            findings.cycles_of_channels = until_stable.cycles_of_channels(simulator);
        }
        for (int channel = 0; arguments.has("--census") && channel < channel_count; ++channel) {
            try {
                findings.censuses[channel] = analysis::take_census(simulator.engine(), channel, cancel_if_interrupted);
            } catch (const InputError& error) {
                print_notice(fmt::format("{} has no census: {}", channel_names[channel], error.what()));
            }
        }
    } catch (const Canceled&) { // NOLINT(bugprone-empty-catch): the status says so.
    }
    return findings;
}

/// One scene of a run, which only a film with cuts has more of.
struct Part {
    Part(const ResolvedScene& scene, const film::Options& film, bool takes_pictures, std::int64_t the_frames_before)
        : next(scene.next), frames_before(the_frames_before), schedule(until_cut(film, scene, frames_before), scene),
          projector(schedule, scene, takes_pictures, frames_before) {}
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;

    [[nodiscard]] std::int64_t frames_after() const { return frames_before + schedule.frames(); }

    std::optional<io::NextScene> next;
    std::int64_t frames_before;
    film::Schedule schedule;
    film::Projector projector;
};

} // namespace

int run_command(const Arguments& arguments) {
    return run_with(arguments, nullptr, [](const Scene&) {});
}

int run_with(const Arguments& arguments, const Backends::WorldMaker& make_world,
             const std::function<void(const Scene&)>& check) {
    EngineOptions options = arguments.engine_options();
    const film::Options film = film_options(arguments);
    const std::optional<double> autosave_seconds = arguments.number("--autosave", 0.001, 1e9);
    ReadoutInterrupter interrupter;
    options.heartbeat = cancel_if_interrupted;
    options.rebuilding_heartbeat = [&] { interrupter.heed(); };
    Request request = arguments.request();
    request.sound = arguments.text("--audio");
    request.least_skip = film.loops ? film::Projector::least_skip : 0;
    request.follows_cuts = film.duration.has_value();
    const ResolvedScene scene = resolve(request);
    check(scene);
    if (arguments.has("--census") && scene.timeline.upcoming.empty()) {
        check_has_census(scene.settings.world);
    }
    const film::Schedule schedule(film, scene);
    const std::int64_t first = schedule.first();
    OpenGlBackends context(options.device); // It outlives the frames that an output has yet to read.
    context.make_world = make_world;
    Outputs outputs(make_outputs(arguments, scene, schedule));
    check_film(arguments, scene, schedule, outputs.take_pictures());

    std::optional<Part> part(std::in_place, scene, film, outputs.take_pictures(), 0);
    UntilStable until_stable(scene, arguments.has("--until-stable"), first, schedule.last() - first);
    Simulator simulator(scene, options, context);
    platform::defer_interrupts();
    outputs.prepare(simulator);
    std::ranges::for_each(simulator.notices(), print_notice);
    std::size_t told = simulator.notices().size();
    if (simulator.drew_seed()) {
        print_notice(fmt::format("drew --seed {}", simulator.world().seed));
    }

    if (film.loops && first > scene.first_generation() + request.skip.value_or(0) &&
        first == scene.first_generation() + request.least_skip) {
        print_notice(fmt::format(
            "the loop starts at generation {}, since its end leads through those before; --skip sets a later one",
            first));
    }

    replay(simulator, part->projector);
    if (simulator.replay_end()) {
        const std::string notice = simulator.cancel_replay();
        outputs.each([&](Output& output) { output.autosave(simulator); });
        outputs.report();
        print_notice(notice);
        return outputs.have_failed() ? outputs.failure_status() : 128 + platform::pending_interrupt();
    }
    until_stable.begin(simulator);
    double seconds = advance(simulator, part->schedule, part->projector, outputs, until_stable, autosave_seconds,
                             arguments.has("--progress"));
    std::int64_t generations = simulator.generation() - first;
    const auto has_more = [&] { return film.duration && part->frames_after() < schedule.frames(); };
    while (has_more() && !interrupted() && !outputs.have_failed()) {
        try {
            request.preset.clear();
            request.file = part->next.value().file;
            const ResolvedScene next = resolve(request);
            check(next);
            static_cast<void>(film::Schedule(film, next)); // Throws now, so that the present part is not lost.
            std::ranges::for_each(std::span(simulator.notices()).subspan(told), print_notice);
            simulator = Simulator(next, options, context);
            told = simulator.notices().size() - simulator.warnings().size();
            part.emplace(next, film, outputs.take_pictures(), std::int64_t{part->frames_after()});
            replay(simulator, part->projector);
        } catch (const InputError& error) {
            outputs.fail(error);
            break;
        }
        if (!simulator.replay_end()) {
            seconds += advance(simulator, part->schedule, part->projector, outputs, until_stable, autosave_seconds,
                               arguments.has("--progress"));
            generations += simulator.generation() - part->schedule.first();
        }
    }
    const bool lacks_frames = has_more() || (film.duration && outputs.take_frames() &&
                                             part->projector.frames_taken() < part->schedule.frames());
    const bool cut_short = (simulator.generation() < part->schedule.last() || lacks_frames) && !until_stable.cycle();
    if (film.duration && !cut_short) {
        simulator.go_to_time(part->schedule.end().time);
    }
    {
        StatusLine line;
        line.show(interrupted() ? "saving (interrupting again gives up a long write)" : "");
        outputs.each([&](Output& output) {
            interrupter.expect(output.is_checkpoint() || output.takes_frames());
            output.finish(simulator, cut_short);
        });
    }
    std::ranges::for_each(std::span(simulator.notices()).subspan(told), print_notice);
    outputs.report();
    if (cut_short) {
        print_notice(fmt::format("stopped at generation {}; any output but a checkpoint is named NAME.partial.EXT",
                                 simulator.generation()));
    }
    if (outputs.have_failed() || outputs.were_given_up()) {
        warn_of_inexact_trails(simulator);
        return outputs.have_failed() ? outputs.failure_status() : 128 + platform::pending_interrupt();
    }
    const Findings findings = findings_of(arguments, simulator, until_stable);
    const bool lacks_findings = interrupted() && (arguments.has("--census") || arguments.has("--until-stable"));
    const int status = cut_short || lacks_findings ? 128 + platform::pending_interrupt() : 0;
    try {
        interrupter.expect(false);
        print_summary(arguments, simulator, generations, seconds, findings, options.rebuilding_heartbeat);
    } catch (const io::Interrupted&) {
        throw;
    } catch (const Error& error) { // The signal may have ended the reader too.
        print_notice(error.what());
        return std::max(status, dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1);
    }
    return status;
}

} // namespace chromalife::cli
