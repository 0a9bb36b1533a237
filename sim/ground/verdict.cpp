#include "sim/ground/verdict.h"

#include "core/base/text.h"
#include "sim/ground/visit.h"

namespace shakedown::ground {

namespace {

/// Largest step in the floor along the route. Each point is compared with its two neighbours, so that a steady slope
/// does not count as a step.
double worstStepOf(const Site& site) {
    const double stride = site.floors.bake->cell;
    const auto heightAt = [&](double distance) { return site.floors.used->heightAt(site.route->at(distance)); };
    double worst = 0;
    for (int i = 1; site.route && (i + 1) * stride <= site.route->length(); ++i)
        worst = std::fmax(worst,
                          std::abs(2 * heightAt(i * stride) - heightAt((i - 1) * stride) - heightAt((i + 1) * stride)));
    return site.route ? worst : missing;
}

void measureDrive(Visit& visit, const Parameters& parameters, int rate, std::size_t steps, Verdict& verdict) {
    constexpr std::size_t gaugeEvery = 6;
    const std::vector<double> noPlayer(5, missing);
    Numbers squares{0}; // Running sums of the squared vertical acceleration, in g².
    double driven = 0;
    std::array<double, 3> counts{}; // Steps over 0.5 g; steps with gaps measured; those within the gap limit.
    for (std::size_t step = 0; step < steps && visit.phase == Visit::Phase::Driving; ++step) {
        const float before = visit.state.velocity.y;
        visit.step(noPlayer);
        const double g = (visit.state.velocity.y - before) * static_cast<double>(rate) / 9.81;
        squares.push_back(squares.back() + g * g);
        driven += glm::length(visit.state.velocity) / static_cast<double>(rate);
        counts[0] += std::abs(g) > 0.5 ? 1 : 0;
        if (step % gaugeEvery == 0) {
            ++counts[1];
            counts[2] += std::abs(gap::worstOf(visit.gaps())) <= parameters.gap.limit ? 1 : 0;
        }
    }
    const std::size_t done = squares.size() - 1;
    if (done < 2)
        return;
    const std::size_t second = std::min<std::size_t>(rate, done);
    verdict.roughness = 0;
    for (std::size_t end = second; end <= done; ++end)
        verdict.roughness = std::max(verdict.roughness,
                                     std::sqrt((squares[end] - squares[end - second]) / static_cast<double>(second)));
    verdict.driven = driven;
    verdict.overHalfG = counts[0] / static_cast<double>(done);
    verdict.onCapture = counts[2] / counts[1];
}

Finding faultOf(const Site& site, const Verdict& verdict, const Parameters& parameters) {
    const std::string name = inQuotes(site.name);
    const Space& space = site.capture().space;
    const std::string where =
        space.text(atHeight(site.spawn, site.start ? site.start->position.y : site.floors.bake->low.y));
    if (!site.start)
        return {"off_the_scan", Severity::Failure, name + ": the spawn at " + where + " has a wheel off the scan",
                "The scan lies between " + space.text(space.fromFile(site.capture().low)) + " and " +
                    space.text(space.fromFile(site.capture().high)) + ".",
                "Move the start onto the scan, in the capture's own coordinates."};
    if (verdict.lacksFloor)
        return {"no_floor", Severity::Failure,
                name + ": the " + site.floors.usedName + " is missing under the spawn at " + where,
                "The floor is read in the capture's coordinates, with " + upAxisLabel(space.up) +
                    " up. The map shows where the floor is missing.",
                "Give the place the `transform` that converts its capture to the game's coordinates."};
    if (std::isnan(verdict.wheelGap))
        return {"unknown_gap", Severity::Failure, name + ": the gap between the wheels and the road is unknown",
                verdict.restsOn == "nothing"
                    ? "The car did not come to rest before the run ended."
                    : "A wheel at " + where + " has too few scan points around it. The capture's points are " +
                          roundedText(site.capture().spacing, 2) + " m apart.",
                verdict.restsOn == "nothing"
                    ? "Make `seconds` longer."
                    : "Move the start, or set gap.radius=" +
                          exactText(niceCeiling(std::max(2.0 * site.capture().spacing, 1.1 * parameters.gap.radius))) +
                          "."};
    Finding finding{"wheel_gap", Severity::Failure,
                    name + ": a wheel rests " + fixedText(std::abs(verdict.wheelGap), 2) + " m " +
                        (verdict.wheelGap < 0 ? "under" : "over") + " the road, on the " + verdict.restsOn,
                    "The floor that the car rests on is not at the height of the scanned road.",
                    "Look at the map and the section, and bake or export the floor again."};
    if (verdict.timedOut) {
        finding.why = "The ground had not loaded by the time-out, so the car landed on the backstop plane.";
        finding.remedy = "Find why the ground does not load.";
    } else if (site.floors.usedName == "backstop") {
        finding.why =
            "The backstop is one flat plane, so it matches the road only at the spot where its height was taken.";
        finding.remedy = "Use the baked ground.";
    } else if (verdict.restsOn == "backstop" && !parameters.spawn.wait) {
        finding.why = "The car fell before the ground had loaded, and the ground then appeared above the car. "
                      "Resetting the car would only hide the problem.";
        finding.remedy = "Switch on spawn.wait.";
    }
    return finding;
}

Verdict measured(const Site& site, const Parameters& parameters, int rate, std::size_t steps) {
    Verdict verdict{site.name};
    if (!site.start)
        return verdict;
    Visit visit(site, parameters, rate);
    const std::vector<double> noPlayer(5, missing);
    for (; steps > 0 && visit.phase < Visit::Phase::Driving; --steps)
        visit.step(noPlayer);
    verdict.landingSpeed = visit.landingSpeed;
    verdict.overBackstop = site.floors.bake->near(site.spawn).ground - site.floors.backstop;
    verdict.step = worstStepOf(site);
    if (visit.phase < Visit::Phase::Driving)
        return verdict;
    verdict.wheelGap = gap::worstOf(visit.gaps());
    verdict.restsOn = visit.isOnBackstop() ? "backstop" : site.floors.usedName;
    verdict.restedAt = visit.time();
    verdict.timedOut = !visit.hasGround;
    verdict.lacksFloor = std::isnan(site.floors.used->heightAt(site.start->position));
    if (verdict.lacksFloor) // Fail even if the backstop happens to be near the road.
        verdict.wheelGap = missing;
    measureDrive(visit, parameters, rate, steps, verdict);
    return verdict;
}

} // namespace

Verdict verdictOn(const Site& site, const Parameters& parameters, int rate, std::size_t steps) {
    Verdict verdict = measured(site, parameters, rate, steps);
    if (!(std::abs(verdict.wheelGap) <= parameters.gap.limit))
        verdict.fault = faultOf(site, verdict, parameters);
    return verdict;
}

void reportPlaces(const std::vector<Verdict>& verdicts, Sink& sink) {
    std::vector<gap::PlaceRow> rows;
    for (const Verdict& v : verdicts) {
        rows.push_back(
            {v.name,
             v.wheelGap,
             v.fault,
             {v.restsOn, v.landingSpeed, v.onCapture, v.overHalfG, v.roughness, v.step, v.driven, v.overBackstop}});
        if (v.fault)
            rows.back().fault->time = v.restedAt;
    }
    gap::PlaceReport report = gap::reportOn(rows, {{"rests_on"},
                                                   {"landing_speed", "m/s"},
                                                   {"on_capture"},
                                                   {"over_half_g"},
                                                   {"roughness", "g"},
                                                   {"step", "m"},
                                                   {"driven", "m"},
                                                   {"over_backstop", "m"}});
    copyToSink({.records = {std::move(report.table)},
                .findings = std::move(report.findings),
                .metrics = std::move(report.metrics)},
               sink);
}

} // namespace shakedown::ground
