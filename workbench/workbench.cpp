#include "workbench/workbench.h"

#include "analysis/containment/reach_map.h"
#include "core/platform/heap.h"
#include "core/run/map.h"
#include "runner/write/job_inputs.h"
#include "workbench/changes.h"
#include "workbench/study_changes.h"

#include <cmath>

namespace shakedown {
namespace {

constexpr auto ghostName = "before";

} // namespace

Workbench::Workbench() {
    m_growth.setSingleShot(true);
    m_growth.setInterval(3000);
    connect(&m_growth, &QTimer::timeout, this, &Workbench::growingChanged);
    connect(&m_runs, &Runs::changed, this, &Workbench::followOutcome);
    connect(&m_links, &Links::changed, this, &Workbench::followLinks, Qt::QueuedConnection);
    connect(&m_links, &Links::grew, this, [this] { m_runs.feed(m_links.feed()); });
    connect(&m_launches, &Launches::changed, this, &Workbench::overlayChanged);
    connect(this, &Workbench::replayChanged, this, &Workbench::overlayChanged);
    connect(&m_launches, &Launches::refused, this, &Workbench::refused);
    connect(&m_studies, &Studies::refused, this, &Workbench::refused);
    connect(&m_studies, &Studies::sweepStarted, this, [this] { openRun(nullptr); });
    connect(&m_studies, &Studies::fitEnded, this, [this] {
        if (const auto [origin, fit] = m_studies.fit(); fit->met() && !m_studies.isStale(origin))
            adopt(fit->best, "fit");
    });
    connect(&m_runs, &Runs::drivingChanged, this, [this] { m_cursor.setRunning(false); });
    connect(&m_runs, &Runs::driven, this, [this](const Drive& drive) {
        // A browser window that is closed unplayed has at most the pointer's first position.
        const auto wasUsed = [](const InputTrack& track) { return track.changes.size() > 1; };
        if (!setup()->traits().hasOwnWindow || std::ranges::any_of(drive.tracks, wasUsed))
            change(driveChange(*setup(), drive));
    });
    connect(&m_runs, &Runs::recorded, this, [this](const std::string& file, const std::optional<Diagnostic>& problem) {
        problem ? emit refused(*problem) : emit written(file);
    });
}

void Workbench::setDocument(std::unique_ptr<Document> document) {
    m_growth.stop();
    m_hasGrown = false;
    m_mapName.clear();
    m_placeName.clear();
    m_selection.clearSpot();
    m_selection.chooseBody("");
    m_view.clear();
    m_awaitedTime.reset();
    m_requested.reset();
    m_links.clear();
    m_offeredGame.reset();
    m_runs.clear();
    m_launches.clear();
    m_openedRun.reset();
    m_openedSetup.reset();
    m_shownPlay.reset();
    m_previewed.clear();
    m_awaitedFinding.reset();
    m_studies.clear();
    m_cursor.reset();
    m_document = std::move(document);
    platform::giveBackFreedMemory();
    if (m_document) {
        connect(m_document.get(), &Document::changed, this, [this] {
            m_openedRun.reset();
            m_openedSetup.reset();
            endPreview();
            followDocument();
            m_studies.follow(m_document->setup());
            emit documentChanged();
        });
        connect(m_document.get(), &Document::refused, this, &Workbench::refused);
        connect(m_document.get(), &Document::reloaded, this, &Workbench::reloaded);
        connect(m_document.get(), &Document::conflicted, this, &Workbench::conflicted);
        m_runs.feed(m_links.feed());
        followDocument();
        m_studies.follow(m_document->setup());
        followLinks();
    }
    emit documentReplaced();
    emit documentChanged();
}

void Workbench::followDocument() {
    m_requested = m_openedSetup ? m_openedSetup : m_document->setup();
    if (!m_requested->simulation() || m_openedSetup)
        m_shownPlay.reset();
    const auto problem = attempt([&] {
        m_requested = m_view.appliedTo(m_requested);
        if (m_shownPlay)
            m_requested =
                std::make_shared<const Setup>(explore::withValues(withPlay(*m_requested, *m_shownPlay), m_previewed));
    });
    if (problem) {
        m_view.clear();
        m_shownPlay.reset();
        emit refused({{}, problem->message});
    }
    m_links.follow(m_requested);
    m_runs.request(m_requested);
}

void Workbench::openRun(std::shared_ptr<const study::Row> row) {
    if (row == m_openedRun || (row && setup()->traits().isLive))
        return;
    std::shared_ptr<const Setup> opened;
    // Use the sweep's own setup, so that later edits do not change the run.
    const auto load = [&] { opened = std::make_shared<const Setup>(setupOf(*m_studies.sweep().origin.setup, *row)); };
    if (const auto problem = row ? attempt(load) : std::nullopt) {
        emit refused({{}, "The sweep run could not start: " + problem->message});
        return;
    }
    if (m_runs.live())
        m_runs.finish();
    m_openedRun = std::move(row);
    m_openedSetup = std::move(opened);
    followDocument();
    emit openRunChanged();
}

void Workbench::adopt(const study::Case& chosen, const QString& label) {
    Change adoption;
    const auto problem = attempt([&] {
        study::requireStudiable(*setup());
        adoption = adoptionOf(*setup(), chosen, label);
    });
    if (problem)
        emit refused(*problem);
    else if (change(adoption))
        openRun(nullptr);
}

void Workbench::showPlay(explore::Play play, const Finding& finding) {
    m_runs.finish();
    openRun(nullptr);
    endPreview();
    m_shownPlay = std::move(play);
    m_awaitedFinding = finding;
    followView(std::nullopt);
    emit openRunChanged();
}

void Workbench::preview(const explore::Repair& repair, const explore::Offer& offer) {
    m_runs.finish();
    openRun(nullptr);
    endPreview();
    m_shownPlay = repair.shown;
    m_previewed = offer.values();
    m_awaitedFinding = std::ranges::find(repair.faults, offer.repaired.front(), &explore::Repair::Fault::kind)->finding;
    m_awaitedFinding->time = repair.shownTime;
    m_awaitedFinding->spot.reset();
    m_awaitedFinding->body.clear(); // Choosing a body would bring its panel in front of the offers.
    followView(std::nullopt);
    if (repair.before)
        m_runs.pin({ghostName, "",
                    std::make_shared<const Setup>(withPlay(*m_studies.repair().origin.setup, repair.shown)),
                    repair.before});
    emit openRunChanged();
}

void Workbench::endPreview() {
    if (!std::exchange(m_previewed, {}).empty())
        m_runs.unpin(ghostName);
}

void Workbench::closePlay() {
    endPreview();
    if (std::exchange(m_shownPlay, std::nullopt)) {
        followView(std::nullopt);
        emit openRunChanged();
    }
}

void Workbench::followLinks() {
    if (const Links::Entry* entry = m_links.current(); entry && m_followedLink.lock() != entry->link) {
        m_followedLink = entry->link;
        m_hasGrown = false; // Follow a new connection, wherever the previous connection left the cursor.
    }
    const auto manifest = m_links.manifest();
    if (!manifest || !setup() || !setup()->traits().isLive || std::exchange(m_offeredGame, manifest) == manifest)
        return;
    if (const auto reason = m_document->describeGame(manifest))
        emit refused(*reason);
}

void Workbench::listen(bool listens) {
    if (m_runs.live())
        m_runs.finish();
    m_cursor.setRunning(false);
    if (const auto reason = m_document->listen(listens))
        emit refused(*reason);
}

bool Workbench::canReplayLinkedDrive() const {
    return setup() && setup()->overrides.link.listens &&
           (setup()->sceneSource->code() || setup()->sceneSource->simulation()) && outcome() &&
           outcome()->simulated->drive && !outcome()->simulated->drive->tracks.empty();
}

void Workbench::replayLinkedDrive() {
    m_runs.finish();
    const std::shared_ptr<const Run> run = outcome()->simulated;
    listen(false);
    if (setup()->overrides.link.listens)
        return;
    Change drive = driveChange(*setup(), *run->drive);
    if (run->seed != setup()->scene.seed)
        drive.edits[setup()->scene.file].push_back({{"seed"}, static_cast<double>(run->seed)});
    change(drive);
    m_cursor.seek(0);
}

void Workbench::followView(std::optional<double> time) {
    m_awaitedTime = time;
    m_selection.clearSpot();
    followDocument();
}

void Workbench::showSection(Numbers ends) {
    m_view.chooseSection(*setup(), std::move(ends));
    followView(std::nullopt);
}

void Workbench::replay(int number, bool asDrawn) {
    // Set "as drawn" only if a seal exists. Otherwise the replay would ignore a seal that is made later.
    m_view.chooseLaunch(*setup(), number, asDrawn && outcome() && outcome()->run.maps.size() > 1);
    followView(0);
    emit replayChanged();
}

bool Workbench::replaysAsDrawn() const {
    return replayed() > 0 && std::get<bool>(m_requested->tuning.at(launches::replayAsDrawnKey).value);
}

void Workbench::drive(const std::string& recording) {
    closePlay();
    openRun(nullptr);
    if (replayed() > 0)
        replay(0, false);
    m_awaitedTime.reset();
    m_runs.drive(m_requested, recording, 0);
}

bool Workbench::canDriveFromHere() const {
    return canDrive() && hasFrames() && !m_runs.live() && replayed() == 0 && !m_openedRun && !previews();
}

void Workbench::driveFrom(double time) {
    const double start = m_cursor.onFrame(std::max(time, 0.0));
    const std::shared_ptr<const Setup> shown = m_requested;
    closePlay();
    m_awaitedTime.reset();
    m_runs.drive(shown, {}, start);
}

bool Workbench::showsAsDrawn() const {
    return map() && map()->name == containment::drawnMapName;
}

void Workbench::launch(bool quick) {
    emit draftsWanted();
    // Not `showsAsDrawn()`: if a seal is still being made, the sealed map is about to be shown.
    m_launches.start(m_document->setup(), m_mapName == containment::drawnMapName, quick);
}

bool Workbench::isStale(const Launches::Entry& entry) const {
    const RunKey::Scope scope = entry.tally->ground->isSealed ? RunKey::SealedTrack : RunKey::DrawnTrack;
    return !setup() || !RunKey(*entry.setup, scope).isAlike(RunKey(*setup(), scope));
}

bool Workbench::change(const Change& change) {
    const auto reason = m_document->change(change);
    if (reason)
        emit refused(*reason);
    return !reason;
}

void Workbench::focusOn(const Finding& finding) {
    m_cursor.setRunning(false);
    if (finding.placeNumber) {
        m_view.choosePlace(*setup(), *finding.placeNumber);
        followView(finding.time);
    }
    if (finding.time)
        m_cursor.seek(*finding.time);

    Finding placed = finding;
    if (finding.distance && std::isfinite(*finding.distance))
        placed.stretch = Band{*finding.distance, *finding.distance};
    m_selection.focusOn(placed);
    if (!finding.body.empty())
        m_selection.chooseBody(finding.body);
}

std::shared_ptr<const Map> Workbench::map() const {
    if (!outcome() || outcome()->run.maps.empty())
        return nullptr;
    const auto& maps = outcome()->run.maps;
    const auto chosen = std::ranges::find(maps, m_mapName, [](const auto& each) { return each->name; });
    return chosen == maps.end() ? maps.back() : *chosen;
}

MapOverlay Workbench::overlayOf(const Map& map) {
    const Launches::Entry* entry = m_launches.entryFor(map);
    if (!entry)
        return {};
    const auto chosen = entry->tally->find(replayed());
    return {.traces = tracesOf(entry->tally->results, m_launches.filter()),
            .chosenPath = chosen ? chosen->path : std::vector<glm::vec3>(),
            .describe =
                [tally = entry->tally](int number) {
                    const auto result = tally->find(number);
                    return "Launch " + std::to_string(number) + ", " + result->launch.text() + ": " +
                           result->text(tally->mesh());
                },
            .choose = [this, asDrawn = map.name == containment::drawnMapName](int number) { replay(number, asDrawn); }};
}

void Workbench::chooseMap(std::string name) {
    m_mapName = std::move(name);
    emit mapChanged();
}

bool Workbench::canDrive() const {
    return setup() && setup()->simulation() && !setup()->simulation()->inputs().empty();
}

WriteRules Workbench::writeRulesFor(const std::string& file) const {
    return {.inputs = jobInputsOf(*setup()), .allowed = {file}};
}

void Workbench::write(const std::string& file, std::function<void(const WriteRules&, const Job&)> work) {
    writeAndReport(file, [rules = writeRulesFor(file), work = std::move(work)](const Job& job) {
        work(rules, job);
        return std::string();
    });
}

void Workbench::writeAndReport(const std::string& file, std::function<std::string(const Job&)> work) {
    m_writing.finish(); // `LatestJob` keeps only the newest waiting work, and no file may be skipped.
    m_writing.start([this, file, work = std::move(work)](const Job& job) -> LatestJob::Then {
        std::string report;
        const auto problem = attempt([&] { report = work(job); });
        return [this, file, problem, report] { problem ? emit refused(*problem) : emit written(file, report); };
    });
}

void Workbench::followOutcome() {
    const std::shared_ptr<const Outcome> before = std::exchange(m_followed, m_runs.current());
    if (hasFrames()) {
        const Run& run = outcome()->run;
        const bool hasRead = before && before->setup == outcome()->setup && before->simulated != outcome()->simulated &&
                             before->run.complete && outcome()->setup->traits().isStored;
        const bool grew = hasRead || run.live;
        // The cursor follows the end of a growing log until the user moves the cursor.
        const bool keepsUp = m_cursor.time() >= m_cursor.whole().high ||
                             (!m_hasGrown && (run.live || m_cursor.time() <= m_cursor.whole().low));
        m_cursor.setClock(run.tables.front().axis, run.live || (!run.complete && outcome()->setup->simulation()));
        if (grew) {
            m_hasGrown = true;
            m_growth.start();
            emit growingChanged();
        }
        const bool isNewPlace = outcome()->setup->hasPlaces() && outcome()->setup->shownPlace().name != m_placeName;
        if (isNewPlace && run.bestTime) {
            m_placeName = outcome()->setup->shownPlace().name;
            m_cursor.seek(*run.bestTime);
        }
        if (outcome()->setup == m_requested && m_awaitedTime) {
            m_cursor.seek(*std::exchange(m_awaitedTime, std::nullopt));
            m_cursor.setRunning(replayed() > 0);
        }
        if (m_runs.live() || (grew && keepsUp))
            m_cursor.seek(run.end());
    }
    if (!before || !outcome() || before->run.maps != outcome()->run.maps || before->run.world != outcome()->run.world) {
        m_selection.clearSpot(); // The spot's route may not exist on the new maps.
        emit mapChanged();
    }
    emit outcomeChanged();
    if (m_awaitedFinding && outcome() && outcome()->setup == m_requested && outcome()->run.complete)
        focusOn(*std::exchange(m_awaitedFinding, std::nullopt));
}

} // namespace shakedown
