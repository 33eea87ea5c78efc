#pragma once

#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace chromalife::targets {

/// Zero where the system does not say.
inline double resident_pages() {
#ifdef __GLIBC__
    malloc_trim(0); // What the allocator keeps of earlier worlds varies by hundreds of megabytes.
#endif
    double size = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident;
}

} // namespace chromalife::targets
