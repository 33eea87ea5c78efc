#include "core/base/text.hpp"
#include "formats/npy.hpp"
#include "formats/streams/input.hpp"

#include <fmt/format.h>

namespace chromalife::io {
namespace {

constexpr std::string_view npy_signature = "\x93NUMPY";

struct Layout {
    bool is_big_endian;
    bool is_signed;
    bool is_boolean;
    Index item_bytes;
    bool is_in_fortran_order;
    std::vector<Index> shape;
};

/// What follows a key in the header, which is a Python dictionary.
std::string_view after_key(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos) {
        throw InputError(fmt::format("its header has no '{}'", key));
    }
    return trimmed(header.substr(colon + 1));
}

Layout read_layout(std::string_view header) {
    const std::string_view quoted = after_key(header, "descr");
    const std::string_view type = quoted.empty() ? quoted : quoted.substr(1, quoted.find(quoted[0], 1) - 1);
    const auto is_one_of = [&](std::size_t at, std::string_view letters) {
        return type.size() > at && letters.find(type[at]) != std::string_view::npos;
    };
    if (is_one_of(0, "<>|=") && is_one_of(1, "f")) {
        throw InputError("it holds floats, and cells are whole numbers; for Lenia, multiply by 255 and round");
    }
    if (type.size() != 3 || !is_one_of(0, "<>|=") || !is_one_of(1, "biu") || !is_one_of(2, "1248")) {
        throw InputError("it holds neither whole numbers nor booleans");
    }
    Layout layout{type[0] == '>',
                  type[1] == 'i',
                  type[1] == 'b',
                  type[2] - '0',
                  after_key(header, "fortran_order").starts_with("True"),
                  {}};
    const std::string_view shape = after_key(header, "shape");
    for (const std::string_view side :
         split(shape.substr(std::min<std::size_t>(1, shape.size()), shape.find(')') - 1), ',')) {
        if (!side.empty()) { // Python 2 wrote an L after each.
            layout.shape.push_back(reading_at(
                "its shape", [&] { return parse_integer(side.substr(0, side.find('L')), 0, max_input_bytes); }));
        }
    }
    return layout;
}

/// In C order.
std::vector<std::uint8_t> read_states(std::string_view bytes, const Layout& layout) {
    Index count = 1;
    for (const Index side : layout.shape) {
        count = std::min(count * side, max_input_bytes + 1);
    }
    if (count * layout.item_bytes != std::ssize(bytes)) {
        throw InputError(count * layout.item_bytes > std::ssize(bytes) ? "it is cut short"
                                                                       : "something follows its one array");
    }
    std::vector<std::uint8_t> states(count);
    for (Index index = 0; index < count; ++index) {
        const std::string_view item = bytes.substr(index * layout.item_bytes, layout.item_bytes);
        const auto state = static_cast<std::uint8_t>(layout.is_big_endian ? item.back() : item.front());
        const std::string_view rest = item.substr(layout.is_big_endian ? 0 : 1, item.size() - 1);
        if (rest.find_first_not_of('\0') != std::string_view::npos ||
            (layout.is_signed && rest.empty() && state > 127)) {
            throw InputError("it holds a number that is no state; those are from 0 to 255");
        }
        Index place = index;
        if (layout.is_in_fortran_order) {
            place = 0;
            for (Index left = index; const Index side : layout.shape) {
                place = place * side + left % side;
                left /= side;
            }
        }
        states[place] = layout.is_boolean ? std::min<std::uint8_t>(state, 1) : state;
    }
    return states;
}

} // namespace

bool is_npy(std::string_view first_bytes) {
    return first_bytes.starts_with(npy_signature);
}

CellArray read_npy(const std::string& name, std::string_view bytes) {
    Layout layout{};
    std::vector<std::uint8_t> states = reading_at(name, [&] {
        const std::size_t start = npy_signature.size() + 2;
        const int version = bytes.size() < start ? 1 : bytes[npy_signature.size()];
        if (version < 1 || version > 3) {
            throw InputError(fmt::format("it is of version {} of NumPy's format, and only 1 to 3 are known", version));
        }
        const std::size_t header_start = start + (version == 1 ? 2 : 4);
        std::size_t length = 0;
        for (std::size_t at = std::min(header_start, bytes.size()); at > start; --at) {
            length = length << 8 | static_cast<unsigned char>(bytes[at - 1]);
        }
        if (bytes.size() < header_start + length) {
            throw InputError("it is cut short");
        }
        layout = read_layout(bytes.substr(header_start, length));
        return read_states(bytes.substr(header_start + length), layout);
    });
    return cell_array(name, layout.shape, std::move(states));
}

} // namespace chromalife::io
