#pragma once

#include "analysis/launches/traces.h"
#include "runner/study/launching.h"
#include "workbench/latest_job.h"

namespace shakedown {

/// The launch audits of the open track: one of the track as drawn, and one of the sealed track. They run only on
/// request, and an edit makes them stale.
class Launches : public QObject {
    Q_OBJECT
public:
    using Entry = Launched;

    [[nodiscard]] const Entry& entry(bool sealed) const { return m_entries.at(sealed ? 1 : 0); }
    /// The audit of `map`, or null if there has been none.
    [[nodiscard]] const Entry* entryFor(const Map& map) const;
    [[nodiscard]] bool busy() const { return m_job.busy(); }
    /// The tally of the running audit. Null until its first results arrive.
    [[nodiscard]] const std::shared_ptr<const launches::Tally>& running() const { return m_running; }
    [[nodiscard]] const launches::Filter& filter() const { return m_filter; }
    void setFilter(launches::Filter filter);

    void start(const std::shared_ptr<const Setup>& setup, bool asDrawn, bool quick);
    /// Launches and seals, as `audit --launches --seal` does. `setup` must have sealing on. Unless the job is
    /// cancelled, `then` receives the escape points to seal against.
    void startSealing(Setup setup, bool quick, const std::function<void(const std::vector<glm::dvec3>&)>& then);
    /// Stops the running audit, and keeps its results so far.
    void cancel() { m_job.cancel(); }
    void clear();

signals:
    void changed();
    void refused(const shakedown::Diagnostic& reason);

private:
    void keep(const std::shared_ptr<const Setup>& setup, const std::shared_ptr<const launches::Tally>& tally,
              bool isRunning);
    /// `run` calls `work` on another thread, and passes it a `Launcher`, which runs one audit and shows its progress.
    /// The function that `work` returns is then called on this object's thread.
    using Launcher = std::function<std::shared_ptr<const launches::Tally>(const Setup& setup, bool asDrawn)>;
    void run(bool quick, const std::function<std::function<void()>(const Launcher&)>& work);

    std::array<Entry, 2> m_entries;
    std::shared_ptr<const launches::Tally> m_running;
    launches::Filter m_filter;
    LatestJob m_job;
};

} // namespace shakedown
