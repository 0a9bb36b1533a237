#pragma once

#include "core/base/parallel.h"
#include "core/platform/system.h"
#include "runner/batch/workers.h"

namespace shakedown {

/// Numbered cases, and what to do with each result.
template <class Result>
struct Batch {
    std::size_t count = 0;
    std::function<Result(std::size_t)> run;
    /// Called by one thread at a time, in the order in which cases end.
    std::function<void(std::size_t, Result)> keep;

    // With workers, these take the place of `run`.
    std::function<std::string(std::size_t)> orderFor;
    std::function<Result(std::size_t, const Workers::Answer&)> resultOf;
};

/// Runs every batch: seeds, sweeps, rankings, fits and launches. Each job is a thread, which may hand its cases to a
/// worker process.
class BatchRunner {
public:
    /// Each worker holds its own copy of the scene's files, so memory may allow fewer jobs than `jobs`.
    explicit BatchRunner(int jobs, std::stop_token stop = {}, std::unique_ptr<Workers> workers = nullptr)
        : m_jobs(workers ? std::min(jobs, platform::copiesThatFit()) : jobs), m_stop(std::move(stop)),
          m_workers(std::move(workers)) {}

    [[nodiscard]] bool stopped() const { return m_stop.stop_requested(); }

    /// Returns when every case has ended, or soon after a stop request. A case that the stop cut short is not kept.
    /// Throws the `InputError` of the lowest case that throws one.
    template <class Result>
    void run(const Batch<Result>& batch) {
        std::mutex turn;
        forEachCase(batch.count, m_jobs, [&](std::size_t index) {
            std::optional<Result> result;
            if (stopped())
                return;
            if (!m_workers)
                result = batch.run(index);
            else if (const auto answer = m_workers->ask(batch.orderFor(index), m_stop))
                result = batch.resultOf(index, *answer);
            if (const std::scoped_lock lock(turn); result && !stopped())
                batch.keep(index, std::move(*result));
        });
    }

private:
    int m_jobs;
    std::stop_token m_stop;
    std::unique_ptr<Workers> m_workers;
};

} // namespace shakedown
