#include "runner/launching.h"

#include "analysis/launches/flight.h"
#include "core/run/recorder.h"
#include "runner/workers.h"

namespace shakedown {

namespace {

const launches::TrackSource& trackSourceOf(const Setup& setup) {
    requireTrack(setup);
    return dynamic_cast<const launches::TrackSource&>(*setup.simulation->source);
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
    return ground ? runLaunches(ground, request) : nullptr;
}

std::shared_ptr<const launches::Tally> runLaunches(const std::shared_ptr<const launches::ProvingGround>& ground,
                                                   const LaunchRequest& request) {
    const Stopwatch watch;
    const launches::Plan plan(*ground);
    std::vector<int> numbers = plan.numbers(request.quick);
    // All round the lap from the first second, so that a glance or a cancelled audit is a fair sample.
    std::ranges::stable_sort(numbers, {}, [](int number) { return number % 17; });
    for (const int number : numbers) { // A car that cannot even start is told of once, and not for each launch.
        if (const auto start = plan.startOf(plan.launch(number))) {
            const std::unique_ptr<driving::Car> car = ground->car->makeCar();
            car->place(*start, 0);
            car->step({});
            break;
        }
    }
    launches::Results results;
    const auto tallySoFar = [&] {
        launches::Tally tally(ground, results, numbers.size(), request.quick);
        tally.seconds = watch.seconds();
        return std::make_shared<const launches::Tally>(std::move(tally));
    };
    double due = 0;
    const auto keep = [&](launches::Result result) {
        results.push_back(std::make_shared<const launches::Result>(std::move(result)));
        if (const double now = watch.seconds(); request.onProgress && now >= due) {
            request.onProgress(tallySoFar());
            due = now + std::max(0.25, 30 * (watch.seconds() - now));
        }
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
    return tallySoFar();
}

std::string progressText(const launches::Tally& tally) {
    const auto done = static_cast<double>(tally.results.size());
    const double left = std::ceil(tally.seconds / done * (static_cast<double>(tally.planned) - done));
    return std::to_string(tally.results.size()) + " of " + std::to_string(tally.planned) +
           (tally.seconds < 0.4
                ? ""
                : ", " + (left < 120 ? fixedText(left, 0) + " s" : fixedText(left / 60, 0) + " min") + " left");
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

std::vector<glm::dvec3> placesToSeal(const Setup& setup, const launches::Tally& tally) {
    Binder binder(setup.tuning);
    std::vector<glm::dvec3> places = setup.scene.track.escapes;
    for (const glm::dvec3& place : tally.placesToSeal(containment::bindRules(binder).seal))
        if (std::ranges::count(places, place) == 0)
            places.push_back(place);
    return places;
}

} // namespace shakedown
