#include "runner/study/launching.h"

#include "analysis/launches/flight.h"
#include "core/base/text.h"
#include "core/platform/workers.h"
#include "core/run/recorder.h"
#include "runner/batch/launch_rows.h"
#include "runner/batch/progress.h"
#include "runner/batch/run_key.h"

#include <set>

namespace shakedown {

namespace {

const launches::TrackSource& trackSourceOf(const Setup& setup) {
    requireTrack(setup);
    return dynamic_cast<const launches::TrackSource&>(*setup.simulation->source);
}

parts::Fingerprint fingerprintOf(const Setup& setup, bool quick) {
    parts::Fingerprint fingerprint = parts::RunKey(setup).fingerprint();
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

} // namespace

void requireTrack(const Setup& setup) {
    if (!setup.hasTrack())
        throw InputError(
            {setup.opening.file},
            "there is no track to audit; name a mesh (glTF, GLB, OBJ, PLY or STL), or a scene with `mesh:`");
}

Outcome auditOnce(Setup setup) {
    Recorder recorder(false);
    trackSourceOf(setup).audit(setup.request(), recorder, {});
    const auto run = std::make_shared<const Run>(recorder.snapshot(true));
    if (run->refusal)
        throw InputError(*run->refusal);
    return {std::make_shared<const Setup>(std::move(setup)), run, *run};
}

std::shared_ptr<const launches::ProvingGround> provingGroundOf(const Setup& setup, bool asDrawn,
                                                               const std::stop_token& stop) {
    std::optional<launches::ProvingGround> ground = trackSourceOf(setup).provingGround(setup.request(), asDrawn, stop);
    return ground ? std::make_shared<const launches::ProvingGround>(std::move(*ground)) : nullptr;
}

std::shared_ptr<const launches::Tally> runLaunches(const Setup& setup, const LaunchRequest& request) {
    const auto ground = provingGroundOf(setup, request.asDrawn, request.stop);
    if (!ground || request.part.empty())
        return ground ? runLaunches(ground, request) : nullptr;
    return runLaunches(ground, request,
                       {launchesKind,
                        request.shard,
                        launches::Plan(*ground).numbers(request.quick).size(),
                        fingerprintOf(setup, request.quick),
                        setup.opening.file,
                        {{"flags", request.flags}}});
}

std::shared_ptr<const launches::Tally> mergeLaunches(const Setup& setup, const Texts& files, const parts::Head& head) {
    const bool quick = head.fingerprint.contains("--quick") && head.fingerprint.at("--quick") == "yes";
    if (const std::string what = parts::differenceOf(fingerprintOf(setup, quick), head.fingerprint); !what.empty())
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

std::shared_ptr<const launches::Tally> runLaunches(const std::shared_ptr<const launches::ProvingGround>& ground,
                                                   const LaunchRequest& request, const parts::Head& head) {
    Pacer pacer;
    const launches::Plan plan(*ground);
    const std::vector<int> all = plan.numbers(request.quick);
    launches::Results results;
    std::optional<parts::Journal> journal;
    if (!request.part.empty())
        journal.emplace(request.part, head, request.fresh, readerInto(results, *ground, plan, all));
    const std::vector<int> numbers = numbersLeft(all, request.shard, results);
    requireCarStarts(*ground, plan, numbers);

    const auto tallySoFar = [&] {
        launches::Tally tally(ground, results, request.shard.sizeIn(all.size()), request.quick);
        tally.seconds = pacer.seconds();
        return std::make_shared<const launches::Tally>(std::move(tally));
    };
    const auto keep = [&](launches::Result result) {
        if (journal)
            journal->add(parts::lineOf(result));
        results.push_back(std::make_shared<const launches::Result>(std::move(result)));
        if (request.onProgress)
            pacer.whenDue([&] { request.onProgress(tallySoFar()); });
    };
    const WorkerBatch batch{
        .work =
            [&](int number) {
                launches::Result result;
                if (const auto thrown = attempt([&] { result = fly(*ground, plan, number, *ground->car->makeCar()); }))
                    return "!" + thrown->text();
                return " " + bytesOf(result);
            },
        .onAnswer =
            [&](int number, std::string_view bytes) {
                keep(bytes.starts_with('!') ? launches::Result{{plan.launch(number), launches::Ending::Lost},
                                                               {},
                                                               "met " + std::string(bytes.substr(1))}
                                            : launches::resultIn(bytes.substr(1)));
            },
        .onLoss =
            [&](int number, const std::string& what) {
                keep({{plan.launch(number), launches::Ending::Lost}, {}, what});
            },
        .jobs = request.jobs,
        .patience = 60 + ground->rules.seconds * ground->rate / 100};
    batch.run(numbers, request.stop);
    auto tally = tallySoFar();
    if (journal && tally->isComplete())
        journal->finish(tally->results.size(), [&](std::size_t i) { return parts::lineOf(*tally->results[i]); });
    return tally;
}

std::string progressText(const launches::Tally& tally) {
    return progressText(tally.results.size(), tally.planned, tally.seconds);
}

bool launchesAlike(const Setup& a, const Setup& b, bool sealed) {
    const auto sameIn = [&](const Tunable& tunable) {
        const std::string& key = tunable.key;
        const bool bears = key != containment::sealKey && !key.starts_with(launches::replayKey) &&
                           (sealed || !key.starts_with("seal.")) &&
                           (!key.starts_with("driver.") || key == "driver.reverse");
        return !bears || a.tuning.at(key).value == b.tuning.at(key).value;
    };
    TrackInput track = a.request().track;
    track.escapes = sealed ? track.escapes : b.scene.track.escapes;
    return a.simulation == b.simulation && track == b.request().track && a.scene.seed == b.scene.seed &&
           a.scene.rate == b.scene.rate && std::ranges::all_of(a.simulation->tunables, sameIn);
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
