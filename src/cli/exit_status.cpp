#include "cli/exit_status.hpp"

#include "cli/console.hpp"
#include "formats/streams/output_file.hpp"
#include "system/platform/interrupts.hpp"

#include <chromalife/error.hpp>

namespace chromalife::cli {

int exit_status_of(const std::function<int()>& work) {
    constexpr int bad_input = 2;
    constexpr int failure = 1;
    try {
        return work();
    } catch (const InputError& error) {
        print_notice(error.what());
        return bad_input;
    } catch (const io::Interrupted& error) {
        print_notice(error.what());
        return 128 + platform::pending_interrupt();
    } catch (const std::bad_alloc&) {
        print_notice("out of memory; try a smaller world or file");
        return bad_input;
    } catch (const std::exception& error) {
        print_notice(error.what());
        return failure;
    }
}

} // namespace chromalife::cli
