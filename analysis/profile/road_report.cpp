#include "analysis/profile/road_report.h"

#include "core/base/limits.h"

#include <cmath>

namespace shakedown {
namespace {

std::string percent(double grade) {
    return fixedText(grade * 100, 2) + "%";
}

Finding stallFinding(const Band& band, const std::string& surface, const StartRule& rule, double threshold,
                     const RoadQuestions& questions) {
    const bool everywhere = std::isnan(threshold);
    return {band.severity == Severity::Failure ? "stall_band" : "stall_band_grass",
            band.severity,
            (band.severity == Severity::Failure ? "Stall band, " : "Stall band on " + surface + ", ") +
                fixedText(band.from, 0) + " to " + fixedText(band.to, 0) + " m, peak grade " + percent(band.peak),
            "A cart that stops here never starts again: at the peak grade, gravity and rolling resistance give it an "
            "acceleration of " +
                roundedText(rule(band.peak), 3) + " m/s², and it cannot roll back. " +
                (everywhere ? "No grade is steep enough to start the cart."
                            : "The cart starts only on grades below " + percent(threshold) + "."),
            everywhere ? "Raise gravity, or lower the rolling resistance."
                       : questions.stallRemedy(fixedText(threshold, 4) + " (" + percent(threshold) + ")"),
            std::nullopt,
            band};
}

void reportStalls(Profile& profile, const RoadQuestions& questions, Sink& sink) {
    const Column grades = profile.table.find("grade")->values;
    const Stalls tarmac = findStalls(profile.table.axis, grades, questions.onTarmac, Severity::Failure);
    const Stalls grass =
        questions.onGrass ? findStalls(profile.table.axis, grades, questions.onGrass, Severity::Warning) : Stalls();
    sink.addMetric({"stall_bands", static_cast<double>(tarmac.bands.size())});
    sink.addMetric({"stall_length", tarmac.length, "m"});
    if (questions.onGrass)
        sink.addMetric({"stall_length_grass", grass.length, "m"});
    sink.addMetric({"stall_grade", tarmac.threshold, "m/m"});
    profile.table.channels.push_back(
        {{"start_accel", "m/s²", "Acceleration of a stopped cart on tarmac, from gravity and rolling resistance alone",
          3},
         tarmac.startAcceleration});
    profile.thresholds.push_back(
        {"grade", questions.onGrass ? "tarmac" : "stall", tarmac.threshold, Severity::Failure});
    if (questions.onGrass) {
        sink.addMetric({"stall_grade_grass", grass.threshold, "m/m"});
        profile.table.channels.push_back(
            {{"start_accel_grass", "m/s²",
              "Acceleration of a stopped cart on grass, from gravity and rolling resistance alone", 2},
             grass.startAcceleration});
        profile.thresholds.push_back({"grade", "grass", grass.threshold, Severity::Warning});
    }

    Records table{"stall bands", {{"from", "m"}, {"to", "m"}, {"length", "m"}, {"peak", "m/m"}, {"surface", ""}}};
    table.needsRows = false;
    const auto list = [&](const Stalls& stalls, const StartRule& rule, const std::string& surface,
                          const std::vector<Band>& told) {
        std::size_t findings = 0;
        for (const Band& band : stalls.bands) {
            table.rows.push_back({band.from, band.to, band.to - band.from, band.peak, surface});
            profile.bands.push_back(band);
            const auto next = std::ranges::lower_bound(told, band.from, {}, &Band::to);
            if ((next == told.end() || next->from > band.to) && findings++ < limits::findingsOfAKind)
                sink.addFinding(stallFinding(band, surface, rule, stalls.threshold, questions));
        }
    };
    list(tarmac, questions.onTarmac, questions.onGrass ? "tarmac" : "any", {});
    list(grass, questions.onGrass, "grass", tarmac.bands); // A grass band that overlaps a tarmac band gets no finding.
    sink.addRecords(std::move(table));
}

void reportCreases(Profile& profile, const RoadQuestions& questions, Sink& sink) {
    Records table{"creases", {{"at", "m"}, {"jump", "m/m"}}};
    table.needsRows = false;
    for (const Crease& crease : findCreases(questions.steps, questions.leastCrease)) {
        const Band mark{crease.at, crease.at, crease.jump, Severity::Warning};
        table.rows.push_back({crease.at, crease.jump});
        profile.bands.push_back(mark);
        if (table.rows.size() <= limits::findingsOfAKind)
            sink.addFinding(
                {"crease", Severity::Warning,
                 "Crease at " + fixedText(crease.at, 0) + " m: the grade " + (crease.jump > 0 ? "rises " : "drops ") +
                     fixedText(std::abs(crease.jump) * 100, 1) + " percentage points",
                 crease.jump > 0
                     ? "The road bends sharply upward here, which jolts a cart."
                     : "The road bends sharply downward here, so a cart leaves the ground at almost any speed.",
                 questions.creaseRemedy, std::nullopt, mark});
    }
    sink.addMetric({"creases", static_cast<double>(table.rows.size())});
    sink.addRecords(std::move(table));
}

} // namespace

void reportRoad(Profile profile, const RoadQuestions& questions, Sink& sink) {
    if (questions.onTarmac)
        reportStalls(profile, questions, sink);
    reportCreases(profile, questions, sink);
    sink.addProfile(std::move(profile));
}

} // namespace shakedown
