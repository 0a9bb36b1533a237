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

void Launches::keep(const std::shared_ptr<const Setup>& setup, const std::shared_ptr<const launches::Tally>& tally,
                    bool isRunning) {
    if (tally && !tally->results.empty())
        m_entries.at(tally->ground->isSealed ? 1 : 0) = {setup, tally};
    m_running = isRunning ? tally : nullptr;
    emit changed();
}

void Launches::run(bool quick, const std::function<std::function<void()>(const Launcher&)>& work) {
    m_job.abandon();
    m_running.reset();
    m_job.start(
        [=, this, entries = m_entries, deliver = m_job.resultPoster()](const Job& job) mutable -> LatestJob::Then {
            const auto launch = [&](const Setup& setup, bool asDrawn) {
                const auto show = [&, shared = std::make_shared<const Setup>(setup)](
                                      const std::shared_ptr<const launches::Tally>& soFar) {
                    deliver([=, this] { keep(shared, soFar, true); });
                };
                const bool isSealed = !asDrawn && std::get<bool>(setup.tuning.at(containment::sealKey).value);
                Entry& earlier = entries.at(isSealed ? 1 : 0);
                const auto tally = runLaunches(setup, {.asDrawn = asDrawn,
                                                       .quick = quick,
                                                       .jobs = coreCount(),
                                                       .stop = job.stop,
                                                       .onProgress = show,
                                                       .earlier = earlier});
                earlier = {std::make_shared<const Setup>(setup), tally};
                show(tally);
                return job.cancelled() ? nullptr : tally;
            };
            std::function<void()> then;
            const auto problem = attempt([&] { then = work(launch); });
            return [=, this] {
                keep(nullptr, nullptr, false);
                if (problem)
                    emit refused(*problem);
                else if (then)
                    then();
            };
        });
    emit changed();
}

void Launches::start(const std::shared_ptr<const Setup>& setup, bool asDrawn, bool quick) {
    run(quick, [=](const Launcher& launch) {
        launch(*setup, asDrawn);
        return nullptr;
    });
}

void Launches::startSealing(Setup setup, bool quick, const std::function<void(const std::vector<glm::dvec3>&)>& then) {
    run(quick, [drawn = std::move(setup), then](const Launcher& launch) -> std::function<void()> {
        Setup sealing = drawn;
        const auto asDrawn = launch(sealing, true);
        if (!asDrawn || !sealAgainstLaunches(sealing, *asDrawn, [&] { return launch(sealing, false); }))
            return nullptr;
        return [then, places = sealing.scene.track.escapes] { then(places); };
    });
}

void Launches::clear() {
    m_job.abandon();
    m_entries = {};
    m_running.reset();
    setFilter({});
}

} // namespace shakedown
