#pragma once

#include "analysis/launches/traces.h"
#include "runner/study/launching.h"
#include "workbench/latest_job.h"

namespace shakedown {

/// The launch audits of the open track, one as drawn and one sealed. They run only when asked, and an edit makes
/// them stale.
class Launches : public QObject {
    Q_OBJECT
public:
    struct Entry {
        std::shared_ptr<const Setup> setup;
        std::shared_ptr<const launches::Tally> tally; ///< Null if there has been no audit.
    };

    [[nodiscard]] const Entry& entry(bool sealed) const { return m_entries.at(sealed ? 1 : 0); }
    /// Null if that map has had none.
    [[nodiscard]] const Entry* entryFor(const Map& map) const;
    [[nodiscard]] bool busy() const { return m_job.busy(); }
    /// The one that is running; null until its first results.
    [[nodiscard]] const std::shared_ptr<const launches::Tally>& running() const { return m_running; }
    [[nodiscard]] const launches::Filter& filter() const { return m_filter; }
    void setFilter(launches::Filter filter);

    void start(const std::shared_ptr<const Setup>& setup, bool asDrawn, bool quick);
    /// As `audit --launches --seal` does. `setup` seals. Unless it is cancelled, `then` gets the places to seal
    /// against.
    void startSealing(Setup setup, bool quick, const std::function<void(const std::vector<glm::dvec3>&)>& then);
    /// It keeps what is done.
    void cancel() { m_job.cancel(); }
    void clear();

signals:
    void changed();
    void refused(const shakedown::Diagnostic& reason);

private:
    void keep(const std::shared_ptr<const Setup>& setup, const std::shared_ptr<const launches::Tally>& tally,
              bool isRunning);
    /// Calls `work` on another thread, with a function that runs one audit and shows its progress. What `work` returns
    /// is called here once it ends.
    using Launcher = std::function<std::shared_ptr<const launches::Tally>(const Setup& setup, bool asDrawn)>;
    void run(bool quick, const std::function<std::function<void()>(const Launcher&)>& work);

    std::array<Entry, 2> m_entries;
    std::shared_ptr<const launches::Tally> m_running;
    launches::Filter m_filter;
    LatestJob m_job;
};

} // namespace shakedown
