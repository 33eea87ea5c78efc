#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

using namespace chromalife::test;

namespace {

/// clip.mkv has ten frames in a second, in the n-th of which the first n + 1 of 16 columns are white.
class Footage : public Shell {
public:
    Footage() {
        run("ffmpeg -v error -f lavfi -i \"color=s=16x8:r=10:d=1,format=gray,geq='255*lte(X,N)'\" -c:v ffv1 clip.mkv");
    }

    [[nodiscard]] std::string checksum(const std::string& arguments) const {
        return run(fmt::format("chromalife run {} --checksum --json | grep -o '\"checksum\":[^,}}]*'", arguments));
    }
};

} // namespace

TEST_CASE_METHOD(Footage, "a video's frame at the scene's time is the stencil, and it starts again at its end") {
    // Under these rules, the cells are just what the stencil leaves or brings.
    const auto columns = [&](const std::string& flags) {
        return run(fmt::format("chromalife run --size 16x8 --seed 1 --engine cpu {} -o rows.csv >/dev/null; "
                               "tail -n +2 rows.csv | cut -d, -f2 | while read n; do printf '%s ' $((n / 8)); done",
                               flags));
    };
    CHECK(columns("--rule B012345678/S012345678 --density 1 --mask clip.mkv --speed 10 -n 12") ==
          "1 2 3 4 5 6 7 8 9 10 1 2 3 ");
    CHECK(columns("--rule B/S --density 0 --emit clip.mkv -n 7") == "0 1 1 2 2 2 3 3 ");
    CHECK(columns("--rule B/S --density 0 --emit clip.mkv --invert --speed 2.5 -n 3") == "0 11 7 13 ");
    CHECK(columns("--rule 'rule m; next = map > 127;' --density 0 --map clip.mkv --speed 10 --skip 3 -n 2") ==
          "1 2 3 ");
}

TEST_CASE_METHOD(Footage, "a world under videos is the same on every engine, from its scene, and when it is resumed") {
    run("ffmpeg -v error -f lavfi -i testsrc2=s=160x90:r=24:d=0.5 colors.mp4");
    const std::string videos = "--mask clip.mkv --emit colors.mp4 ";
    const std::string world = "--size 140x60 --seed 2 --skip 4 " + videos;
    const std::string whole = checksum(world + "-n 40 --engine reference -o scene.toml -o end.png");
    CHECK(checksum(world + "-n 40 --engine gpu") == whole);
    CHECK(checksum("scene.toml -n 40") == whole);
    CHECK_THAT(attempt("chromalife run -n 17 -o half.clife " + world).err,
               mentions("add " + videos.substr(0, videos.size() - 1)));
    CHECK(checksum("half.clife -n 23 " + videos) == whole);
    CHECK(checksum("half.clife -n 23 --speed 120 " + videos) == whole);
    CHECK_THAT(attempt("rm clip.mkv colors.mp4; chromalife run half.clife -n 1").err, mentions("only the first frame"));
    CHECK_THAT(attempt("chromalife run end.png -n 0").err, mentions("its settings but not its cells"));
}

TEST_CASE_METHOD(Footage, "a video too long to keep in memory is read again from its start") {
    // Each frame takes 8 MB, and a column of the video is 144 cells wide.
    run("chromalife run --size 2304x1152 --trail off --rule B012345678/S012345678 --mask clip.mkv --speed 10 --seed 1 "
        "-n 12 -o rows.csv");
    const std::string last_two = run("tail -n 2 rows.csv | cut -d, -f2");
    CHECK(last_two == fmt::format("{}\n{}\n", 2 * 144 * 1152, 3 * 144 * 1152));
}

TEST_CASE_METHOD(Footage, "the opacity of a video with transparency is the mask") {
    for (const auto& [codec, name] : {std::pair{"qtrle", "logo.mov"}, {"libvpx-vp9 -pix_fmt yuva420p", "logo.webm"}}) {
        run(fmt::format(
            "ffmpeg -v error -f lavfi -i \"color=s=16x8:d=0.2,format=rgba,geq=r=0:g=0:b=0:a='255*lt(X,3)'\" -c:v {} {}",
            codec, name));
        CHECK_THAT(run(fmt::format("chromalife run --size 16x8 --density 1 --seed 1 -n 0 --mask {}", name)),
                   mentions("24 red"));
    }
}

TEST_CASE_METHOD(Footage, "what is no video, and what cannot follow one, is refused by name") {
    write("list.mp4", "ffconcat version 1.0\nfile clip.mkv\n");
    write("camera.toml", "mask = 'camera'\n");
    run("ffmpeg -v error -f lavfi -i sine=d=0.1 tone.mkv");
    for (const auto& [flags, cause] : {std::pair{"--mask list.mp4", "cannot read it as a video"},
                                       {"--mask tone.mkv", "cannot read it as a video"},
                                       {"--mask gone.mp4", "no such file"},
                                       {"--mask camera", "a camera needs the window"},
                                       {"camera.toml", "cannot read camera"},
                                       {"--mask clip.mkv --until-stable", "under a video"},
                                       {"--mask clip.mkv --keep-trails view", "--keep-trails all"},
                                       {"--mask clip.mkv --rule 4555", "3D"}}) {
        CHECK_THAT(refused(fmt::format("chromalife run --size 32 --seed 1 -n 1 {}", flags)), mentions(cause));
    }
}
