#include "simulation/film/studio.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Studio, "each codec writes its own kind of stream, and those with alpha keep it") {
    const std::string film = "--size 30x22 --zoom 3 --seed 1 --soup center:8 -n 3 ";
    for (const auto& [arguments, stream] : std::initializer_list<std::pair<std::string, std::string>>{
             {"--codec h264-444 -o a.mp4", "h264,90,yuv444p,4"},
             {"--codec vp9 -o a.mp4", "vp9,90,yuv420p,4"},
             {"--codec prores -o a.mov", "prores,90,yuv444p12le,4"},
             {"--codec hap -o a.mov", "hap,92,rgb0,4"},
             {"--bits 16 -o a.mkv", "ffv1,90,gbrp16le,4"}}) {
        run(command(film + arguments));
        CHECK(probe(arguments.substr(arguments.size() - 5), "codec_name,width,pix_fmt,nb_read_frames") == stream);
    }
    for (const std::string output : {"a.mov", "a.mov --codec hap", "a.mkv", "a.webm"}) {
        INFO(output);
        run(command(fmt::format("{}--alpha -o {}", film, output)));
        const std::string alphas =
            run(fmt::format("ffmpeg -v error {} -i {} -vf format=rgba,alphaextract -f rawvideo -pix_fmt gray -",
                            output == "a.webm" ? "-c:v libvpx-vp9" : "", output.substr(0, output.find(' '))));
        CHECK(alphas[0] == 0);
        CHECK(std::ranges::any_of(alphas, [](std::uint8_t alpha) { return alpha > 240; }));
    }
    CHECK(run(command(film + "--alpha -o - | head -n 7")) ==
          "P7\nWIDTH 90\nHEIGHT 66\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n");
}

TEST_CASE_METHOD(Studio, "a codec that the file or this ffmpeg lacks is refused, and 4:2:0 is warned of") {
    const std::string film = "--size 32 -n 1 ";
    CHECK_THAT(refused(command(film + "--codec prores -o a.mp4")), mentions(".mp4 file cannot hold prores"));
    CHECK_THAT(refused(command(film + "--alpha -o a.mp4")), mentions("keeps no alpha"));
    CHECK_THAT(refused(command(film + "--alpha -o a.gif")), mentions("keeps no alpha"));
    run("mkdir bin; printf '#!/bin/sh\\necho \"Encoders: V libx264 x\"' > bin/ffmpeg; chmod +x bin/ffmpeg");
    CHECK_THAT(refused("PATH=$PWD/bin:$PATH " + command(film + "--codec hap -o a.mov")),
               mentions("lacks the encoder hap"));
    CHECK_THAT(attempt(command(film + "--zoom 1 -o a.mp4")).err, mentions("4:2:0"));
    CHECK_THAT(attempt(command(film + "-o a.mp4")).err, !mentions("4:2:0"));
}

TEST_CASE_METHOD(Studio, "a picture of 16 bits has the trails themselves, with OpenGL or without") {
    // 0.123 of 65535 is 8061, and its color byte would make 7967.
    for (const std::string view : {"", "--frame 8x8 --engine gpu"}) {
        run(command("--size 4 --density 1 --v1 0.123 -n 0 --bits 16 -o a.png " + view));
        CHECK(std::abs(std::stoi(run("convert a.png -format '%[fx:round(65535*p{1,1}.g)]' info:")) - 8061) <= 2);
    }
}

TEST_CASE_METHOD(Studio, "cells live only where a mask is bright or opaque, and an emitter keeps giving birth") {
    run("convert -size 20x10 xc:black -fill blue -draw 'rectangle 0,0 4,9' PNG24:left.png;"
        "convert -size 40x20 xc:none -fill black -draw 'rectangle 0,0 9,19' PNG32:clear.png");
    const auto counts = [&](const std::string& arguments) {
        return nlohmann::json::parse(run(command("--size 20x12 --seed 1 --json " + arguments)))["population"]
            .get<std::vector<int>>();
    };
    const std::string full = "--density 1 --rule B012345678/S012345678 ";
    for (const std::string generations : {"-n 0 ", "-n 3 "}) {
        CHECK(counts(full + generations + "--mask left.png") == std::vector{50, 50, 50});
        CHECK(counts(full + generations + "--mask clear.png") == std::vector{50, 50, 50});
        CHECK(counts(full + generations + "--mask left.png --invert") == std::vector{190, 190, 190});
    }
    CHECK(counts("--rule B/S -n 5 --emit left.png") == std::vector{0, 0, 50});
    CHECK(counts("--rule B/S -n 5 --emit left.png --invert") == std::vector{200, 200, 150});
    run("convert -size 20x12 xc:#404040 PNG24:gray.png");
    const std::vector<int> quarter = counts("--rule B/S -n 5 --emit gray.png --mask left.png --size 200x100");
    CHECK(std::ranges::min(quarter) > 700);
    CHECK(std::ranges::max(quarter) < 950);
    CHECK_THAT(refused(command("--mask left.png --edges infinite -n 1")), mentions("not for an infinite side"));
    CHECK_THAT(refused(command("--emit left.png --rule 4555 -n 1")), mentions("not for 3D rules"));
    CHECK_THAT(refused(command("--mask left.png -n 1 -o left.png")), mentions("would be lost"));
}

TEST_CASE_METHOD(Studio, "a mask and an emitter go into all that is stored, which then needs neither file") {
    run("convert -size 50x30 -seed 1 plasma: PNG24:cloud.png; convert -size 9x9 xc:black -fill white -draw 'circle 4,4 "
        "4,7' disc.png");
    const std::string world = "--size 40x30 --seed 1 --mask disc.png --emit cloud.png --invert ";
    const std::string end = checksum(world + "-n 9");
    run(command(world + "-n 4 -o a.clife -o a.png -o a.toml; rm cloud.png disc.png"));
    CHECK(checksum("a.clife -n 5") == end);
    CHECK(checksum("a.png -n 5") == end);
    CHECK(checksum("a.toml -n 9") == end);
}
