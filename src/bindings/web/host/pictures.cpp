#include "bindings/web/host/host.hpp"
#include "formats/images/image.hpp"
#include "formats/images/png_writer.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

using web::val;

/// The red, green, blue and opacity of a picture that the worker has had decoded.
std::string rgba_of(const Image& image) {
    check_room_to_decode(image.name, image.size, 8);
    std::optional<std::string> rgba = web::bytes_in(web::ask_host("pixels", image.name));
    if (!rgba) {
        throw InputError(fmt::format("{}: the {} is damaged, or too large for this browser", image.name, image.format));
    }
    return std::move(*rgba);
}

template <typename Color>
std::vector<Rgb> colors_of(std::string_view rgba, Color color) {
    std::vector<Rgb> colors(rgba.size() / 4);
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const auto byte = [&](std::size_t component) { return static_cast<std::uint8_t>(rgba[4 * i + component]); };
        colors[i] = {color(byte(0), byte(3)), color(byte(1), byte(3)), color(byte(2), byte(3))};
    }
    return colors;
}

/// Empty if all are opaque.
std::vector<Rgb> opacities(std::string_view rgba) {
    std::vector<Rgb> grays = colors_of(rgba, [](std::uint8_t /*level*/, std::uint8_t opacity) { return opacity; });
    return std::ranges::count(grays, Rgb{255, 255, 255}) < std::ssize(grays) ? grays : std::vector<Rgb>();
}

Image read_picture(const std::string& name, std::string_view format) {
    const val picture = web::ask_host("picture", name);
    if (picture.isUndefined()) {
        throw InputError(fmt::format("{}: the {} is damaged, or too large for this browser", name, format));
    }
    Image image{name, format, {picture["width"].as<int>(), picture["height"].as<int>()}};
    for (const val& note : emscripten::vecFromJSArray<val>(picture["notes"])) {
        image.notes[note[0].as<std::string>()] = note[1].as<std::string>();
    }
    Image header{name, format, image.size};
    image.decode = [header] {
        const std::string rgba = rgba_of(header);
        std::vector<Rgb> on_black = colors_of(rgba, [](std::uint8_t level, std::uint8_t opacity) {
            return static_cast<std::uint8_t>((level * opacity + 127) / 255);
        });
        std::vector<Rgb> ink = is_all_black(on_black) ? opacities(rgba) : std::vector<Rgb>();
        return ink.empty() ? on_black : ink;
    };
    image.decode_opacity = [header] { return opacities(rgba_of(header)); };
    return image;
}

} // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): the native versions keep the bytes
Image read_png(const std::string& name, std::string /*bytes*/) {
    return read_picture(name, "PNG");
}

Image read_jpeg(const std::string& name, std::string /*bytes*/) {
    return read_picture(name, "JPEG");
}
// NOLINTEND(performance-unnecessary-value-param)

struct PngWriter::Encoder {
    Frame frame;
    val notes;
    ByteSink sink;
    /// Each after the byte of its filter.
    std::string rows;
};

PngWriter::PngWriter(Frame frame, const std::map<std::string, std::string>& notes, ByteSink sink, PixelFormat format,
                     bool /*is_smooth*/)
    : encoder_(std::make_unique<Encoder>(Encoder{frame, val::object(), std::move(sink)})) {
    if (format != PixelFormat{}) {
        throw std::logic_error("the page saves only pictures of 8 bits without alpha");
    }
    for (const auto& [key, text] : notes) {
        encoder_->notes.set(key, text);
    }
}

PngWriter::~PngWriter() = default;

void PngWriter::write_row(std::string_view pixels) {
    encoder_->rows.append(1, '\0').append(pixels);
}

void PngWriter::finish() {
    const auto& [frame, notes, sink, rows] = *encoder_;
    const std::optional<std::string> file = web::bytes_in(web::ask_host(
        "encodePng", static_cast<int>(frame.width), static_cast<int>(frame.height), notes, web::view_of(rows)));
    if (!file) {
        throw std::bad_alloc();
    }
    sink(*file);
}

} // namespace chromalife::io
