#include "system/platform/child_process.hpp"

#include "system/platform/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace chromalife::platform {

namespace {

struct Close {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, Close>;

void require(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    }
}

/// Windows passes a program one line, which its C runtime splits again. Backslashes escape only before a quote.
std::wstring command_line(const std::vector<std::string>& arguments) {
    std::wstring line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? L"\"" : L" \"";
        std::size_t backslashes = 0;
        for (const wchar_t letter : std::filesystem::path(argument).wstring()) {
            line.append(letter == L'"' ? backslashes + 1 : 0, L'\\') += letter;
            backslashes = letter == L'\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, L'\\') += L'"';
    }
    return line;
}

/// Left to itself, Windows would look in the working directory first.
std::wstring find_in_path(const std::filesystem::path& program) {
    if (program.is_absolute()) {
        return program;
    }
    const wchar_t* const folders = _wgetenv(L"PATH");
    std::array<wchar_t, 4096> found{};
    require(SearchPathW(folders != nullptr ? folders : L";", program.c_str(), L".exe", found.size(), found.data(),
                        nullptr) > 0);
    return found.data();
}

OwnedHandle make_temporary_file() {
    std::array<wchar_t, MAX_PATH> name{};
    require(GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"clf", 0, name.data()) != 0);
    // With access only to append, the child's writes go to the end wherever we have last read.
    HANDLE file = CreateFileW(name.data(), GENERIC_READ | FILE_APPEND_DATA, 0, nullptr, OPEN_EXISTING,
                              FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    require(file != INVALID_HANDLE_VALUE); // NOLINT(performance-no-int-to-ptr): Windows defines it so
    return OwnedHandle(file);
}

/// A second handle, which a child may inherit.
OwnedHandle inheritable(const OwnedHandle& handle) {
    HANDLE copy = nullptr;
    require(DuplicateHandle(GetCurrentProcess(), handle.get(), GetCurrentProcess(), &copy, 0, TRUE,
                            DUPLICATE_SAME_ACCESS) != FALSE);
    return OwnedHandle(copy);
}

} // namespace

struct ChildProcess::Native {
    OwnedHandle process;
    OwnedHandle input;
    File output;
    /// A file, which unlike a pipe cannot fill up and block the child.
    OwnedHandle messages = make_temporary_file();

    DWORD wait() {
        DWORD status = 1;
        input.reset();
        WaitForSingleObject(process.get(), INFINITE);
        GetExitCodeProcess(process.get(), &status);
        process.reset();
        return status;
    }
};

ChildProcess::ChildProcess(const std::vector<std::string>& arguments, Output output)
    : native_(std::make_unique<Native>()) {
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    require(CreatePipe(&read_end, &write_end, nullptr, 1 << 16) != FALSE);
    native_->input.reset(write_end);
    const OwnedHandle childs_input = inheritable(OwnedHandle(read_end));
    const OwnedHandle childs_messages = inheritable(native_->messages);
    OwnedHandle childs_output;
    if (output == Output::pipe) {
        require(CreatePipe(&read_end, &write_end, nullptr, 1 << 20) != FALSE);
        native_->output.reset(_fdopen(_open_osfhandle(std::bit_cast<std::intptr_t>(read_end), _O_RDONLY), "rb"));
        childs_output = inheritable(OwnedHandle(write_end));
    }

    STARTUPINFOW startup{};
    startup.cb = sizeof(startup);
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = childs_input.get();
    startup.hStdOutput = (childs_output ? childs_output : childs_messages).get();
    startup.hStdError = childs_messages.get();

    PROCESS_INFORMATION started{};
    require(CreateProcessW(find_in_path(arguments.front()).c_str(), command_line(arguments).data(), nullptr, nullptr,
                           TRUE, CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW, nullptr, nullptr, &startup,
                           &started) != FALSE);
    CloseHandle(started.hThread);
    native_->process.reset(started.hProcess);
}

ChildProcess::~ChildProcess() {
    if (native_->process) {
        kill();
        native_->wait();
    }
}

bool ChildProcess::write(std::string_view bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 30));
        if (WriteFile(native_->input.get(), bytes.data(), count, &written, nullptr) == FALSE) {
            return false;
        }
    }
    return true;
}

std::FILE* ChildProcess::output() const {
    return native_->output.get();
}

std::string ChildProcess::latest_messages() const {
    constexpr DWORD most = 1 << 12;
    std::string text(most, '\0');
    OVERLAPPED place{};
    place.Offset = std::max(GetFileSize(native_->messages.get(), nullptr), most) - most;
    DWORD count = 0;
    ReadFile(native_->messages.get(), text.data(), most, &count, &place);
    text.resize(count);
    return text;
}

bool ChildProcess::has_ended() const {
    return WaitForSingleObject(native_->process.get(), 0) != WAIT_TIMEOUT;
}

void ChildProcess::lower_priority() const {
    SetPriorityClass(native_->process.get(), IDLE_PRIORITY_CLASS);
}

void ChildProcess::kill() const {
    TerminateProcess(native_->process.get(), 1);
}

ChildProcess::Outcome ChildProcess::finish() {
    const DWORD status = native_->wait();
    std::string messages(1 << 16, '\0');
    DWORD count = 0;
    SetFilePointer(native_->messages.get(), 0, nullptr, FILE_BEGIN);
    ReadFile(native_->messages.get(), messages.data(), static_cast<DWORD>(messages.size()), &count, nullptr);
    messages.resize(count);
    return {status == 0, messages};
}

void keep_from_children(std::intptr_t handle) {
    SetHandleInformation(std::bit_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
}

} // namespace chromalife::platform
