#include "formats/opening.hpp"
#include "support/pictures.hpp"

#include <fmt/format.h>
#include <zlib.h>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Opening, "a PNG of any color type and depth starts a world that looks like it") {
    run("convert -size 256x1 gradient:black-white -scale 256x40! -depth 8 ramp.ppm");
    for (const char* how :
         {"PNG24:", "PNG32:", "PNG48:", "PNG64:", "PNG8:", "-interlace PNG PNG24:", "-define png:color-type=0 PNG:",
          "-alpha on -define png:color-type=4 -define png:bit-depth=16 PNG:"}) {
        INFO(how);
        run(fmt::format("convert ramp.ppm {}image", how));
        Simulator simulator = open("image", {{"seed", "1", ""}});
        const Picture picture(simulator, {});
        REQUIRE(picture.frame == Frame{256, 40});
        for (int x = 0; x < 256; ++x) {
            REQUIRE(picture.at(x, 7)[2] == x);
        }
        CHECK(std::abs(simulator.engine().population()[0] - 256 * 40 / 2) < 150);
    }
    run("convert -size 2x1 xc:black -fill white -draw 'point 1,0' -monochrome PNG:bits; convert -size 1x1 "
        "'xc:rgba(255,0,0,0)' PNG32:clear");
    CHECK(cells_of(open("bits").engine(), 1) == std::vector<std::uint8_t>{0, 1});
    CHECK(trails_of(open("clear").engine(), 0) == std::vector<float>{0});
}

TEST_CASE_METHOD(Opening, "a JPEG is turned the right way up") {
    run("convert -size 64x32 xc:blue -fill red -draw 'rectangle 0,0 15,15' -quality 100 plain.jpg");
    const std::array<Point, 8> red_corners{{{4, 4}, {60, 4}, {60, 28}, {4, 28}, {4, 4}, {28, 4}, {28, 60}, {4, 60}}};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        std::string exif("\xff\xe1\0\x22"
                         "Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0",
                         36);
        exif[exif.find('?')] = static_cast<char>(orientation);
        Simulator simulator = open_bytes(read("plain.jpg").insert(2, exif));
        const Picture picture(simulator, {});
        CHECK(picture.frame == (orientation > 4 ? Frame{32, 64} : Frame{64, 32}));
        CHECK(picture.at(red_corners[orientation - 1].x, red_corners[orientation - 1].y)[0] > 240);
    }
    const std::string whole_file = read("plain.jpg");
    CHECK_THAT(refusal([&] { return open_bytes(whole_file.substr(0, whole_file.size() - 30)); }), mentions("damaged"));
}

TEST_CASE_METHOD(Opening, "with a size, an image is fitted and keeps its proportions") {
    run("convert -size 40x20 pattern:gray50 PNG24:image");
    Simulator simulator = open("image", {{"size", "10", ""}});
    const Picture picture(simulator, {});
    CHECK(picture.at(5, 2) == Rgb{});
    CHECK(picture.at(0, 3) == Rgb{128, 128, 128});
    CHECK(picture.at(9, 7) == Rgb{128, 128, 128});
    CHECK(picture.at(5, 8) == Rgb{});
}

TEST_CASE_METHOD(Opening, "an image past the limit is refused from its header") {
    run("convert -size 1x1 xc:red PNG24:image");
    std::string bytes = read("image").replace(16, 8, std::string("\0\1\0\0\0\1\0\0", 8));
    const auto crc = crc32(0, reinterpret_cast<const Bytef*>(&bytes[12]), 17);
    for (int i = 0; i < 4; ++i) {
        bytes[29 + i] = static_cast<char>(crc >> (24 - 8 * i));
    }
    CHECK_THAT(refusal([&] { return open_bytes(bytes); }), mentions("65536x65536 pixels"));
}
