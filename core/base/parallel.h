#pragma once

#include <cstddef>
#include <functional>

namespace shakedown {

int coreCount();

using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// Calls `work(number)` once for each number below `cases`, on `jobs` threads. The `InputError` of the lowest
/// failing case is thrown, whatever the number of threads. `progress` is called by one thread at a time.
void forEachCase(std::size_t cases, int jobs, const std::function<void(std::size_t)>& work,
                 const Progress& progress = {});

} // namespace shakedown
