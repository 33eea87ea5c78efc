#include "system/platform/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <cerrno>

namespace chromalife::platform {

File open_file(const std::filesystem::path& path, Access access) {
    const int flags =
        access == Access::read ? _O_RDONLY : (access == Access::write ? _O_WRONLY : _O_WRONLY | _O_CREAT | _O_EXCL);
    const int descriptor = _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return File(descriptor < 0 ? nullptr : _fdopen(descriptor, access == Access::read ? "rb" : "wb"));
}

File open_standard_input() {
    // A program without a console has none.
    const int descriptor = _fileno(stdin) < 0 ? -1 : _dup(_fileno(stdin));
    if (descriptor < 0) {
        errno = EBADF;
        return nullptr;
    }
    _setmode(descriptor, _O_BINARY);
    return File(_fdopen(descriptor, "rb"));
}

void make_standard_output_binary() {
    _setmode(_fileno(stdout), _O_BINARY);
}

bool write_standard_output(std::string_view bytes) {
    while (!bytes.empty()) {
        const int written = _write(1, bytes.data(), static_cast<unsigned>(bytes.substr(0, 1 << 30).size()));
        if (written < 0) {
            return false;
        }
        bytes.remove_prefix(written);
    }
    return true;
}

void reserve_standard_streams() {
    // The C runtime marks the first three descriptors as taken, whether or not they are open.
}

bool sync_file(std::FILE* file) {
    // Pipes and devices have nothing to sync.
    struct _stat64 status{};
    return std::fflush(file) == 0 && _fstat64(_fileno(file), &status) == 0 &&
           ((status.st_mode & _S_IFMT) != _S_IFREG || _commit(_fileno(file)) == 0);
}

void sync_folder(const std::filesystem::path& /*folder*/) {
    // NTFS journals a rename by itself.
}

bool is_terminal(std::FILE* stream) {
    return _isatty(_fileno(stream)) != 0;
}

} // namespace chromalife::platform
