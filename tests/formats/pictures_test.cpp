#include "formats/opening.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <zlib.h>

using namespace chromalife;
using namespace chromalife::test;
using namespace std::string_literals;

namespace {

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

enum class PngColors : char { gray = 0, palette = 3, gray_alpha = 4, rgba = 6 };

/// A PNG of 8 bits, with chunks before and after its pixels.
std::string png_of(Size size, PngColors colors, const std::vector<int>& samples, const std::string& early = "",
                   const std::string& late = "") {
    std::vector<Bytef> rows;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        rows.insert(rows.end(), i % (samples.size() / size.height) == 0 ? 1 : 0, 0); // No filter.
        rows.push_back(static_cast<Bytef>(samples[i]));
    }
    uLongf length = compressBound(rows.size());
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length, rows.data(), rows.size());
    const std::string header =
        big_endian(size.width) + big_endian(size.height) + std::string{8, static_cast<char>(colors), 0, 0, 0};
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + early + png_chunk("IDAT", packed.substr(0, length)) +
           late + png_chunk("IEND", "");
}

io::Document document_of(const std::string& bytes) {
    return io::read_document(std::make_shared<io::Input>("input", bytes), {});
}

std::vector<int> reds_of(const std::string& bytes) {
    std::vector<int> reds;
    for (const Rgb color : std::get<io::Image>(document_of(bytes)).decode()) {
        reds.push_back(color[0]);
    }
    return reds;
}

} // namespace

TEST_CASE_METHOD(Opening, "a black logo and a turned PNG give their expected cells") {
    const auto live_cells = [&](const char* name) {
        Simulator simulator = open(data_path("cases/") + name);
        const Box box = whole(simulator.world().size);
        const std::vector<std::uint8_t> states = cells_of(simulator.engine(), 2);
        std::string list;
        for_each_cell(
            box, [&](Point at) { list += states[box.offset_of(at)] == 1 ? fmt::format("{},{} ", at.x, at.y) : ""; });
        return list;
    };
    CHECK(live_cells("black-on-clear.png") == "1,0 2,1 0,2 1,2 2,2 ");
    CHECK(live_cells("exif-turned.png") == "1,0 1,1 3,1 1,2 2,2 ");
}

TEST_CASE("of black ink on transparency the opacity is the picture, however it is stored") {
    using enum PngColors;
    const std::vector<int> opacity{255, 100, 0};
    CHECK(reds_of(png_of({3, 1}, rgba, {0, 0, 0, 255, 0, 0, 0, 100, 255, 255, 255, 0})) == opacity);
    CHECK(reds_of(png_of({3, 1}, gray_alpha, {35, 255, 35, 100, 0, 0})) == opacity);
    CHECK(reds_of(png_of({3, 1}, palette, {2, 1, 0},
                         png_chunk("PLTE", std::string(9, '\0')) + png_chunk("tRNS", "\0\x64"s))) == opacity);
    CHECK(reds_of(png_of({2, 1}, gray, {0, 255}, png_chunk("tRNS", "\0\xff"s))) == std::vector{255, 0});

    // With a color in it, or nothing transparent, a picture is its colors.
    CHECK(reds_of(png_of({3, 1}, rgba, {0, 0, 0, 255, 9, 0, 128, 255, 0, 0, 0, 0})) == std::vector{0, 9, 0});
    CHECK(reds_of(png_of({2, 1}, gray_alpha, {0, 255, 20, 255})) == std::vector{0, 20});
}

TEST_CASE("a half-transparent pixel is half as bright, whatever gamma its file states") {
    for (const std::string& chunk : {""s, png_chunk("gAMA", big_endian(45455)), png_chunk("sRGB", "\0"s)}) {
        CHECK(reds_of(png_of({2, 1}, PngColors::gray_alpha, {200, 128, 77, 255}, chunk)) == std::vector{100, 77});
    }
}

TEST_CASE("a PNG is turned as its Exif data says, before or after its pixels") {
    const std::vector<std::vector<int>> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                                {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                                {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (char tag = 1; tag <= 8; ++tag) {
        const std::string exif =
            png_chunk("eXIf", "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + tag + std::string(7, '\0'));
        for (const std::string& file : {png_of({3, 2}, PngColors::gray, upright[0], exif),
                                        png_of({3, 2}, PngColors::gray, upright[0], "", exif)}) {
            CHECK(reds_of(file) == upright[tag - 1]);
            CHECK(std::get<io::Image>(document_of(file)).size == (tag > 4 ? Size{2, 3} : Size{3, 2}));
        }
    }
}

TEST_CASE("a scene after a PNG's pixels replays, and damage there costs no pixel") {
    const std::string file =
        png_of({1, 1}, PngColors::gray, {7}, "",
               png_chunk("tEXt", "chromalife generation\0"s + "12") + png_chunk("tEXt", "chromalife scene\0size=9"s));
    const io::Document document = document_of(file);
    REQUIRE(std::holds_alternative<io::Replay>(document));
    CHECK(std::get<io::Replay>(document).generation == 12);
    CHECK(std::get<io::Replay>(document).scene.settings.at(0).text == "9");
    CHECK(reds_of(file.substr(0, file.size() - 20)) == std::vector{7});
}

TEST_CASE("a text chunk that claims more than its file holds is refused without taking that memory") {
    const auto peak_kibibytes = [] {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return usage.ru_maxrss;
    };
    const auto before = peak_kibibytes();
    const std::string file = png_of({1, 1}, PngColors::gray, {7}, big_endian(2'000'000'000) + "tEXt");
    CHECK_THAT(refusal([&] { return document_of(file); }), mentions("cut short"));
    CHECK(peak_kibibytes() - before < 500'000);
}

TEST_CASE_METHOD(Opening, "a JPEG may lack its end marker, and nothing more") {
    for (const char* scans : {"none", "JPEG"}) {
        run(fmt::format("convert -seed 1 -size 16x16 plasma: -interlace {} a.jpg", scans));
        const std::string file = read("a.jpg");
        CHECK(reds_of(file.substr(0, file.size() - 1)) == reds_of(file));
        CHECK(reds_of(file.substr(0, file.size() - 2)) == reds_of(file));
        for (std::size_t length = 3; length < file.size() - 2; ++length) {
            INFO(scans << ' ' << length);
            REQUIRE_THAT(refusal([&] { return reds_of(file.substr(0, length)); }), mentions("cut short"));
        }
    }
}

TEST_CASE_METHOD(Opening, "a start that comes out empty gets a notice") {
    const auto notices = [&](const std::string& bytes, const std::vector<StatedSetting>& flags = {}) {
        const Simulator simulator = open_bytes(bytes, flags);
        return simulator.notices().empty() ? "" : simulator.notices().front();
    };
    const auto pixel = [](int level) { return png_of({1, 1}, PngColors::gray, {level}); };
    CHECK_THAT(notices(pixel(0)), mentions("starts empty") && mentions("all black"));
    CHECK_THAT(notices(pixel(1), {{"seed", "1"}}), mentions("too dark"));
    CHECK_THAT(notices(pixel(255), {{"density", "0"}}), mentions("--density 0"));
    CHECK_THAT(notices("x = 3, y = 1\n3b!"), mentions("no live cell"));
    CHECK_THAT(notices(pixel(255)), is_empty());
    CHECK_THAT(notices("size = 9\nred-cells = 'b!'\nblue-cells = 'o!'"), is_empty());
}

TEST_CASE_METHOD(Opening, "a format that is not read is named, with what to do") {
    run("convert -size 2x2 xc:red -write a.gif -write a.bmp -write a.tiff -write a.webp -write a.psd a.ppm; "
        "tar cf a.tar a.ppm");
    write("a.svg", "<?xml version='1.0'?>\n<svg/>");
    write("a.pdf", "%PDF-1.4\n");
    write("a.heic", "\0\0\0\x18"s + "ftypheic");
    for (const auto& [extension, name] : std::map<std::string, std::string>{{"gif", "GIF"},
                                                                            {"bmp", "BMP"},
                                                                            {"tiff", "TIFF"},
                                                                            {"webp", "WebP"},
                                                                            {"psd", "Photoshop"},
                                                                            {"ppm", "PPM"},
                                                                            {"svg", "SVG"},
                                                                            {"pdf", "PDF"},
                                                                            {"heic", "HEIC"}}) {
        const std::string file = "a." + extension;
        CHECK_THAT(refusal([&] { return open(file); }), mentions(name) && mentions("convert it to PNG"));
    }
    CHECK_THAT(refusal([&] { return open("a.tar"); }), mentions("a tar archive; unpack it"));
    CHECK_THAT(refusal([&] { return open_bytes("\1\2\3\0"s); }), mentions("binary data"));
    CHECK(open_bytes("BM ship\nx = 1, y = 1\no!").engine().population()[0] == 1);
}
