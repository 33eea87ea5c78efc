// What a program that links the library may rely on. It needs a display: see scripts/with-display.
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "system/gl/headless_context.hpp"
#include "system/gl/texture.hpp"

#include <chromalife/simulation.hpp>

#include <GLFW/glfw3.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cfenv>
#include <future>
#include <optional>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Computes and draws, and leaves the simulation standing.
Simulation work(const char* engine = "gpu") {
    Simulation simulation({{"size", 150}, {"seed", 3}, {"frame", "40x30"}, {"engine", engine}});
    simulation.advance(20);
    static_cast<void>(simulation.picture());
    return simulation;
}

std::vector<float> trails_after(const Simulation& simulation) {
    return simulation.trails(Channel::red, simulation.bounds());
}

void check_context_is_left_alone() {
    gl::Texture texture("the host's", gl::rgba8, {1, 1, 1});
    glViewport(1, 2, 3, 4);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    const auto loaded = glad_glViewport;
    const auto state = [] {
        std::array<GLint, 7> values{};
        glGetIntegerv(GL_VIEWPORT, values.data());
        glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &values[4]);
        glGetIntegerv(GL_PACK_ALIGNMENT, &values[5]);
        values[6] = glIsEnabled(GL_DITHER);
        return values;
    };
    const std::array<GLint, 7> expected{1, 2, 3, 4, static_cast<GLint>(texture.name()), 8, GL_TRUE};

    std::optional<Simulation> simulation = work();
    CHECK(state() == expected);
    CHECK((trails_after(*simulation) == trails_after(work("cpu"))));
    simulation.reset();
    CHECK(state() == expected);
    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(glad_glViewport == loaded);
}

} // namespace

TEST_CASE("a host's EGL context is left as it was") {
    const gl::HeadlessContext context;
    check_context_is_left_alone();
}

TEST_CASE("a host's window keeps its GLX context") {
    REQUIRE(glfwInit() == GLFW_TRUE);
    glfwMakeContextCurrent(glfwCreateWindow(64, 64, "host", nullptr, nullptr));
    gl::load_functions(glfwGetProcAddress);
    check_context_is_left_alone();
    glfwTerminate();
}

TEST_CASE_METHOD(Shell, "the library prints nothing, and sets no variable") {
    write("cut.rle", "x = 3, y = 9\n3o$");
    write("bad.png", "\x89PNG\r\n\x1a\n....");
    const std::string environment = run("env | grep -v '^_='");
    std::fflush(nullptr);
    const std::array streams{dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    const int printed = open(path("printed").c_str(), O_WRONLY | O_CREAT, 0600);
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);

    work("auto").save(path("a.png"));
    work("gpu").save(path("b.png"));
    const std::size_t notices = Simulation::open(path("cut.rle")).notices().size();
    const std::string refused = refusal([&] { return Simulation::open(path("bad.png")); });

    std::fflush(nullptr);
    dup2(streams[0], STDOUT_FILENO);
    dup2(streams[1], STDERR_FILENO);
    std::ranges::for_each(std::array{streams[0], streams[1], printed}, close);
    CHECK(notices > 0);
    CHECK_THAT(refused, mentions("damaged"));
    CHECK_THAT(read("printed"), is_empty());
    CHECK(run("env | grep -v '^_='") == environment);
}

TEST_CASE("simulations run side by side, and one may be called from several threads") {
    Simulation shared({{"size", 150}, {"seed", 3}, {"engine", "gpu"}});
    std::vector<std::future<std::vector<float>>> results;
    for (const char* engine : {"gpu", "gpu", "cpu", "textbook"}) {
        results.push_back(std::async(std::launch::async, [&shared, engine] {
            shared.advance(5);
            return trails_after(work(engine));
        }));
    }
    const std::vector<float> expected = trails_after(work("reference"));
    for (auto& result : results) {
        CHECK((result.get() == expected));
    }
    CHECK((trails_after(shared) == expected));
}

TEST_CASE_METHOD(Shell, "a file that outgrows its limit is an error, and no signal ends the host") {
    const Simulation simulation = work("cpu");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{100, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    const auto saving = std::async(std::launch::async, [&] { simulation.save(path("a.clife")); }).share();
    saving.wait();
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK_THROWS_AS(saving.get(), Error);
    CHECK_THAT(run("ls -A"), is_empty());
}

TEST_CASE("a host's rounding mode does not reach the trails") {
    std::fesetround(FE_UPWARD);
    const Simulation simulation = work("cpu");
    std::fesetround(FE_TONEAREST);
    CHECK((trails_after(simulation) == trails_after(work("cpu"))));
}

TEST_CASE_METHOD(Shell, "the library exports its own interface and nothing else") {
    const std::string symbols = "nm -DC --defined-only '" CHROMALIFE_LIBRARY "' | ";
    CHECK_THAT(run(symbols + "cat"), mentions("chromalife::Simulation::advance"));
    CHECK_THAT(attempt(symbols + "grep -vE 'chromalife::(Simulation|Options|Pool|(Input)?Error)\\b'").out, is_empty());
}
