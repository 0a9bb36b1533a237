#include "core/base/parallel.h"

#include "core/base/diagnostic.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace shakedown {

int coreCount() {
    return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
}

void forEachCase(std::size_t cases, int jobs, const std::function<void(std::size_t)>& work, const Progress& progress) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t done = 0;
    std::optional<std::pair<std::size_t, Diagnostic>> failure;
    const auto worker = [&] {
        for (std::size_t number = next++; number < cases; number = next++) {
            const auto problem = attempt([&] { work(number); });
            const std::scoped_lock lock(mutex);
            if (problem && (!failure || number < failure->first))
                failure = {number, *problem};
            if (failure)
                return;
            if (progress)
                progress(++done, cases);
        }
    };
    {
        std::vector<std::jthread> helpers;
        for (std::size_t job = 1; job < std::min<std::size_t>(jobs, cases); ++job)
            helpers.emplace_back(worker);
        worker();
    }
    if (failure)
        throw InputError(failure->second);
}

} // namespace shakedown
