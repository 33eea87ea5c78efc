#pragma once

#include "core/settings/script.hpp"

namespace chromalife {

/// At most what a keyframe's values take in a scene file.
[[nodiscard]] std::size_t written_bytes(const Keyframe& keyframe);

/// What has been done to a world since its start: changes of its settings, and edits, in their order.
///
/// It is a persistent list: a copy costs nothing and shares its keyframes, so every step of the undo history can have
/// one. Two logs are equal if one is a copy of the other.
class Log {
public:
    void push_back(Keyframe keyframe);

    [[nodiscard]] bool empty() const { return !last_; }
    [[nodiscard]] std::size_t size() const { return last_ ? last_->size : 0; }
    /// How many of its keyframes are edits, and how many change settings.
    [[nodiscard]] std::size_t edits() const { return last_ ? last_->edits : 0; }
    [[nodiscard]] std::size_t changes() const { return size() - edits(); }
    /// How many of those changes were made by hand.
    [[nodiscard]] std::size_t users_changes() const { return last_ ? last_->users_changes : 0; }
    /// About what its edits take in a scene file before they are packed, and what its changes take there.
    [[nodiscard]] std::size_t edit_bytes() const { return last_ ? last_->edit_bytes : 0; }
    [[nodiscard]] std::size_t change_bytes() const { return last_ ? last_->change_bytes : 0; }
    /// About the memory that it takes.
    [[nodiscard]] std::size_t bytes() const { return size() * sizeof(Link) + edit_bytes() + 2 * change_bytes(); }
    [[nodiscard]] const Keyframe& back() const { return last_->keyframe; }
    [[nodiscard]] std::vector<Keyframe> keyframes() const;

    /// The log as it was with that many keyframes.
    [[nodiscard]] Log first(std::size_t count) const;
    /// The log as it was when the world left a generation.
    [[nodiscard]] Log until(std::int64_t generation) const;
    /// Empty if the log has no edit.
    [[nodiscard]] Log until_last_edit() const;

    bool operator==(const Log&) const = default;

private:
    struct Link {
        Link(Keyframe the_keyframe, const Log& before);
        Link(const Link&) = delete;
        Link& operator=(const Link&) = delete;
        ~Link();

        Keyframe keyframe;
        std::shared_ptr<Link> earlier;
        std::uint32_t size;
        std::uint32_t edits;
        std::uint32_t users_changes;
        std::uint32_t change_bytes;
        std::size_t edit_bytes;
    };

    template <typename Test>
    [[nodiscard]] Log back_while(Test is_too_late) const;

    std::shared_ptr<Link> last_;
};

} // namespace chromalife
