#include "runner/study/launching.h"

#include "analysis/launches/flight.h"
#include "core/base/text.h"
#include "core/run/recorder.h"
#include "runner/batch/launch_rows.h"
#include "runner/batch/progress.h"

#include "analysis/launches/reuse.h"
#include "analysis/track/track_simulation.h"
#include "runner/batch/batch_runner.h"
#include <set>

#include <nlohmann/json.hpp>

namespace shakedown {
namespace {

const track::TrackSimulation& trackSimulationOf(const Setup& setup) {
    requireTrack(setup);
    return *setup.source->onTrack();
}

Fingerprint launchFingerprintOf(const Setup& setup, bool quick) {
    Fingerprint fingerprint = fingerprintOf(setup);
    fingerprint["--quick"] = quick ? "yes" : "no";
    return fingerprint;
}

parts::RowReader readerInto(launches::Results& results, const launches::ProvingGround& ground,
                            const launches::Plan& plan, std::span<const int> numbers) {
    return [&, numbers](std::string_view line) {
        results.push_back(std::make_shared<const launches::Result>(parts::launchIn(line, ground, plan, numbers)));
        return std::ranges::lower_bound(numbers, results.back()->launch.number) - numbers.begin();
    };
}

/// The launches still to run, interleaved around the lap, so that an unfinished audit is a fair sample.
std::vector<int> numbersLeft(std::span<const int> all, const parts::Shard& shard, const launches::Results& done) {
    std::set<int> known;
    for (const auto& result : done)
        known.insert(result->launch.number);
    std::vector<int> left;
    for (std::size_t position = 0; position < all.size(); ++position)
        if (shard.holds(position) && !known.contains(all[position]))
            left.push_back(all[position]);
    std::ranges::stable_sort(left, {}, [](int number) { return number % 17; });
    return left;
}

/// Starts the car once, so that a car that cannot start gives one error, and not one for each launch.
void requireCarStarts(const launches::ProvingGround& ground, const launches::Plan& plan, std::span<const int> numbers) {
    for (const int number : numbers) {
        if (const auto start = plan.startOf(plan.launch(number))) {
            const std::unique_ptr<driving::Car> car = ground.car->makeCar();
            car->place(*start, 0);
            car->step({});
            return;
        }
    }
}

launches::Result lostLaunch(const launches::Plan& plan, int number, std::string why) {
    return {{plan.launch(number), launches::Ending::Lost}, {}, std::move(why)};
}

launches::Result launchOne(const launches::ProvingGround& ground, const launches::Plan& plan, int number) {
    launches::Result result;
    if (const auto thrown = attempt([&] { result = fly(ground, plan, number, *ground.car->makeCar()); }))
        return lostLaunch(plan, number, "met " + thrown->text());
    return result;
}

/// Whether both have the built-in car and launch it alike. A game's own car may read the whole track.
bool launchAlike(const Setup& before, const Setup& after) {
    const auto isUnchanged = [&](const Setting& setting) {
        const std::string& key = setting.about.key;
        return std::ranges::count(Texts{"car", "launch", "net", "shortcut"}, key.substr(0, key.find('.'))) == 0 ||
               key.starts_with(launches::replayKey) ||
               (before.tuning.find(key) && sameValue(before.tuning.at(key).value, setting.value));
    };
    return !before.traits().isUserCode && !after.traits().isUserCode && before.scene.rate == after.scene.rate &&
           std::ranges::all_of(after.tuning.settings(), isUnchanged);
}

std::shared_ptr<const launches::Tally> launchAll(const std::shared_ptr<const launches::ProvingGround>& ground,
                                                 const LaunchRequest& request, const parts::Head& head,
                                                 std::unique_ptr<Workers> workers) {
    Pacer pacer;
    const launches::Plan plan(*ground);
    const std::vector<int> all = plan.numbers(request.quick);
    launches::Results results;
    std::optional<parts::Journal> journal;
    if (!request.part.empty())
        journal.emplace(request.part, head, request.fresh, readerInto(results, *ground, plan, all));
    if (request.earlier.tally)
        results = resultsStillTrue(*request.earlier.tally, *ground, plan, all);
    const std::size_t reused = request.earlier.tally ? results.size() : 0;
    const std::vector<int> numbers = numbersLeft(all, request.shard, results);
    constexpr std::size_t fewLaunches = 400; // They are done before a worker has loaded the track.
    if (reused > 0 && numbers.size() < fewLaunches)
        workers.reset();
    requireCarStarts(*ground, plan, numbers);

    const auto tallySoFar = [&] {
        launches::Tally tally(ground, results, request.shard.sizeIn(all.size()), request.quick);
        tally.seconds = pacer.seconds();
        tally.reused = reused;
        return std::make_shared<const launches::Tally>(std::move(tally));
    };
    const auto keep = [&](std::size_t /*index*/, launches::Result result) {
        if (journal)
            journal->add(parts::lineOf(result));
        results.push_back(std::make_shared<const launches::Result>(std::move(result)));
        if (request.onProgress)
            pacer.whenDue([&] { request.onProgress(tallySoFar()); });
    };
    const auto resultOf = [&](std::size_t index, const Workers::Answer& answer) {
        return answer.loss ? lostLaunch(plan, numbers[index], *answer.loss) : launches::resultIn(answer.bytes);
    };
    const int jobs = reused > 0 && !workers ? 1 : request.jobs; // In one process, cars take turns.
    BatchRunner(jobs, request.stop, std::move(workers))
        .run<launches::Result>({.count = numbers.size(),
                                .run = [&](std::size_t index) { return launchOne(*ground, plan, numbers[index]); },
                                .keep = keep,
                                .orderFor = [&](std::size_t index) { return std::to_string(numbers[index]); },
                                .resultOf = resultOf});
    auto tally = tallySoFar();
    if (journal && tally->isComplete())
        journal->finish(tally->results.size(), [&](std::size_t i) { return parts::lineOf(*tally->results[i]); });
    return tally;
}

} // namespace

void requireTrack(const Setup& setup) {
    if (!setup.source->onTrack())
        throw InputError(
            {setup.opening.file},
            "there is no track to audit; name a mesh (glTF, GLB, OBJ, PLY or STL), or a scene with `mesh:`");
}

Outcome auditOnce(Setup setup) {
    Recorder recorder(false);
    trackSimulationOf(setup).audit(setup.request(), recorder, {});
    const auto run = std::make_shared<const Run>(recorder.snapshot(true));
    if (run->refusal)
        throw InputError(*run->refusal);
    return {std::make_shared<const Setup>(std::move(setup)), run, *run};
}

std::shared_ptr<const launches::ProvingGround> provingGroundOf(const Setup& setup, bool asDrawn,
                                                               const std::stop_token& stop) {
    std::optional<launches::ProvingGround> ground =
        trackSimulationOf(setup).provingGround(setup.request(), asDrawn, stop);
    return ground ? std::make_shared<const launches::ProvingGround>(std::move(*ground)) : nullptr;
}

std::shared_ptr<const launches::Tally> mergeLaunches(const Setup& setup, const Texts& files, const parts::Head& head) {
    const bool quick = head.fingerprint.contains("--quick") && head.fingerprint.at("--quick") == "yes";
    if (const std::string what = parts::differenceOf(launchFingerprintOf(setup, quick), head.fingerprint);
        !what.empty())
        throw InputError({files.front(), 1}, "these launches and " + setup.opening.file + " differ in their " + what +
                                                 "; merge with the files that the shards had");
    const auto ground = provingGroundOf(setup);
    const launches::Plan plan(*ground);
    const std::vector<int> numbers = plan.numbers(quick);
    if (numbers.size() != head.total)
        throw InputError({files.front(), 1}, "this track has " + std::to_string(numbers.size()) +
                                                 " launches here, and had " + std::to_string(head.total) + " there");
    launches::Results results;
    parts::readAll(files, readerInto(results, *ground, plan, numbers));
    return std::make_shared<const launches::Tally>(ground, std::move(results), numbers.size(), quick);
}

std::shared_ptr<const launches::Tally> runLaunches(const Setup& setup, const LaunchRequest& request) {
    const auto ground = provingGroundOf(setup, request.asDrawn, request.stop);
    if (!ground)
        return nullptr;
    std::unique_ptr<Workers> workers;
    if (setup.traits().needsProcesses)
        workers =
            std::make_unique<Workers>(setup, nlohmann::json{{"kind", launchesKind}, {"as_drawn", request.asDrawn}},
                                      60 + ground->rules.seconds * ground->rate / 100);
    parts::Head head;
    if (!request.part.empty())
        head = {launchesKind,
                request.shard,
                launches::Plan(*ground).numbers(request.quick).size(),
                launchFingerprintOf(setup, request.quick),
                setup.opening.file,
                {{"flags", request.flags}}};
    LaunchRequest checked = request;
    if (request.earlier.tally && !launchAlike(*request.earlier.setup, setup))
        checked.earlier = {};
    return launchAll(ground, checked, head, std::move(workers));
}

std::shared_ptr<const launches::Tally> runLaunches(const std::shared_ptr<const launches::ProvingGround>& ground,
                                                   const LaunchRequest& request) {
    return launchAll(ground, request, {}, nullptr);
}

std::function<std::string(std::string_view)> serveLaunches(const Setup& setup, const nlohmann::json& task) {
    const auto ground = provingGroundOf(setup, task.at("as_drawn").get<bool>());
    return [ground, plan = std::make_shared<const launches::Plan>(*ground)](std::string_view order) {
        return bytesOf(launchOne(*ground, *plan, std::stoi(std::string(order))));
    };
}

std::string progressText(const launches::Tally& tally) {
    return progressText(tally.results.size(), tally.planned, tally.seconds);
}

int replayOf(const Setup& setup) {
    return setup.hasTrack() ? static_cast<int>(std::get<double>(setup.tuning.at(launches::replayKey).value)) : 0;
}

std::shared_ptr<const launches::Tally>
sealAgainstLaunches(Setup& setup, const launches::Tally& asDrawn,
                    const std::function<std::shared_ptr<const launches::Tally>()>& launch) {
    constexpr int mostSeals = 3;
    Binder binder(setup.tuning);
    const containment::SealRules rules = containment::bindRules(binder).seal;
    std::vector<glm::dvec3>& places = setup.scene.track.escapes;
    const auto addPlacesOf = [&](const launches::Tally& tally) {
        const std::size_t before = places.size();
        for (const glm::dvec3& place : tally.placesToSeal(rules))
            if (std::ranges::count(places, place) == 0)
                places.push_back(place);
        return places.size() > before;
    };
    addPlacesOf(asDrawn);
    std::shared_ptr<const launches::Tally> sealed = launch();
    for (int seals = 1; sealed && seals < mostSeals && addPlacesOf(*sealed); ++seals)
        sealed = launch();
    return sealed;
}

} // namespace shakedown
