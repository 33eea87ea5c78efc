#include "cli/check/difference.hpp"
#include "core/base/stopwatch.hpp"
#include "engine/conformance/contenders.hpp"
#include "engine/device_images.hpp"
#include "render/plain/highlight.hpp"
#include "render/plain/state_colors.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/programs.hpp"
#include "support/worlds.hpp"
#include "system/gl/texture.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(DebugContext, "what views gather on the device equals what the host reads, however cells are stored") {
    const std::string program = as_word("rule a; states 5; next = (self + own[1, 0] + x) % 5;");
    const std::string glowing = as_word("rule a; levels 200; next = (self + own[1, 0] + x) % 200;");
    const std::string settings =
        GENERATE_COPY("red-rule=LifeHistory green-rule=/2/200 blue-rule=" + program, "trail=off blue-rule=" + program,
                      "rule=" + glowing, "trail=off rule=" + glowing);
    INFO(settings);
    const World world = world_of("size=135x37 " + settings);
    const auto expected = make_engine(world, {.kind = EngineKind::reference}, nullptr);
    const auto engine = make_engine(world, {.kind = EngineKind::gpu}, &device());
    expected->advance(3);
    engine->advance(3);
    CHECK_THAT(check::first_color_difference(*engine, *expected), is_empty());

    const Box box{{4, 8}, {131, 29}};
    const gl::Texture image("gathered", gl::rgba8, gl::ivec(box.size.width, box.size.height, 1));
    const auto check_image = [&](const Sampling& sampling, const std::vector<Color>& wanted) {
        std::vector<Color> colors(wanted.size());
        image.read({}, gl::ivec(sampling.blocks().width, sampling.blocks().height), colors.data());
        CHECK(colors == wanted);
    };
    if (world.has_trails()) {
        std::vector<Color> wanted(box.size.cells());
        expected->read_colors({box}, wanted);
        render::highlight_live_cells(*expected, box, 200, wanted);
        engine->device_images()->gather({box}, image, 200);
        check_image({box}, wanted);
    }
    for (const Index factor : world.has_levels() ? std::vector<Index>{} : std::vector<Index>{1, 4}) {
        const Sampling sampling{box, factor};
        const StateColors colors(world, {.shows_states = true});
        std::vector<Color> wanted(sampling.blocks().cells());
        read_state_colors(*expected, colors, sampling, wanted, 1);
        engine->device_images()->gather_states(sampling, colors.inks(), image);
        check_image(sampling, wanted);
    }

    std::optional<Census> census;
    for (const Stopwatch waited; !census && waited.seconds() < 30;) {
        census = engine->poll_population();
    }
    CHECK(census.value().population == expected->population());
}
