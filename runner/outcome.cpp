#include "runner/outcome.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "runner/checks.h"

#include <utility>

namespace shakedown {
namespace {

/// Adds `item`, or puts it in place of the one of its name.
template <class Item, class Name>
void addOrReplace(std::vector<Item>& items, Item item, Name nameOf) {
    const auto same = std::ranges::find(items, nameOf(item), nameOf);
    if (same == items.end())
        items.push_back(std::move(item));
    else
        *same = std::move(item);
}

void addChannel(const Definition& definition, const Operand& value, const Run& simulated, Run& run) {
    const auto addTo = [&](Table& table) {
        const ChannelInfo info{definition.name, value.unit, definition.formula,
                               static_cast<int>(table.channels.size()) + 2, value.states};
        addOrReplace(table.channels, Channel{info, value.column},
                     [](const Channel& channel) { return channel.info.name; });
    };
    for (std::size_t i = 0; i < simulated.tables.size(); ++i)
        if (value.axis == &simulated.tables[i].axis)
            addTo(run.tables[i]);
    for (std::size_t i = 0; i < simulated.profiles.size(); ++i)
        if (value.axis == &simulated.profiles[i].table.axis)
            addTo(run.profiles[i].table);
}

void findUnknownPlots(Outcome& outcome) {
    const Scene& scene = outcome.setup->scene;
    Texts known;
    for (const Table& table : outcome.run.tables)
        for (const Channel& channel : table.channels)
            known.push_back(channel.info.name);
    for (const Texts& plot : scene.plots)
        for (const std::string& name : plot)
            if (std::ranges::count(known, name) == 0)
                outcome.problems.push_back(
                    {{.name = "plots", .formula = name, .place = scene.plotsPlace},
                     {0, name.size()},
                     "there is no channel " + inQuotes(name) + " to plot against time" + didYouMean(name, known)});
}

void judgeChecks(RunScope& scope, Outcome& outcome) {
    Run& run = outcome.run;
    std::vector<Finding> fromSource = std::exchange(run.findings, {});
    if (run.stoppedAtNonFinite)
        outcome.checks.push_back(
            {"finite", "every value is finite", false, "the run stopped at a value that is not finite"});
    for (const Definition& definition : outcome.setup->scene.definitions) {
        if (definition.kind != Definition::Kind::Check)
            continue;
        const CheckResult& result = outcome.checks.emplace_back(judge(definition, scope));
        if (!result.passed && run.complete)
            reportFailure(definition, result, run);
    }
    std::ranges::move(fromSource, std::back_inserter(run.findings));
    std::ranges::stable_sort(run.findings, std::greater(), &Finding::severity);
    for (Finding& finding : run.findings)
        if (finding.stretch && !finding.time)
            finding.time = timeAtDistance(*outcome.simulated, finding.stretch->from);
}

} // namespace

Diagnostic FormulaProblem::diagnostic() const {
    const std::string_view formula = definition.formula;
    const std::size_t lead = characterCount(formula.substr(0, span.begin));
    const std::size_t width =
        std::max<std::size_t>(1, characterCount(formula.substr(span.begin, span.end - span.begin)));
    return {definition.place, "in " + inQuotes(definition.name) + ": " + message + "\n    " + onOneLine(formula) +
                                  "\n    " + std::string(lead, ' ') + std::string(width, '^')};
}

std::vector<Band> Outcome::failedSpans() const {
    std::vector<Band> spans;
    for (const CheckResult& check : checks)
        if (check.extent == CheckResult::Extent::EveryFrame)
            spans.insert(spans.end(), check.spans.begin(), check.spans.end());
    return spans;
}

Outcome evaluate(std::shared_ptr<const Setup> setup, std::shared_ptr<const Run> simulated) {
    Outcome outcome{std::move(setup), std::move(simulated)};
    outcome.run = *outcome.simulated;
    RunScope scope(*outcome.setup, *outcome.simulated);
    for (const Definition& definition : outcome.setup->scene.definitions) {
        if (definition.kind == Definition::Kind::Check)
            continue;
        const std::optional<Operand>& value = scope.valueOf(definition);
        if (definition.kind == Definition::Kind::Metric)
            addOrReplace(outcome.run.metrics,
                         Metric{definition.name, value ? value->number : missing, value ? value->unit : ""},
                         [](const Metric& metric) { return metric.name; });
        else if (value)
            addChannel(definition, *value, *outcome.simulated, outcome.run);
    }
    judgeChecks(scope, outcome);
    outcome.problems = scope.problems();
    if (outcome.problems.empty()) // A broken formula leaves its channel out.
        findUnknownPlots(outcome);
    return outcome;
}

} // namespace shakedown
