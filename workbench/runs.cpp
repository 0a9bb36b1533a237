#include "workbench/runs.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/run/recorder.h"
#include "runner/evaluate/world_findings.h"
#include "runner/sources/page/page_source.h"
#include "runner/sources/probing.h"
#include "runner/write/job_inputs.h"
#include "runner/write/recording.h"

#include <atomic>
#include <condition_variable>
#include <thread>

namespace shakedown {
namespace {

/// Seconds after which an unfinished run shows its first frames. Showing them sooner would make the plots flicker.
constexpr double firstFramesAfter = 0.25;

/// Runs a player's drive, and passes `show` the run so far between frames. If recording fails, the drive continues.
std::optional<Diagnostic> runLiveDrive(const std::shared_ptr<const Setup>& setup, LiveInputs& live,
                                       const std::string& recording, const Job& job,
                                       const std::function<void(const Recorder&)>& show) {
    std::optional<RecordingWriter> writer;
    std::optional<Diagnostic> problem;
    const auto write = [&](const Run& run, const std::function<void()>& step) {
        if (recording.empty() || problem || !run.hasFrames())
            return;
        problem = attempt([&] {
            if (!writer)
                writer = recordingWriterFor(*setup, recording, {.inputs = jobInputsOf(*setup), .allowed = {recording}});
            writer->noteDrive(live.drive(), run.end());
            step();
        });
    };
    Recorder recorder(true, [&](const Run& soFar) { write(soFar, [&] { writer->append(soFar); }); });
    live.onProgress([&] { show(recorder); });
    RunRequest request = setup->request();
    request.inputs = &live;
    if (live.firstLiveFrame() > 0)
        request.script = settledPlanOf(*setup, job).script();
    SceneInputs lead(*setup, request.script);
    live.setLead(lead);
    request.steps = std::max(
        request.steps, static_cast<std::size_t>(std::min(limits::driveSeconds * request.rate, limits::runFrames)));
    setup->simulation()->run(request, recorder, job.stop);
    const auto run = std::make_shared<const Run>(recorder.snapshot(true));
    if (run->hasFrames())
        write(*run, [&] { finishRecording(*writer, evaluate(setup, run)); });
    return problem || !setup->traits().hasOwnWindow ? problem : run->refusal;
}

/// Calls `release` until `done`. Otherwise evaluating a long run would bring the whole run back into memory.
void releaseUntilDone(const std::stop_token& done, const std::function<void()>& release) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    for (std::condition_variable_any never; release && !done.stop_requested(); release())
        never.wait_for(lock, done, std::chrono::milliseconds(15), [] { return false; });
}

} // namespace

Runs::Runs() {
    m_poll.setInterval(200);
    connect(&m_poll, &QTimer::timeout, this, &Runs::followFiles);
    m_feedPause.setSingleShot(true);
    connect(&m_feedPause, &QTimer::timeout, this, [this] { m_hasFeedGrown ? feed(m_feed) : void(); });
    m_replayPause.setSingleShot(true);
    m_replayPause.setInterval(600);
    connect(&m_replayPause, &QTimer::timeout, this, &Runs::startReplays);
}

void Runs::show(std::shared_ptr<const Outcome> outcome) {
    if (outcome && !m_plottedBodies.empty()) {
        Outcome fuller = *outcome;
        for (const std::string& body : m_plottedBodies)
            addBodyChannels(body, fuller.run);
        outcome = std::make_shared<const Outcome>(std::move(fuller));
    }
    m_current = std::move(outcome);
    m_showsPart = false;
    m_problem.reset();
    if (m_current && awaitsReplays(*m_current->setup, *m_current->simulated))
        m_replayPause.start();
    emit changed();
}

void Runs::startReplays() {
    m_replayPause.stop();
    if (busy() || m_replays.busy() || !m_current || !awaitsReplays(*m_current->setup, *m_current->simulated))
        return;
    m_replays.start([this, setup = m_current->setup, run = m_current->simulated](const Job& job) -> LatestJob::Then {
        return [this, run, replayed = withReplays(*setup, run, job, true)] {
            m_replayed = {run, replayed};
            refresh();
        };
    });
}

void Runs::addChannelsOf(const std::string& body) {
    if (std::ranges::count(m_plottedBodies, body) == 0)
        m_plottedBodies.push_back(body);
    const bool showsPart = m_showsPart;
    show(m_current);
    m_showsPart = showsPart;
}

Texts Runs::stamps() const {
    Texts all;
    if (m_setup->traits().isStored)
        all.push_back(stampOf(m_setup->source->storedFile()));
    for (const LocatedText& run : m_setup->scene.compare.runs)
        all.push_back(stampOf(run.text));
    return all;
}

void Runs::followFiles() {
    const bool wasCancelled = m_current && !m_current->run.complete;
    if (!busy() && !wasCancelled && (stamps() != m_stamps || (m_current && m_current->run.unsettled && !m_problem)))
        refresh();
}

void Runs::request(std::shared_ptr<const Setup> setup) {
    const std::shared_ptr<const Setup> before = std::exchange(m_setup, std::move(setup));
    if (m_live && m_setup->traits().hasOwnWindow && m_setup->source->programStamp() == before->source->programStamp())
        return m_live->retune({m_setup, &m_setup->tuning});
    refresh();
}

void Runs::refresh() {
    if (!m_setup)
        return;
    if (m_live) // A drive belongs to one set of constants, so an edit ends it.
        return m_live->finish();
    m_stamps = stamps();
    m_stamps.empty() ? m_poll.stop() : m_poll.start();
    if (m_setup->traits().isLive)
        return evaluateFeed();
    if (std::exchange(m_showsPart, false)) // The old run is already partly shown, and is too slow to wait for.
        m_job.abandon();
    m_replayPause.stop();
    m_replays.abandon();
    m_job.start([this, pipeline = m_pipeline, setup = m_setup, pins = m_pins, replayed = m_replayed,
                 deliver = m_job.resultPoster()](const Job& job) -> LatestJob::Then {
        pipeline->substitute(replayed.first, replayed.second);
        const auto showPart = [&, watch = Stopwatch(), due = firstFramesAfter](const Run& soFar) mutable {
            if (watch.seconds() < due && soFar.hasFrames())
                return;
            const auto part =
                std::make_shared<const Outcome>(evaluate(setup, std::make_shared<const Run>(soFar), pins));
            deliver([this, part] {
                show(part);
                m_showsPart = true;
            });
            due = watch.seconds() + std::max(0.1, 10 * part->evaluationSeconds);
        };
        std::shared_ptr<const Outcome> outcome;
        if (auto problem =
                attempt([&] { outcome = std::make_shared<const Outcome>(pipeline->run(setup, job, pins, showPart)); }))
            return [this, problem] {
                m_problem = problem;
                emit changed();
            };
        return [this, outcome] { show(outcome); };
    });
}

void Runs::feed(Feed source) {
    m_feed = std::move(source);
    m_hasFeedGrown = true;
    if (m_setup && m_setup->traits().isLive && !busy() && !m_feedPause.isActive())
        evaluateFeed();
}

void Runs::evaluateFeed() {
    if (m_current && !m_current->setup->traits().isLive)
        show(nullptr);
    m_hasFeedGrown = false;
    m_job.start([this, pipeline = m_pipeline, setup = m_setup, others = m_pins,
                 source = m_feed](const Job& job) mutable {
        const Stopwatch watch;
        std::shared_ptr<const Outcome> outcome;
        const std::jthread releasing(releaseUntilDone, source.release);
        if (Run run = source.snapshot ? source.snapshot() : Run(); run.hasFrames() || !run.profiles.empty()) {
            // The run of a page that a command ran already has its wheel results.
            if (std::ranges::count(run.metrics, "wheel_gap", &Metric::name) == 0)
                game::PageSource::of(*setup)->judgeWheels(setup->tuning, run);
            std::ranges::move(pipeline->othersOf(*setup, job), std::back_inserter(others));
            outcome =
                std::make_shared<const Outcome>(evaluate(setup, std::make_shared<const Run>(std::move(run)), others));
        }
        // Pause between evaluations, because the game shares these cores and has priority.
        return [this, outcome, pause = std::clamp(3 * watch.seconds(), 0.05, 5.0)] {
            m_feedPause.start(static_cast<int>(pause * 1000));
            if (outcome)
                show(outcome);
        };
    });
}

void Runs::drive(std::shared_ptr<const Setup> setup, const std::string& recording, double from) {
    m_job.abandon();
    m_replays.abandon();
    m_setup = setup;
    // A page with no drive and no probe chose its own input.
    const Drive shown =
        m_current && m_current->simulated->drive && setup->scene.drive.tracks.empty() && !setup->scene.hasProbe
            ? *m_current->simulated->drive
            : setup->scene.drive;
    const Drive before = shown.upTo(snapped(from, 1e-5), setup->simulation()->inputs());
    if (from > 0) {
        Setup lead = *setup;
        lead.scene.drive = before;
        setup = std::make_shared<const Setup>(std::move(lead));
    }
    m_live = std::make_shared<LiveInputs>(before, setup->scene.rate);
    m_live->retune({setup, &setup->tuning});
    m_job.start([this, setup, recording, pipeline = m_pipeline, others = m_pins, live = m_live,
                 deliver = m_job.resultPoster()](const Job& job) mutable {
        std::ranges::move(pipeline->othersOf(*setup, {job.stop}), std::back_inserter(others));
        const auto unseen =
            std::make_shared<std::atomic_bool>(false); // A slow window skips frames; it does not queue them.
        const auto problem = runLiveDrive(setup, *live, recording, job, [&](const Recorder& recorder) {
            if (unseen->exchange(true))
                return;
            const auto outcome = std::make_shared<const Outcome>(
                evaluate(setup, std::make_shared<const Run>(recorder.snapshot(false)), others));
            deliver([this, outcome, unseen] {
                show(outcome);
                *unseen = false;
            });
        });
        return [this, live, recording, problem] {
            m_live.reset();
            emit drivingChanged();
            emit driven(live->drive());
            if (!busy())
                refresh();
            if (!recording.empty() || problem)
                emit recorded(recording, problem);
        };
    });
    emit drivingChanged();
}

void Runs::pin() {
    m_pinsMade = m_pins.empty() ? 1 : m_pinsMade + 1;
    pin({m_pinsMade == 1 ? "pinned" : "pinned " + std::to_string(m_pinsMade), "", m_current->setup,
         m_current->simulated});
}

void Runs::pin(OtherRun run) {
    m_pins.push_back(std::move(run));
    refresh();
}

void Runs::unpin(const std::string& name) {
    std::erase_if(m_pins, [&](const OtherRun& pin) { return name.empty() || pin.name == name; });
    refresh();
}

void Runs::clear() {
    m_job.abandon();
    m_replays.abandon();
    m_replayed = {};
    m_plottedBodies.clear();
    m_poll.stop();
    m_pipeline = std::make_shared<Pipeline>();
    m_setup.reset();
    m_pins.clear();
    m_feed = {};
    m_feedPause.stop();
    if (std::exchange(m_live, nullptr))
        emit drivingChanged();
    show(nullptr);
}

void Runs::finish() {
    if (m_live)
        m_live->finish();
    if (m_hasFeedGrown && m_setup && m_setup->traits().isLive)
        evaluateFeed();
    m_job.finish();
}

void Runs::finishReplays() {
    finish();
    startReplays();
    m_replays.finish();
    finish();
}

} // namespace shakedown
