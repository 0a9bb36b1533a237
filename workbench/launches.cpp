#include "workbench/launches.h"

#include "core/base/parallel.h"

namespace shakedown {

const Launches::Entry* Launches::entryFor(const Map& map) const {
    const auto* const found = std::ranges::find_if(
        m_entries, [&](const Entry& entry) { return entry.tally && entry.tally->ground->map->name == map.name; });
    return found == m_entries.end() ? nullptr : &*found;
}

void Launches::setFilter(launches::Filter filter) {
    m_filter = std::move(filter);
    emit changed();
}

void Launches::start(const std::shared_ptr<const Setup>& setup, bool asDrawn, bool quick) {
    m_job.abandon();
    m_running.reset();
    const auto keep = [this, setup](const std::shared_ptr<const launches::Tally>& tally, bool isRunning) {
        if (tally && !tally->results.empty())
            m_entries.at(tally->ground->isSealed ? 1 : 0) = {setup, tally};
        m_running = isRunning ? tally : nullptr;
        emit changed();
    };
    m_job.start([=, this, deliver = m_job.courier()](const Job& job) -> LatestJob::Then {
        const LaunchRequest request{
            asDrawn, quick, coreCount(), job.stop,
            [&](const std::shared_ptr<const launches::Tally>& soFar) { deliver([=] { keep(soFar, true); }); }};
        std::shared_ptr<const launches::Tally> tally;
        const auto problem = attempt([&] { tally = runLaunches(*setup, request); });
        return [=, this] {
            keep(tally, false);
            if (problem)
                emit refused(*problem);
        };
    });
    emit changed();
}

void Launches::clear() {
    m_job.abandon();
    m_entries = {};
    m_running.reset();
    setFilter({});
}

} // namespace shakedown
