#include "formats/video/frame_spool.hpp"

#include "system/platform/interrupts.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <cstring>

namespace chromalife::io {

FrameSpool::FrameSpool(const std::filesystem::path& beside)
    : scratch_(scratch_path(beside)),
      stream_(scratch_.working_path(), std::ios::in | std::ios::out | std::ios::binary) {
    check();
}

void FrameSpool::check() const {
    if (!stream_) {
        throw Error(fmt::format("cannot keep the frames for --reverse in {}: {}", scratch_.working_path().string(),
                                std::strerror(errno)));
    }
}

void FrameSpool::push(std::string_view frame) {
    std::string packed(ZSTD_compressBound(frame.size()), '\0');
    const auto length =
        static_cast<std::streamsize>(ZSTD_compress(packed.data(), packed.size(), frame.data(), frame.size(), 1));
    stream_.write(packed.data(), length).write(reinterpret_cast<const char*>(&length), sizeof length);
    check();
}

void FrameSpool::pop_all(const ByteSink& sink) {
    std::string packed;
    std::string frame;
    for (std::streamoff end = stream_.tellp(); end > 0; end -= std::ssize(packed)) {
        if (platform::is_told_to_give_up()) {
            throw Interrupted(scratch_.target());
        }
        std::streamsize length = 0;
        end -= std::streamoff{sizeof length};
        stream_.seekg(end).read(reinterpret_cast<char*>(&length), sizeof length);
        packed.resize(length);
        stream_.seekg(end - length).read(packed.data(), length);
        check();
        frame.resize(ZSTD_getFrameContentSize(packed.data(), packed.size()));
        ZSTD_decompress(frame.data(), frame.size(), packed.data(), packed.size());
        sink(frame);
    }
}

} // namespace chromalife::io
