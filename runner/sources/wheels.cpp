#include "runner/sources/wheels.h"

#include "analysis/places/place_report.h"
#include "core/base/text.h"

namespace shakedown::game {
namespace {

gap::Rules gapRulesIn(const Tuning& tuning) {
    Binder binder(tuning);
    return gap::bindRules(binder);
}

Finding faultIn(const WheelVerdict& verdict) {
    const std::string name = inQuotes(verdict.place);
    if (!verdict.reportsWheels)
        return {"unknown_gap", Severity::Failure, name + ": the game reports no wheels",
                "The gap to the road cannot be measured without the wheels' contact points.",
                "Add `wheels()` to the game."};
    if (std::isnan(verdict.touchedAt))
        return {"unknown_gap", Severity::Failure, name + ": no wheel ever touches anything",
                "The car fell for the whole run, as it does when it spawns before its ground.",
                "Hold the car still until its ground has loaded."};
    if (std::isnan(verdict.gap))
        return {"unknown_gap",
                Severity::Failure,
                name + ": the gap is unknown",
                "The capture has too few points near the wheels.",
                "Give the place the `transform` that takes its capture into the game, or raise gap.radius.",
                verdict.touchedAt};
    return {"wheel_gap",
            Severity::Failure,
            name + ": a wheel rests " + fixedText(std::abs(verdict.gap), 2) + " m " +
                (verdict.gap < 0 ? "under" : "over") + " the road",
            verdict.gap < 0
                ? "The car is on something beneath the road that the player sees, as when it falls to a backstop "
                  "before its ground has loaded."
                : "The game's floor is above the road that the player sees.",
            verdict.gap < 0
                ? "Hold the car still until its ground has loaded, and check that the floor was made from this scan."
                : "Bake the floor again, and check where the game puts it.",
            verdict.touchedAt};
}

} // namespace

WheelGauge gaugeOf(const Tuning& tuning, std::shared_ptr<const Capture> capture) {
    const gap::Rules rules = gapRulesIn(tuning);
    return {std::move(capture), rules.radius, rules.leastPoints};
}

WheelVerdict verdictOn(const Run& run, const Tuning& tuning, std::string place) {
    const Series worst = findSeries(run, "gap.worst");
    const Series down = findSeries(run, "gap.wheels_down");
    WheelVerdict verdict{.place = std::move(place), .reportsWheels = worst && down};
    Numbers gaps;
    double touching = 0;
    for (std::size_t row = 0; verdict.reportsWheels && row < worst.axis->size(); ++row) {
        if (down.channel->values[row] > 0 && touching++ == 0)
            verdict.touchedAt = worst.axis->at(row);
        if (!std::isnan(worst.channel->values[row]))
            gaps.push_back(worst.channel->values[row]);
    }
    if (gaps.empty())
        return verdict;
    const double limit = gapRulesIn(tuning).limit;
    verdict.onCapture =
        static_cast<double>(std::ranges::count_if(gaps, [&](double gap) { return std::abs(gap) <= limit; })) / touching;
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, middle, {}, [](double gap) { return std::abs(gap); });
    verdict.gap = *middle;
    return verdict;
}

void reportWheels(const std::vector<WheelVerdict>& verdicts, const Tuning& tuning, Run& run) {
    std::vector<gap::PlaceRow> rows;
    for (const WheelVerdict& verdict : verdicts) {
        const bool isOn = std::abs(verdict.gap) <= gapRulesIn(tuning).limit;
        rows.push_back({verdict.place,
                        verdict.gap,
                        isOn ? std::nullopt : std::optional(faultIn(verdict)),
                        {verdict.onCapture, verdict.touchedAt}});
    }
    gap::PlaceReport report = gap::reportOn(rows, {{"on_capture"}, {"touched_at", "s"}});
    run.records.push_back(std::move(report.table));
    std::ranges::move(report.metrics, std::back_inserter(run.metrics));
    std::ranges::move(report.findings, std::back_inserter(run.findings));
}

} // namespace shakedown::game
