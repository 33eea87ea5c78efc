#include "system/platform/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace chromalife::platform {

File open_file(const std::filesystem::path& path, Access access) {
    const int flags =
        access == Access::read ? O_RDONLY : (access == Access::write ? O_WRONLY : O_WRONLY | O_CREAT | O_EXCL);
    const int descriptor = open(path.c_str(), flags | O_CLOEXEC, 0666);
    return File(descriptor < 0 ? nullptr : fdopen(descriptor, access == Access::read ? "rb" : "wb"));
}

File open_standard_input() {
    return File(fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "rb"));
}

void make_standard_output_binary() {}

bool write_standard_output(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (written < 0) {
            return false;
        }
        bytes.remove_prefix(written);
    }
    return true;
}

void reserve_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            // It gets the lowest free number. Open the wrong way round, it goes on failing as a closed stream does.
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

bool sync_file(std::FILE* file) {
    // Pipes and some file systems have nothing to sync.
    return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

void sync_folder(const std::filesystem::path& folder) {
    if (const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

} // namespace chromalife::platform
