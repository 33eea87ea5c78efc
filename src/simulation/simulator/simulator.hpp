#pragma once

#include "core/base/signal.hpp"
#include "engine/proof.hpp"
#include "render/plain/picture.hpp"
#include "simulation/simulator/change.hpp"
#include "simulation/simulator/history_point.hpp"
#include "simulation/simulator/live_input.hpp"

namespace chromalife {

class Backends;
struct Bookmark;
class WorldState;

/// A running scene. The window, `run`, `bench` and the library are each a loop over one of these.
/// A change that is refused throws, and leaves the world as it was.
class Simulator {
public:
    /// The backends must outlive it. A `spare` on the same ones gives up its engine, and so its compiled shaders, if
    /// that suits the scene.
    Simulator(const ResolvedScene& scene, const EngineOptions& options, Backends& backends,
              std::optional<Simulator>* spare = nullptr);
    /// Starts with the soup.
    Simulator(const Settings& settings, const EngineOptions& options, Backends& backends);
    Simulator(Simulator&&) noexcept;
    Simulator& operator=(Simulator&&) noexcept;
    ~Simulator();

    /// A second world that is just like this one, and goes on by itself. It has no listeners.
    [[nodiscard]] Simulator twin() const;
    /// Another world altogether, on the same backends.
    [[nodiscard]] Simulator beside(const Settings& settings, const EngineOptions& options) const {
        return {settings, options, *backends_};
    }
    /// Makes a twin's cells and trails those of its original again.
    void catch_up_with(const Simulator& original);

    // The scene

    [[nodiscard]] const Settings& settings() const { return scene_.settings; }
    [[nodiscard]] const World& world() const { return scene_.settings.world; }
    /// Nothing is derived from the view, so the mouse may move it without telling anyone.
    [[nodiscard]] View& view() { return scene_.settings.view; }
    /// It has a start only while that and the timeline lead to the present cells, or would without live input.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// The preset that it was opened from, if any.
    [[nodiscard]] const std::string& preset() const { return preset_; }
    /// For when it has been saved as one.
    void set_preset(std::string name) { preset_ = std::move(name); }
    /// Around the first cells of a pattern that was opened to be studied. Empty for any other scene.
    [[nodiscard]] const Box& studied_pattern() const { return origin_->studied_pattern; }
    /// What the user should know about how it started, and about cells that it has lost since. A refusal is one line,
    /// so show these once nothing can be refused.
    [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }
    /// Those of them that are about its input or its result, and not about the machine.
    [[nodiscard]] std::span<const std::string> warnings() const {
        return std::span(notices_).subspan(machine_notices_);
    }
    /// The files that it was opened from.
    [[nodiscard]] const std::vector<SourceFile>& sources() const { return sources_; }
    /// Whether that is a checkpoint in which every trail is exact.
    [[nodiscard]] bool has_resumed_whole() const { return has_resumed_whole_; }
    /// As ResolvedScene::is_torus_of_arrays, while it has those edges.
    [[nodiscard]] bool is_torus_of_arrays() const { return is_torus_of_arrays_ && world().edges == Edges::wrap; }
    /// Whether a seed had to be drawn, and makes a difference.
    [[nodiscard]] bool drew_seed() const { return drew_seed_; }
    /// As ResolvedScene::states_fit. A restart states everything.
    [[nodiscard]] bool states_fit() const { return states_fit_; }

    // The engine

    [[nodiscard]] Backends& backends() const { return *backends_; }
    /// For reading cells and trails, and for waiting.
    [[nodiscard]] Engine& engine() const { return *engine_; }
    /// For writing them. No scene leads to the world after that.
    [[nodiscard]] Engine& engine_for_editing();
    /// Its kind is that of the engine that runs now, and never `automatic`.
    [[nodiscard]] EngineOptions engine_options() const;
    [[nodiscard]] std::string device_name() const;
    /// Whether the engine's "GPU" is really the CPU.
    [[nodiscard]] bool on_software_renderer() const;
    /// As the engine's, with those of its checkpoint and of any engine that the world has been moved from.
    [[nodiscard]] std::int64_t inexact_trails() const { return earlier_inexact_trails_ + engine_->inexact_trails(); }
    /// The guesses among the trails that the engine was given, by a checkpoint or another engine. It takes them for
    /// exact.
    [[nodiscard]] std::int64_t inherited_guesses() const { return inherited_guesses_; }
    /// For reading trails into a file, an array or a checksum. It asks for nothing if the user has accepted guesses, by
    /// naming `--keep-trails view` or `--engine hashlife`.
    [[nodiscard]] Proof without_guesses(Proof::Failure failure = Proof::Failure::refuse) const;
    /// The tuned engines for this kind of world.
    [[nodiscard]] std::vector<EngineKind> engines_to_offer() const;
    /// Goes on with the same cells and trails.
    void use_engine(EngineKind kind);

    // Time

    [[nodiscard]] std::int64_t generation() const { return engine_->generation(); }
    /// Applies the keyframes on the way, which may replace the engine. May return before the device has done the work.
    void advance(std::int64_t generations);
    /// As the engine's, for whoever advances in strides.
    void foresee_look(std::int64_t generation);

    /// The scene's own, in seconds. It follows the generation, and the view follows it.
    [[nodiscard]] double time() const { return time_; }
    void go_to_time(double time);
    /// Lets it run on, but not beyond the next generation's. False if the view will stay as it is until then.
    bool let_time_pass(double seconds);

    /// A picture's world starts at generation 0, and is replayed up to the one that the picture showed. So is one that
    /// skips its first generations.
    /// This is that generation while the replay lasts. Other rules or a restart end it.
    [[nodiscard]] std::optional<std::int64_t> replay_end() const { return replay_end_; }
    /// Makes as much of the replay as is left, or `most` generations of it. Returns how many it made.
    std::int64_t replay(std::int64_t most = max_generation);
    /// Returns a notice that says how far it got.
    [[nodiscard]] std::string cancel_replay();
    /// Starts a replay up to a later generation.
    void replay_to(std::int64_t end);

    // Live input

    /// Whoever sets this has to see to it after each change, and another scene starts without.
    LiveInput live_input;
    [[nodiscard]] Influence influence() const { return influence_; }
    /// The view as the sound moves it.
    [[nodiscard]] View live_view() const;
    /// Whether something that no setting tells of may change its cells.
    [[nodiscard]] bool has_inputs() const { return live_input.changes_world() || world().stencils.has_videos(); }

    // History

    /// While it is returning to a point, that one.
    [[nodiscard]] HistoryPoint now() const;
    [[nodiscard]] Bookmark bookmark() const;
    /// Starts a replay to a point of any world that it has been. That runs on from the present if it can, or from a
    /// bookmark that leads there, or else from the world's start. Throws an InputError if that is no longer to be had.
    void return_to(const HistoryPoint& goal, const Bookmark* bookmark = nullptr);
    [[nodiscard]] bool is_returning() const { return goal_.has_value(); }
    /// Whether a checkpoint of it takes about a second at most.
    [[nodiscard]] bool has_few_cells() const;
    /// Makes the present cells the scene's start, with an empty log, so that a file can hold the scene whatever came
    /// before. False, with nothing done, if they are too many for that, or show what a camera saw.
    bool store_cells_as_start(bool keeps_past);

    // Changes

    /// Changes one setting, at the cost of its effect. A change to the world joins the timeline, and a rule of another
    /// dimension opens another world.
    void set(std::string_view key, std::string_view text);
    /// Changes several at once, and keeps the cells. Throws an InputError for any that would take another world.
    void set_all(std::vector<StatedSetting> values);
    /// Places cells, whose trails start as a pattern's do. That joins the timeline too.
    void edit(Edit edit);

    /// Becomes another scene, and keeps its listeners.
    void open(Request request);
    /// These start over, and keep the other settings. Going back plays the keyframes again, unless the user has since
    /// changed the world.
    void new_soup();
    void back_to_start();
    /// A new soup under other rules, which have yet to be scaled.
    void new_soup(const PerChannel<Rule>& rules);
    /// Starts over with no cell alive.
    void clear() { restart({.start = io::Start::empty()}, settings()); }
    /// Starts over from the soup of any settings.
    void start_soup(const Settings& settings) { restart({}, settings); }
    /// Whether its start can be had at another size. If not, another size starts from a soup.
    [[nodiscard]] bool can_resize_start() const {
        return origin_->request.file.empty() && !origin_->request.start.stored_cells;
    }
    [[nodiscard]] const Origin& origin() const { return *origin_; }

    /// Hears of each change once it is made.
    [[nodiscard]] Subscription on_change(Signal<Change>::Listener listener) {
        return signals_.changed.subscribe(std::move(listener));
    }
    /// Hears of an action, or of going back, while the world is still as it was. It is told the effect, which for going
    /// back is a restart. Throwing calls it off.
    [[nodiscard]] Subscription before_change(Signal<Effect>::Listener listener) {
        return signals_.changing.subscribe(std::move(listener));
    }

    using Heir = std::function<void(Simulator&&)>;
    /// Names who is given the world that another scene or a restart replaces, which can then go on running. A restart
    /// of a very large world has none to give, since it stays in the same engine.
    void set_heir(Heir heir) { signals_.heir = std::move(heir); }

    // Pictures

    /// What a view fits into its frame: the world, or on an infinite side its cells.
    [[nodiscard]] Box subject() const { return subject_of(*engine_); }
    /// Whether a picture of the view is as_in_window(): the world is unbounded, and no frame or zoom is stated.
    [[nodiscard]] bool frames_by_itself(const View& view) const;
    [[nodiscard]] Frame picture_frame(const View& view) const;
    /// Draws into the current framebuffer. Each screen keeps its textures, which have the size of its frame.
    void draw(const View& view, Frame frame, TrailWait trail_wait = TrailWait::never, std::size_t screen = 0);
    /// Throws now if take_picture() would for want of OpenGL, or if the picture is past the limit.
    void prepare_picture(const Shot& shot);
    /// Streams the rows of a picture of picture_frame() pixels.
    void take_picture(Shot shot, const ByteSink& sink);
    /// Starts the same picture, if it comes from the device in one piece. Otherwise it gives nothing.
    [[nodiscard]] PendingPicture start_picture(Shot shot, std::size_t screen = 0);
    /// take_picture() in 8 bits without alpha.
    void take_picture(const View& view, const RowSink& sink, TrailWait trail_wait = TrailWait::always);
    /// Throws an Error if there is no OpenGL.
    [[nodiscard]] Renderer& renderer(std::size_t screen = 0);

private:
    struct Signals {
        Signal<Change> changed;
        Signal<Effect> changing;
        Heir heir;
    };
    /// What the last edit of a log was placed over.
    struct Overwritten {
        struct Patch {
            int channel;
            Box box;
            std::vector<std::uint8_t> states;
            std::vector<float> trails;
        };
        Log log;
        std::vector<Patch> patches;
        std::size_t bytes;
    };

    explicit Simulator(Backends& backends);

    void take_engine_of(std::optional<Simulator>& spare, const World& world);
    /// The engine has been made or restarted with the scene's world_to_sow().
    void begin(const ResolvedScene& scene);
    /// The name of a table or a program that is running means that, wherever it came from.
    [[nodiscard]] StatedSetting with_table(std::string_view key, std::string_view text) const;
    [[nodiscard]] bool can_keep_engine(const World& next) const;
    void change(const Settings& next, Change::Cause cause);
    void apply_due_keyframes();
    /// `log` is the present one and that keyframe.
    void apply_last_keyframe(const Log& log);
    void follow_script();
    /// Gives the engine what the next generation is to be made with.
    void follow_inputs();
    void remember(Keyframe keyframe);

    void place_last_edit(const Log& log);
    void write(const Overwritten::Patch& patch);
    [[nodiscard]] std::size_t most_overwritten_bytes() const;
    /// As far toward a point as edits of this generation lie in the way.
    void take_back_edits(const HistoryPoint& goal);

    [[nodiscard]] HistoryPoint present() const;
    /// On the device if the engine is, and there is room.
    [[nodiscard]] WorldState copy_of_state() const;
    void resume(const Bookmark& bookmark);
    /// The present leads to it.
    void follow_path_to(const HistoryPoint& goal);
    /// Ends any return where it has got to.
    void leave_path();
    /// Empties the log, after which no scene leads to the world.
    void forget_past();

    [[nodiscard]] std::unique_ptr<Engine> make_engine_for(const World& world, const EngineOptions& options) const;
    void take_engine(std::unique_ptr<Engine> next, const EngineOptions& options);
    void move_to_new_engine(const World& world, const EngineOptions& wanted);
    /// For another scene, which the engine that the user named for this one need not be able to run.
    [[nodiscard]] EngineOptions options_for(const World& other) const;
    void restart_with(Settings next);
    /// Starts over from the request's start, under `settings`.
    void restart(const Request& request, const Settings& settings) { restart(resolve(restated(request, settings))); }
    void restart(const ResolvedScene& scene);
    /// The same, and tells nobody but perhaps the heir.
    void start_over(const ResolvedScene& scene, bool has_heir = false);
    /// Keeps its listeners.
    void replace_with(Simulator next, bool has_heir);
    /// With its frame, if it finds that by itself. A preset whose finish would take an OpenGL that is not there goes
    /// without.
    [[nodiscard]] Shot as_drawable(Shot shot);
    [[nodiscard]] bool accepts_guesses() const;
    /// For trails that go into another engine. A window goes on with guesses rather than refuse a change.
    [[nodiscard]] Proof for_passing_on() const;

    Backends* backends_;
    /// As the user gave them, and as they were then chosen.
    EngineOptions wanted_options_;
    EngineOptions options_;
    std::unique_ptr<Engine> engine_;
    std::vector<std::unique_ptr<Renderer>> renderers_;

    Scene scene_;
    std::shared_ptr<const Origin> origin_;
    std::string preset_;
    io::TableSearch tables_;
    std::vector<std::string> notices_;
    std::size_t machine_notices_ = 0;
    std::vector<SourceFile> sources_;
    bool has_resumed_whole_ = false;
    bool is_torus_of_arrays_ = false;
    bool drew_seed_ = false;
    bool states_fit_ = false;
    /// Whether only the trails in view are kept for the sake of speed and memory, though nobody asked for that.
    bool keeps_view_by_choice_ = false;
    std::optional<std::int64_t> replay_end_;
    double time_ = 0;
    std::int64_t foreseen_look_ = 0;
    std::int64_t earlier_inexact_trails_ = 0;
    std::int64_t inherited_guesses_ = 0;
    /// While it is returning: where to, and the log as it will be after each keyframe on the way.
    std::optional<HistoryPoint> goal_;
    std::deque<Log> path_;
    /// A world for which storing the cells as a start has been of no use, and is not tried again.
    std::weak_ptr<const Origin> refused_start_;
    /// The latest come last.
    std::deque<Overwritten> overwritten_;
    std::size_t overwritten_bytes_ = 0;
    /// The latest of the videos' frames, fitted.
    Stencils video_frames_;
    /// Whether the engine was last given live input.
    bool was_live_ = false;
    Influence influence_ = Influence::none;
    Signals signals_;
};

/// What to tell a user who has been given some trails that could not be proved exact.
[[nodiscard]] std::string inexact_trails_notice(std::int64_t count);

} // namespace chromalife
