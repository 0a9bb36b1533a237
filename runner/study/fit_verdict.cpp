#include "core/base/text.h"
#include "runner/study/fit.h"

namespace shakedown::study {
namespace {

std::string valuesText(const Case& chosen) {
    const std::string text = chosen.text();
    return text.substr(0, text.rfind(", seed "));
}

std::string faultText(const Try& tried) {
    return tried.faults.front() == "error"
               ? "the run fails: " + tried.detail
               : joined(tried.faults, " and ") + (tried.faults.size() == 1 ? " fails (" : " fail (") + tried.detail +
                     ")";
}

Texts missesOf(const Fit& fit) {
    Texts lines;
    for (std::size_t i = 0; i < fit.goals.size(); ++i) {
        const Goal& goal = fit.goals[i];
        const Spread& got = fit.best.goals[i];
        if (got.count < fit.seeds)
            lines.push_back("No values gave " + goal.name + (fit.seeds > 1 ? " on every seed." : " at all."));
        else if (!goal.isMetBy(got.mean) && goal.isMatch)
            lines.push_back("The nearest that " + goal.name + " came to the log is " +
                            quantityText(got.mean, goal.unit) + " RMS, and a match is within " +
                            quantityText(goal.tolerance, goal.unit) + ".");
        else if (!goal.isMetBy(got.mean))
            lines.push_back("The nearest that " + goal.name + " came to " + quantityText(goal.target, goal.unit) +
                            " is " + quantityText(got.mean, goal.unit) + ".");
    }
    if (!fit.best.faults.empty())
        lines.push_back("No values passed every check. With the best values, " + faultText(fit.best) + ".");
    else if (fit.forbidden)
        lines.push_back("The targets are met at " + valuesText(*fit.forbidden) + ", but there " +
                        faultText(*fit.forbidden) + ".");
    for (std::size_t i = 0; !fit.forbidden && i < fit.factors.size(); ++i)
        if (const double share = fit.factors[i].shareOf(std::get<double>(fit.best.values[i]));
            share < 1e-3 || share > 0.999)
            lines.push_back(fit.factors[i].key + " is at its " + (share < 0.5 ? "lower" : "upper") +
                            " bound, so a wider range may do better.");
    if (fit.history.size() + Fit::triesToRound >= fit.mostTries)
        lines.emplace_back("The fit used all the tries that it was allowed.");
    return lines;
}

std::string freshText(const Fit& fit) {
    Texts parts;
    bool holds = fit.fresh->faults.empty();
    for (std::size_t i = 0; i < fit.goals.size(); ++i) {
        const Goal& goal = fit.goals[i];
        const Spread& got = fit.fresh->goals[i];
        if (goal.isMatch) // A log comes from one seed, so other seeds need not match it.
            continue;
        holds = holds && goal.isMetBy(got.mean);
        parts.push_back(
            goal.name + " is " + quantityText(got.mean, goal.unit) +
            (got.deviation() > goal.tolerance / 10 ? " ± " + quantityText(got.deviation(), goal.unit) : ""));
    }
    parts.push_back(fit.fresh->faults.empty() ? "every check passes" : faultText(*fit.fresh));
    return "On " + counted(fit.freshSeeds, "fresh seed") + ", " + joined(parts, ", and ") + "." +
           (holds || fit.seeds > 1 ? "" : " This fit is for one seed; use more seeds to fit their mean.");
}

} // namespace

std::string Fit::progressText() const {
    Texts parts;
    for (std::size_t i = 0; i < best.goals.size(); ++i)
        parts.push_back(goals[i].metric + " is " + quantityText(best.goals[i].mean, goals[i].unit));
    return "Try " + std::to_string(history.size()) + "; with the best values so far, " + joined(parts, ", ");
}

std::vector<Texts> Fit::table() const {
    std::vector<Texts> rows;
    for (std::size_t i = 0; i < best.values.size(); ++i)
        rows.push_back({factors[i].key, valueText(factors[i].present), valueText(best.values[i]),
                        "within " + exactText(factors[i].range->low) + " to " + exactText(factors[i].range->high)});
    for (std::size_t i = 0; i < best.goals.size(); ++i) {
        const auto shown = [&](double value) { return quantityText(value, goals[i].unit); };
        rows.push_back({goals[i].metric, shown(start.goals[i].mean), shown(best.goals[i].mean),
                        (goals[i].isMetBy(best.goals[i].mean) ? "✓ " : "✗ ") +
                            (goals[i].isMatch ? "at most " : shown(goals[i].target) + " ± ") +
                            shown(goals[i].tolerance)});
    }
    return rows;
}

Texts Fit::verdict() const {
    const std::string tries = history.size() == 1 ? "1 try" : std::to_string(history.size()) + " tries";
    if (!isFinished)
        return {"Stopped after " + tries + "."};
    Texts lines{(met() ? "Met, in " : "Not met, after ") + tries +
                (seeds > 1 ? " of " + counted(seeds, "seed") + " each." : ".")};
    if (!best.meets())
        std::ranges::move(missesOf(*this), std::back_inserter(lines));
    else if (!doubt.empty())
        lines.push_back("The result is good on the seeds that were fitted, but " + doubt + ".");
    else
        lines.push_back(freshText(*this));
    for (std::size_t i = 0; i < goals.size(); ++i)
        if (goals[i].isMatch && best.meets() && best.goals[i].mean > 1.15 * goals[i].noise + 0.01 * goals[i].scale)
            lines.push_back(goals[i].name + " differs from the log by more than its noise, " +
                            quantityText(goals[i].noise, goals[i].unit) +
                            ", so these values may be making up for another start, alignment or input.");
    return lines;
}

} // namespace shakedown::study
