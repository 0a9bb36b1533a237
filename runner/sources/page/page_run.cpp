#include "runner/sources/page/page_run.h"

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "runner/protocol/browser.h"
#include "runner/protocol/message.h"
#include "runner/setup/overlays.h"
#include "runner/sources/page/live_probe.h"
#include "runner/sources/probing.h"

#include <QUuid>

#include "runner/protocol/stepping.h"
#include <thread>

namespace shakedown::game {
namespace {

class LinkedRun {
public:
    LinkedRun(const PageSource& page, const Setup& setup, const RunOptions& wanted)
        : m_page(page), m_setup(setup), m_settings(page.settings()), m_job(wanted.job),
          m_everySecond(wanted.everySecond), m_url(setup.overrides.link.listens ? "" : m_settings.page),
          m_name(m_url.empty() ? "the game" : "the page " + m_url), m_location(m_settings.location),
          m_steps(setup.request().steps) {
        Server::Options options = page.serverOptions(setup.tuning);
        if (!m_url.empty()) {
            options.port = 0;
            options.secret = QUuid::createUuid().toString(QUuid::Id128).toStdString();
        }
        options.onLink = [this](std::shared_ptr<Link> link) {
            const std::scoped_lock lock(m_mutex);
            m_arrived = std::move(link);
        };
        options.onRefusal = [this](const std::string& why) {
            const std::scoped_lock lock(m_mutex);
            m_refused = "; one was refused, " + why;
        };
        const std::string secret = options.secret;
        m_server.emplace(std::move(options));
        if (!m_url.empty())
            m_browser.emplace(m_url, prelude(secret), m_location);
    }

    Run run() {
        if (!awaitLink(m_url.empty() ? 6 * m_settings.patience : m_settings.patience))
            return m_job.cancelled() ? Run() : throw InputError(m_location, neverLinked());
        std::optional<Diagnostic> problem;
        // A development server reloads the page once it has found the page's packages, and the run then starts again.
        for (int reloads = 0;; ++reloads) {
            problem = attempt([&] {
                runProbe();
                if (m_browser) // A worker's exception in the last frames may still be on its way.
                    m_browser->requireWell(0.1);
            });
            if (problem || !m_status.ending || !m_browser || reloads == 3 ||
                !awaitLink(std::min(m_settings.patience, 3.0)))
                break;
        }
        Run run = snapshot();
        run.complete = !m_job.cancelled();
        run.refusal = problem;
        if (m_probe)
            m_probe->report(run);
        if (!problem && run.complete)
            reportEarlyEnd(run);
        if (!run.refusal)
            run.refusal = attempt([&] { requireAsAsked(); });
        return run;
    }

private:
    /// Refuses a run that is not the one asked for: a value did not reach the game, or `dt` is in milliseconds.
    void requireAsAsked() const {
        const Setup described = describedBy(m_setup, m_status.manifest);
        requireDeclared(described);
        for (const std::string& key : constantsOutOfReach(described))
            if (const Setting& setting = described.tuning.at(key);
                !sameValue(setting.value, described.fileTuning->at(key).value))
                throw InputError(
                    setting.location,
                    inQuotes(key) + " cannot reach " + m_name +
                        ", which does not pass it to `tune`; pass it to `tune`, or run its module with `game:`");
        if (const double step = m_status.time / static_cast<double>(m_status.frames); m_status.frames > 0 && step > 1)
            throw InputError(m_location, "each frame of " + m_name + " lasts about " + roundedText(step, 3) +
                                             " s; give `frame` its `dt` in seconds, not milliseconds");
    }

    [[nodiscard]] std::string prelude(const std::string& secret) const {
        Message given{{"url", "ws://127.0.0.1:" + std::to_string(m_server->port()) + "/" + secret},
                      {"values", parseMessage(setOrder(valuesForGame(m_setup, m_setup.tuning)))["values"]},
                      {"seed", m_setup.scene.seed},
                      {"paused", m_settings.manualClock.value_or(true)}};
        return "globalThis.__shakedown = JSON.parse(" + jsonQuoted(lineOf(given)) + ")";
    }

    std::string neverLinked() {
        const std::scoped_lock lock(m_mutex);
        if (m_browser && !m_browser->missingScript().empty())
            return m_name + " never connected, and could not load " + m_browser->missingScript();
        if (!m_browser)
            return "no game linked to port " + std::to_string(m_server->port()) + m_refused +
                   "; start one, or give `page: URL`";
        return m_name + " never connected in " + exactText(m_settings.patience) + " s" + m_refused +
               "; call `connect()` from shakedown-client in it, and use a development build, or raise `patience`";
    }

    bool awaitLink(double seconds) {
        for (const Stopwatch watch; watch.seconds() < seconds && !m_job.cancelled();) {
            m_browser ? m_browser->requireWell(0.002) : std::this_thread::sleep_for(std::chrono::milliseconds(2));
            if (const std::scoped_lock lock(m_mutex); m_arrived) {
                m_link = std::exchange(m_arrived, nullptr);
                m_status = {};
                return true;
            }
        }
        return false;
    }

    /// Waits until `isReady`. False if the game disconnects or is silent for too long, or the job is cancelled.
    bool await(const std::function<bool()>& isReady) {
        for (Stopwatch silence; !isReady();) {
            if (m_status.ending || m_job.cancelled() || silence.seconds() > m_settings.patience)
                return false;
            const Link::Status before = std::exchange(m_status, m_link->await(m_status.news, 0.02));
            silence = m_status.frames > before.frames ? Stopwatch() : silence;
            if (m_browser)
                // The browser's report of an exception has more detail.
                m_browser->requireWell(m_status.error ? 0.2 : 0);
            if (m_status.error)
                throw InputError(m_location, m_name + " threw " + m_status.error->message);
            if (m_status.manifest != before.manifest) {
                const Setup described = describedBy(m_setup, m_status.manifest);
                m_link->tune(valuesForGame(described, described.tuning));
            }
        }
        return true;
    }

    void runProbe() {
        m_probe.reset();
        std::optional<Diagnostic> unfit;
        std::shared_ptr<const Manifest> tried;
        const auto canStart = [&] {
            if (!m_status.manifest || (m_status.frames == 0 && !isManual()))
                return false;
            if (std::exchange(tried, m_status.manifest) != m_status.manifest) // Try again with each new manifest.
                unfit = attempt([&] { m_probe.emplace(m_setup, m_status.manifest); });
            return m_probe || m_status.time > m_settings.patience / 4;
        };
        await(canStart);
        if (unfit)
            throw InputError(*unfit);
        if (m_probe && m_settings.manualClock == true && !isManual())
            throw InputError(m_location,
                             m_name + " offers no `step`, so it cannot run on a manual clock; remove `clock`");
        if (m_probe)
            isManual() ? stepThrough() : followTheClock();
    }

    [[nodiscard]] bool isManual() const {
        return m_status.manifest->offers("step") && m_settings.manualClock.value_or(m_browser.has_value());
    }

    void stepThrough() {
        const int rate = m_setup.scene.rate;
        const auto catchUp = [&, before = m_status.done](std::size_t ordered) {
            if (!await([&] { return m_status.done >= before + ordered; }))
                return false;
            progress();
            return true;
        };
        const Stepping stepping{
            .steps = m_steps,
            .rate = rate,
            .send = [&](const std::string& order) { m_link->order(order); },
            .ordersBefore = [&](std::size_t /*frame*/) { return m_probe->next(); },
            // A formula sees every step, until the run is so long that this would cost more than the game.
            .strideAt = [&](std::size_t frame) { return m_probe->watches() ? frame / 4000 + 1 : rate / 4 + 1; },
            .catchUp = catchUp};
        m_link->order(pauseOrder(true));
        if (stepping.run())
            m_link->order(pauseOrder(false));
    }

    void followTheClock() {
        for (std::size_t seen = 0;
             await([&] { return m_status.frames > seen; }) && m_status.time < m_setup.scene.seconds;) {
            seen = m_status.frames;
            while (static_cast<double>(m_probe->frame()) <= m_status.time * m_setup.scene.rate)
                for (const std::string& order : m_probe->next())
                    m_link->order(order);
            progress();
        }
    }

    void progress() {
        m_job.report(m_status.time / m_setup.scene.seconds);
        if (m_probe->watches())
            m_probe->watch(m_link->snapshot());
        if (m_everySecond && m_sinceShown.seconds() >= 1) {
            m_sinceShown = {};
            m_everySecond(snapshot());
            m_link->release();
        }
    }

    [[nodiscard]] Run snapshot() const {
        Run run = m_link->snapshot();
        run.live = false;
        cutAt(m_setup.scene.seconds + 1e-5, run);
        m_page.judgeWheels(m_setup.tuning, run);
        return run;
    }

    void reportEarlyEnd(Run& run) const {
        if (!run.hasFrames() && run.profiles.empty())
            throw InputError(m_location, m_name + " connected, but sent no frame; call `frame()` in its loop");
        const bool isShort = m_status.time < m_setup.scene.seconds - 1.5 / m_setup.scene.rate;
        if (isShort && run.hasFrames() && (m_browser || !m_status.ending))
            run.findings.push_back({.kind = "stopped",
                                    .severity = Severity::Failure,
                                    .message = "The game stopped sending frames at " + fixedText(m_status.time, 2) +
                                               " s of " + exactText(m_setup.scene.seconds),
                                    .why = m_status.ending ? "It " + *m_status.ending + "."
                                                           : "It was still connected, so its loop has ended or hangs.",
                                    .remedy = "Look for a loop that was cancelled, and never started again.",
                                    .time = m_status.time,
                                    .check = "runs_to_the_end"});
    }

    const PageSource& m_page;
    const Setup& m_setup;
    const LinkSettings& m_settings;
    const Job& m_job;
    const std::function<void(const Run&)>& m_everySecond;
    std::string m_url; ///< Empty if any game may link.
    std::string m_name;
    SourceLocation m_location;
    std::size_t m_steps;

    std::mutex m_mutex; ///< Guards `m_arrived` and `m_refused`, which the server's thread sets.
    std::shared_ptr<Link> m_arrived;
    std::string m_refused;

    std::optional<Server> m_server;
    std::optional<Browser> m_browser;
    std::shared_ptr<Link> m_link;
    Link::Status m_status;
    std::optional<LiveProbe> m_probe;
    Stopwatch m_sinceShown;
};

} // namespace

Run runLinked(const PageSource& page, const Setup& setup, const RunOptions& options) {
    return LinkedRun(page, setup, options).run();
}

} // namespace shakedown::game
