#include "formats/packed_edits.hpp"

#include "core/base/bytes.hpp"
#include "formats/packed_text.hpp"
#include "formats/scene_file.hpp"

#include <chromalife/error.hpp>

namespace chromalife::io {
namespace {

struct EditHeader {
    std::int64_t generation = -1;
    std::int64_t keyframes_before = -1;
    std::int64_t bytes = -1;
};

} // namespace

void EditPacker::add(const Keyframe& keyframe, std::int64_t keyframes_before) {
    const EditHeader header{keyframe.generation, keyframes_before, std::ssize(keyframe.edit.bytes())};
    bytes_ += bytes_of(std::span(&header, 1));
    bytes_ += keyframe.edit.bytes();
}

std::string EditPacker::text() const {
    return packed_text(bytes_);
}

std::vector<Keyframe> with_unpacked_edits(std::span<const Keyframe> keyframes, std::string_view text) {
    const std::string bytes = unpacked_text(text, max_edit_bytes);
    std::vector<Keyframe> all;
    auto next = keyframes.begin();
    for (std::string_view rest = bytes; !rest.empty();) {
        EditHeader header;
        take_bytes(rest, std::span(&header, 1));
        if (header.generation < 0 || header.generation > max_generation || header.bytes < 0 ||
            header.bytes > std::ssize(rest)) {
            throw InputError("an edit is damaged");
        }
        for (; next != keyframes.end() && next - keyframes.begin() < header.keyframes_before; ++next) {
            all.push_back(*next);
        }
        all.push_back({.generation = header.generation, .edit = Edit(rest.substr(0, header.bytes))});
        rest.remove_prefix(header.bytes);
    }
    all.insert(all.end(), next, keyframes.end());
    return all;
}

} // namespace chromalife::io
