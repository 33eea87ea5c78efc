#include "formats/zip_file.hpp"

#include <minizip/unzip.h>

namespace chromalife::io {
namespace {

/// Bytes in memory, as the file that minizip reads.
struct ZipStream {
    std::string_view bytes;
    std::uint64_t position = 0;

    static ZipStream& of(voidpf stream) { return *static_cast<ZipStream*>(stream); }

    zlib_filefunc64_def functions() {
        zlib_filefunc64_def all{};
        all.opaque = this;
        all.zopen64_file = [](voidpf self, const void*, int) { return self; };
        all.zread_file = [](voidpf self, voidpf, void* buffer, uLong count) {
            const std::size_t copied = of(self).bytes.copy(static_cast<char*>(buffer), count, of(self).position);
            of(self).position += copied;
            return static_cast<uLong>(copied);
        };
        all.ztell64_file = [](voidpf self, voidpf) -> ZPOS64_T { return of(self).position; };
        all.zseek64_file = [](voidpf self, voidpf, ZPOS64_T offset, int origin) {
            ZipStream& stream = of(self);
            offset += origin == ZLIB_FILEFUNC_SEEK_END ? stream.bytes.size() : 0;
            offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? stream.position : 0;
            stream.position = std::min<std::uint64_t>(offset, stream.bytes.size());
            return stream.position == offset ? 0L : -1L;
        };
        all.zclose_file = all.zerror_file = [](voidpf, voidpf) { return 0; };
        return all;
    }
};

struct CloseZip {
    void operator()(unzFile zip) const { unzClose(zip); }
};

} // namespace

struct ZipFile::Archive {
    ZipStream stream;
    std::unique_ptr<std::remove_pointer_t<unzFile>, CloseZip> zip;
};

ZipFile::ZipFile(std::string name, std::string_view bytes)
    : name_(std::move(name)), archive_(std::make_shared<Archive>()) {
    archive_->stream.bytes = bytes;
    zlib_filefunc64_def functions = archive_->stream.functions();
    archive_->zip.reset(unzOpen2_64(name_.c_str(), &functions));
    require(archive_->zip != nullptr);
}

std::vector<ZipFile::Entry> ZipFile::entries() {
    unzFile zip = archive_->zip.get();
    unz_global_info64 archive{};
    require(unzGetGlobalInfo64(zip, &archive) == UNZ_OK);
    check_count(archive.number_entry);
    std::vector<Entry> all;
    for (std::uint64_t i = 0; i < archive.number_entry; ++i) {
        unz_file_info64 info{};
        unz64_file_pos position{};
        std::array<char, 1024> path{};
        require((i == 0 ? unzGoToFirstFile : unzGoToNextFile)(zip) == UNZ_OK &&
                unzGetCurrentFileInfo64(zip, &info, path.data(), path.size() - 1, nullptr, 0, nullptr, 0) == UNZ_OK &&
                unzGetFilePos64(zip, &position) == UNZ_OK);
        if ((info.flag & 1) != 0) {
            throw InputError(fmt::format("{} is encrypted; unpack it, and give one of the files in it", name_));
        }
        all.push_back({path.data(), info.uncompressed_size, {position.pos_in_zip_directory, position.num_of_file}});
    }
    return all;
}

std::string ZipFile::unpack(const Entry& entry) {
    unzFile zip = archive_->zip.get();
    const unz64_file_pos position{entry.position[0], entry.position[1]};
    require(unzGoToFilePos64(zip, &position) == UNZ_OK && unzOpenCurrentFile(zip) == UNZ_OK);
    std::string bytes;
    std::vector<char> block(1 << 16);
    while (const int count = unzReadCurrentFile(zip, block.data(), static_cast<unsigned>(block.size()))) {
        require(count > 0 && bytes.size() + count <= entry.bytes);
        bytes.append(block.data(), count);
    }
    require(bytes.size() == entry.bytes && unzCloseCurrentFile(zip) == UNZ_OK);
    return bytes;
}

} // namespace chromalife::io
