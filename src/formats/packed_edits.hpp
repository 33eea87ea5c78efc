#pragma once

#include "core/settings/script.hpp"

/// A scene's edits. They are too many to be a [[keyframe]] each, so they are packed together, and each says where it
/// goes among those.
namespace chromalife::io {

class EditPacker {
public:
    /// It comes after that many of the keyframes that change the world.
    void add(const Keyframe& keyframe, std::int64_t keyframes_before);

    [[nodiscard]] bool empty() const { return bytes_.empty(); }
    [[nodiscard]] std::string text() const;

private:
    std::string bytes_;
};

/// Throws an InputError if the text is damaged.
[[nodiscard]] std::vector<Keyframe> with_unpacked_edits(std::span<const Keyframe> keyframes, std::string_view text);

} // namespace chromalife::io
