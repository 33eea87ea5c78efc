#include "core/settings/log.hpp"

#include <utility>

namespace chromalife {

std::size_t written_bytes(const Keyframe& keyframe) {
    constexpr std::size_t heading = 56;
    std::size_t bytes = keyframe.values.empty() ? 0 : heading;
    for (const StatedSetting& value : keyframe.values) {
        bytes += value.key.size() + value.text.size() + 6;
    }
    return bytes;
}

Log::Link::Link(Keyframe the_keyframe, const Log& before)
    : keyframe(std::move(the_keyframe)), earlier(before.last_), size(static_cast<std::uint32_t>(before.size() + 1)),
      edits(static_cast<std::uint32_t>(before.edits() + (keyframe.edit.empty() ? 0 : 1))),
      users_changes(static_cast<std::uint32_t>(before.users_changes() + (keyframe.is_users_change ? 1 : 0))),
      change_bytes(static_cast<std::uint32_t>(before.change_bytes() + written_bytes(keyframe))),
      edit_bytes(before.edit_bytes() + keyframe.edit.bytes().size()) {}

/// In a loop, since a long chain of destructors would overflow the stack.
Log::Link::~Link() {
    while (earlier.use_count() == 1) {
        earlier = std::shared_ptr(earlier->earlier);
    }
}

void Log::push_back(Keyframe keyframe) {
    last_ = std::make_shared<Link>(std::move(keyframe), *this);
}

std::vector<Keyframe> Log::keyframes() const {
    std::vector<Keyframe> all(size());
    for (const Link* link = last_.get(); link != nullptr; link = link->earlier.get()) {
        all[link->size - 1] = link->keyframe;
    }
    return all;
}

template <typename Test>
Log Log::back_while(Test is_too_late) const {
    const std::shared_ptr<Link>* link = &last_;
    while (*link && is_too_late(**link)) {
        link = &(*link)->earlier;
    }
    Log found;
    found.last_ = *link;
    return found;
}

Log Log::first(std::size_t count) const {
    return back_while([=](const Link& link) { return link.size > count; });
}

Log Log::until(std::int64_t generation) const {
    return back_while([=](const Link& link) { return link.keyframe.generation > generation; });
}

Log Log::until_last_edit() const {
    return edits() == 0 ? Log() : back_while([](const Link& link) { return link.keyframe.edit.empty(); });
}

} // namespace chromalife
