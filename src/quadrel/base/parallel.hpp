#pragma once

#include <functional>

namespace quadrel {

/// Calls `work(i)` for each i in [0, count), on all threads and in any order. Calls may nest. If
/// `work` throws, items may be left out, and the first exception is thrown here.
void parallelFor(int count, const std::function<void(int)>& work);

/// Calls `work(first, end)` for consecutive ranges of `grain` items that cover [0, count).
void parallelRanges(int count, int grain, const std::function<void(int, int)>& work);

/// How many threads `parallelFor` uses from here.
int threadCount();

/// Runs `work` with every `parallelFor` inside it limited to `threads` threads.
void withThreads(int threads, const std::function<void()>& work);

}  // namespace quadrel

/// Compiles a loop once per x86-64 vector level, and picks one when the program starts. Elsewhere
/// the compiler's baseline (NEON on Arm) serves. ThreadSanitizer crashes in the resolver.
#if defined(QUADREL_NO_TARGET_CLONES)
#define QUADREL_VECTORISED
#elif defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define QUADREL_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#elif defined(__x86_64__) && defined(__linux__)
#define QUADREL_VECTORISED [[gnu::target_clones("avx2", "default")]]
#else
#define QUADREL_VECTORISED
#endif
