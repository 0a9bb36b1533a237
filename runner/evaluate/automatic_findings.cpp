#include "runner/evaluate/automatic_findings.h"

#include "analysis/signals/freezes.h"
#include "analysis/signals/watch.h"
#include "core/base/text.h"

namespace shakedown {
namespace {

/// Notes the channels that stand still throughout `run`, and move in `other`.
void expectMotionOf(const Run& other, const std::string& otherName, const Run& run, Expectations& expected) {
    for (const Table& table : run.tables) {
        for (const Channel& channel : table.channels) {
            const Extent<double> extent = channel.values.extent();
            if (const Series theirs = extent.low == extent.high ? findSeries(other, channel.info.name) : Series{};
                theirs && moves({theirs.channel->info,
                                 theirs.channel->values.prefix(theirs.axis->rowsBetween(-unbounded, run.end()).end)}))
                expected.movingElsewhere.try_emplace(channel.info.name, otherName);
        }
    }
}

std::vector<Finding> frozenInRun(const Run& run, const Run& simulated, const Expectations& expected) {
    std::vector<Finding> findings;
    for (std::size_t i = 0; i < simulated.tables.size(); ++i)
        std::ranges::move(frozenFindings(run.tables[i], simulated.tables[i].channels.size(), expected),
                          std::back_inserter(findings));
    return findings;
}

/// Whether the finding starts at a probe's `hold` step. A channel that the probe holds is meant to be still.
bool startsWithProbeStep(const Finding& finding, const Run& run) {
    const auto steps = std::ranges::find(run.records, "probe", &Records::name);
    return steps != run.records.end() && steps->timed() &&
           std::ranges::any_of(steps->rows, [&](const std::vector<Value>& cells) {
               return std::abs(std::get<double>(cells.front()) - finding.time.value_or(missing)) <
                          2.5 * run.tables.front().axis.lengthOf(0) &&
                      valueText(cells.at(cells.size() / 2)).find("hold ") != std::string::npos;
           });
}

/// Whether the finding starts soon after a control was let go, or a step of the probe ended.
bool followsRelease(const Finding& finding, const Outcome& outcome) {
    const auto isJustBefore = [&](double time) {
        return Range{-0.05, 1}.contains(finding.time.value_or(missing) - time);
    };
    const Run& run = outcome.run;
    const auto steps = std::ranges::find(run.records, "probe", &Records::name);
    for (const std::vector<Value>& cells :
         steps == run.records.end() ? std::span<const std::vector<Value>>() : steps->rows)
        if (const double* end = std::get_if<double>(&cells.back());
            end && isJustBefore(*end) && valueText(cells.at(cells.size() / 2)).starts_with("input "))
            return true;
    return std::ranges::any_of(run.drive.value_or(outcome.setup->scene.drive).tracks, [&](const InputTrack& track) {
        return std::ranges::any_of(track.changes, [&](const auto& change) {
            return change.value == 0 && change.time > 0 && isJustBefore(change.time);
        });
    });
}

CheckResult movingCheck(const Run& run, const Texts& declared, std::vector<Finding>& frozen) {
    CheckResult check{"moving", someOf(declared) + " never stand still", true, "never still for a second"};
    const auto fail = [&](const std::string& detail) {
        if (std::exchange(check.passed, false))
            check.detail = detail;
    };
    for (Finding& finding : frozen) {
        if (finding.severity == Severity::Failure) {
            finding.check = check.name;
            fail(finding.message);
        }
    }
    for (const std::string& name : declared) {
        const Series series = findSeries(run, name);
        if (!series || series.channel->values.extent().empty()) {
            fail(inQuotes(name) + " has no values");
            continue;
        }
        if (const auto extent = series.channel->values.extent(); run.duration() < 1 && extent.low == extent.high)
            fail(inQuotes(name) + " never moves in its " + counted(series.axis->size(), "frame"));
        for (const Rows& rows : silencesOf(*series.axis, series.channel->values))
            if (const double seconds = series.axis->between(rows.first, rows.end - 1); seconds >= 1)
                fail(inQuotes(name) + " has no value for " + quantityText(seconds, "s") + " from " +
                     roundedText(series.axis->at(rows.first), 7) + " s");
    }
    return check;
}

} // namespace

std::string divergenceText(const Divergence& divergence) {
    return "frame " + std::to_string(divergence.frame) + " (" + roundedText(divergence.time, 7) + " s), in " +
           inQuotes(divergence.channel) + ": " + divergence.valuesText();
}

Texts differencesOf(const Reference& reference) {
    const Comparison& comparison = reference.comparison;
    Texts phrases;
    if (comparison.first())
        phrases.push_back("they first differ at " + divergenceText(*comparison.first()));
    if (!comparison.mismatch.empty())
        phrases.push_back(comparison.mismatch);
    if (!comparison.onlyInOurs.empty())
        phrases.push_back(reference.name + " lacks " + someOf(comparison.onlyInOurs));
    if (!comparison.onlyInTheirs.empty())
        phrases.push_back("only " + reference.name + " has " + someOf(comparison.onlyInTheirs));
    return phrases;
}

std::vector<Finding> automaticFindingsIn(const Reference& reference, const Outcome& outcome) {
    Expectations expected;
    expectMotionOf(outcome.run, outcome.setup->opening.file, reference.run, expected);
    std::vector<Finding> findings = frozenInRun(reference.run, *reference.simulated, expected);
    std::ranges::copy_if(reference.simulated->findings, std::back_inserter(findings),
                         [](const Finding& finding) { return std::ranges::count(automaticKinds(), finding.kind) > 0; });
    return findings;
}

void addAutomaticFindings(Outcome& outcome) {
    Run& run = outcome.run;
    Expectations expected{outcome.setup->scene.moving.names};
    for (const Reference& reference : outcome.references) {
        expectMotionOf(reference.run, reference.name, run, expected);
        if (reference.isPinned() || reference.problem || reference.comparison.same() || !run.complete)
            continue;
        const Divergence* first = reference.comparison.first();
        Finding& finding = run.findings.emplace_back(Finding{
            "diverged", Severity::Warning,
            "This run is not the same as " + reference.name + ": " + differencesOf(reference).front(),
            "They are aligned " + reference.alignment + "." +
                (first ? " The worst difference is at " + divergenceText(*reference.comparison.worst()) + "." : ""),
            "If the difference is wanted, record the run again, or give a `tolerance`."});
        if (first) {
            finding.time = first->time;
            finding.channels = Texts{first->channel};
        }
    }
    std::vector<Finding> frozen = frozenInRun(run, *outcome.simulated, expected);
    std::erase_if(frozen, [&](const Finding& finding) {
        return finding.severity == Severity::Warning &&
               (startsWithProbeStep(finding, run) || followsRelease(finding, outcome));
    });
    if (!expected.declared.empty())
        outcome.checks.push_back(movingCheck(run, expected.declared, frozen));
    std::ranges::move(frozen, std::back_inserter(run.findings));
    for (const Table& table : std::span(run.tables).first(outcome.simulated->tables.size()))
        for (const auto find : {timeJumpFindings, stalledClockFindings})
            std::ranges::move(find(table.axis), std::back_inserter(run.findings));
}

} // namespace shakedown
