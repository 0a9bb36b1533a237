#include "runner/formulas/reference.h"

#include "analysis/compare/alignment.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/tuning/units.h"
#include "runner/formulas/derived.h"
#include "runner/formulas/run_scope.h"

namespace shakedown {
namespace {

/// The other run, with each paired channel under the main run's name for it, and in the main run's unit.
Run pairedRun(const Scene& scene, const Run& ours, const OtherRun& other) {
    Run run = *other.simulated;
    for (const auto& pair : scene.compare.pairs) {
        const std::string& own = pair.first;
        const std::string& theirs = pair.second;
        if (!findSeries(*other.simulated, theirs))
            continue;
        const auto formula = std::ranges::find(scene.definitions, own, &Definition::name);
        const Series partner = findSeries(ours, own);
        const std::string unit =
            partner ? partner.channel->info.unit : (formula == scene.definitions.end() ? "" : formula->unit);
        for (Table& table : run.tables) {
            std::erase_if(table.channels,
                          [&](const Channel& channel) { return channel.info.name == own && own != theirs; });
            const auto channel =
                std::ranges::find(table.channels, theirs, [](const Channel& it) { return it.info.name; });
            if (channel == table.channels.end())
                continue;
            channel->info.name = own;
            if (const double factor = unitFactor(channel->info.unit, unit).value_or(1); factor != 1) {
                channel->values =
                    columnOf(channel->values.size(), [&](std::size_t row) { return channel->values[row] * factor; });
                channel->info.unit = unit;
            }
        }
    }
    return run;
}

/// The other run's setup, with the main scene's channels and metrics where it has none of that name.
Setup withFormulasOf(const Setup& main, const OtherRun& other, const Run& paired) {
    Setup setup = *other.setup;
    for (const Definition& definition : main.scene.definitions)
        if (definition.kind != Definition::Kind::Check && !findSeries(paired, definition.name) &&
            std::ranges::count(setup.scene.definitions, definition.name, &Definition::name) == 0)
            setup.scene.definitions.push_back(definition);
    return setup;
}

std::optional<double> firstEventNamed(const Run& run, const std::string& name) {
    for (const Records& records : run.records)
        for (const std::vector<Value>& cells : records.rows)
            if (records.timed() && (records.name == name || std::ranges::count(cells, Value(name)) > 0))
                return std::get<double>(cells.front());
    for (const Table& table : run.tables) { // A log's events are states.
        for (const Channel& channel : table.channels) {
            const auto state = std::ranges::find(channel.info.states, name);
            for (std::size_t row = 0; state != channel.info.states.end() && row < table.axis.size(); ++row)
                if (channel.values[row] == static_cast<double>(state - channel.info.states.begin()))
                    return table.axis.at(row);
        }
    }
    return std::nullopt;
}

/// What one run is aligned by: the time of an event, or its progress at each row.
struct Landmark {
    std::optional<double> time;
    Operand progress;
};

Landmark landmarkOf(const LocatedText& align, const Setup& setup, const Run& run, const std::string& runName) {
    if (const auto time = findSeries(run, align.text) ? std::nullopt : firstEventNamed(run, align.text))
        return {time};
    const auto refuse = [&](const std::string& cause) {
        return InputError(align.location, "cannot align " + runName + " by " + inQuotes(align.text) + ": " + cause);
    };
    RunScope scope(setup, run);
    Operand value;
    try {
        value = findSeries(run, align.text) ? scope.lookUp(align.text, {})
                                            : evaluateFormula(parseFormula(align.text), scope);
    } catch (const FormulaError& error) {
        throw refuse(std::string("it has no such event, and ") + error.what());
    }
    if (!value.axis)
        return std::isnan(value.number) ? throw refuse("its value is missing") : Landmark{value.number};
    if (scope.riderOf(*value.axis) || scope.recordsOf(*value.axis))
        throw refuse("its values belong to a profile or a table; name a channel that changes over time");
    if (!value.truth && value.states.empty())
        return {std::nullopt, value};
    for (std::size_t row = 0; row < value.axis->size(); ++row)
        if (isTrue(value[row]))
            return {value.axis->at(row)};
    throw refuse("the condition is never true");
}

TimeMap timeMapFor(const Setup& setup, const Run& ours, const Setup& theirSetup, const Run& theirs,
                   Reference& reference) {
    const std::optional<LocatedText>& align = setup.scene.compare.align;
    const bool apart = theirs.start() > ours.end() || theirs.end() < ours.start();
    reference.alignedByTime = align ? align->text == "time" : !apart;
    if (reference.alignedByTime) {
        reference.alignment = "by time";
        return {};
    }
    if (!align || align->text == "start") {
        reference.alignment = align ? "at their starts" : "at their starts, as their times do not overlap";
        return TimeMap(ours.start() - theirs.start());
    }
    const Landmark our = landmarkOf(*align, setup, ours, "this run");
    const Landmark their = landmarkOf(*align, theirSetup, theirs, reference.name);
    if (our.time && their.time) {
        reference.alignment = "at the first " + align->text + " (" + roundedText(*our.time, 6) + " s and " +
                              roundedText(*their.time, 6) + " s)";
        return TimeMap(*our.time - *their.time);
    }
    reference.alignment = "by " + align->text;
    const auto map = our.time || their.time ? std::nullopt
                                            : TimeMap::byProgress(*our.progress.axis, our.progress.column,
                                                                  *their.progress.axis, their.progress.column);
    if (!map)
        throw InputError(align->location, "cannot align " + reference.name + " by " + inQuotes(align->text) +
                                              ": the two runs cover no stretch of it in common");
    return *map;
}

/// Describes a difference between two runs that is not in any one channel, such as their lengths. Empty if none.
std::string mismatchOf(const Run& ours, const Reference& reference, bool exact) {
    const Run& theirs = reference.run;
    const auto compared = [](const ChannelDifference& channel) { return channel.compared > 0; };
    if (reference.comparison.channels.empty())
        return "they have no channel in common";
    if (std::ranges::none_of(reference.comparison.channels, compared))
        return "they have no time in common";
    if (!reference.comparison.mismatch.empty())
        return reference.comparison.mismatch;
    // Runs at different rates may end up to one frame of the slower run apart.
    const double ourStep = ours.tables.front().axis.usualStep();
    const double theirStep = reference.ownClock.usualStep();
    const double slack = std::max(ourStep, theirStep) * (std::abs(ourStep - theirStep) > ourStep / 100 ? 1 : 0.5);
    if (reference.alignedByTime &&
        (std::abs(ours.start() - theirs.start()) > slack || std::abs(ours.end() - theirs.end()) > slack))
        return "one runs from " + roundedText(ours.start(), 7) + " to " + roundedText(ours.end(), 7) +
               " s, and the other from " + roundedText(theirs.start(), 7) + " to " + roundedText(theirs.end(), 7) +
               " s";
    const double shared = std::min(ours.end(), theirs.end()) - std::max(ours.start(), theirs.start());
    if (const double longer = std::max(ours.duration(), theirs.duration()); 2 * (shared + slack) < longer)
        return "they have only " + quantityText(shared, "s") + " of " + quantityText(longer, "s") + " in common";
    for (std::size_t i = 0; exact && i < std::min(ours.keyframes.size(), theirs.keyframes.size()); ++i)
        if (ours.keyframes[i].frame == theirs.keyframes[i].frame && ours.keyframes[i].hash != theirs.keyframes[i].hash)
            return "their channels agree, but the simulation's state differs by frame " +
                   std::to_string(ours.keyframes[i].frame);
    return "";
}

template <class Runs, class ItemsOf>
std::vector<SideBySide> differing(const Runs& runs, ItemsOf forEachItem) {
    std::vector<SideBySide> rows;
    std::unordered_map<std::string, std::size_t> rowOf;
    std::vector<bool> hasAny(runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
        forEachItem(runs[i], [&](const std::string& name, const std::string& unit, Value value) {
            if (rowOf.try_emplace(name, rows.size()).second)
                rows.push_back({name, unit, std::vector<Value>(runs.size())});
            rows[rowOf.at(name)].values[i] = std::move(value);
            hasAny[i] = true;
        });
    }
    // Drop the rows that agree. A run with no items at all, such as a log with no tunables, is ignored.
    std::erase_if(rows, [&](const SideBySide& row) {
        const Value& first = row.values[std::find(hasAny.begin(), hasAny.end(), true) - hasAny.begin()];
        for (std::size_t i = 0; i < runs.size(); ++i)
            if (hasAny[i] && !sameValue(first, row.values[i]))
                return false;
        return true;
    });
    return rows;
}

} // namespace

Reference alignedReference(const Setup& setup, const Run& simulated, const OtherRun& other) {
    Reference reference{other};
    if (!reference.problem && (!simulated.hasFrames() || !other.simulated->hasFrames()))
        reference.problem = Diagnostic{{simulated.hasFrames() ? other.file : setup.opening.file},
                                       "there are no frames to compare; name a log, a recording or a scene that runs"};
    if (reference.problem)
        return reference;
    const Run paired = pairedRun(setup.scene, simulated, other);
    const Setup theirSetup = withFormulasOf(setup, other, paired);
    reference.run = withFormulas(theirSetup, paired);
    reference.ownClock = reference.run.tables.front().axis;
    reference.problem = attempt([&] {
        const TimeMap map = timeMapFor(setup, simulated, theirSetup, paired, reference);
        for (Table& table : reference.run.tables)
            table.axis = map.applied(table.axis);
    });
    if (reference.problem)
        reference.run.tables.clear();
    return reference;
}

void compareWith(const Setup& setup, const Run& run, Reference& reference) {
    if (reference.problem)
        return;
    const CompareSettings& settings = setup.scene.compare;
    Texts named = settings.tolerances.channels();
    named.insert(named.end(), settings.channels.begin(), settings.channels.end());
    for (const auto& [own, theirs] : settings.pairs) {
        named.push_back(own);
        if (!reference.isPinned() && !findSeries(reference.run, own))
            reference.problem =
                Diagnostic{{setup.scene.file},
                           "`pair` names " + inQuotes(theirs) + ", but " + reference.name + " has no such channel" +
                               didYouMean(theirs, channelNamesOf(reference.run))};
    }
    for (const std::string& name : named)
        if (!findSeries(run, name) && !findSeries(reference.run, name))
            reference.problem = Diagnostic{settings.location, "there is no channel " + inQuotes(name) + " to compare" +
                                                                  didYouMean(name, channelNamesOf(run))};
    Comparison& comparison = reference.comparison =
        compareRuns(run, reference.run, settings.tolerances, settings.channels);
    // A formula that only one of the two scenes can evaluate does not count as a difference between the runs.
    const auto isFormulaOf = [](const Setup& owner) {
        return [&owner](const std::string& name) {
            return std::ranges::count(owner.scene.definitions, name, &Definition::name) > 0;
        };
    };
    std::erase_if(comparison.onlyInOurs, isFormulaOf(setup));
    std::erase_if(comparison.onlyInTheirs, isFormulaOf(*reference.setup));
    const bool identical = std::ranges::none_of(
        comparison.channels, [](const ChannelDifference& channel) { return channel.worst.has_value(); });
    comparison.mismatch =
        mismatchOf(run, reference,
                   identical && settings.channels.empty() && settings.tolerances.empty() && reference.alignedByTime);
}

std::string differenceName(const std::string& channel) {
    return "diff." + channel;
}

std::optional<std::string> differenceNamed(const std::string& name) {
    const std::string lead = differenceName("");
    return name.starts_with(lead) ? std::optional(name.substr(lead.size())) : std::nullopt;
}

bool hasDifference(const Run& run, const Reference& reference, const std::string& channel) {
    const Series ours = findSeries(run, channel);
    return ours && findSeries(reference.run, channel) &&
           (ours.channel->info.states.empty() || ours.channel->info.isSwitch());
}

std::optional<Channel> differenceOf(const Run& run, const Reference& reference, const std::string& channel) {
    if (!hasDifference(run, reference, channel))
        return std::nullopt;
    const Series ours = findSeries(run, channel);
    const Series theirs = findSeries(reference.run, channel);
    const Column other = resampledOnto(*ours.axis, *theirs.axis, *theirs.channel);
    const ChannelInfo& info = ours.channel->info;
    return Channel{{differenceName(channel), info.unit, "This run minus " + reference.name, info.colour},
                   columnOf(other.size(),
                            [&](std::size_t row) { return finiteOrMissing(ours.channel->values[row] - other[row]); })};
}

Texts SideBySide::texts() const {
    const ShownUnit shown = shownUnit(unit);
    for (int digits = 4;; digits += 3) {
        Texts all;
        for (const Value& value : values) {
            const auto* number = std::get_if<double>(&value);
            if (number && !std::isnan(*number))
                all.push_back(roundedText(*number * shown.factor, digits) +
                              (shown.unit.empty() ? "" : " " + shown.unit));
            else
                all.push_back(number || std::holds_alternative<std::monostate>(value) ? "–" : valueText(value));
        }
        if (digits > 15 || std::ranges::count(all, all.front()) < std::ssize(all))
            return all;
    }
}

std::vector<SideBySide> differingTunables(const Setup& setup, std::span<const Reference> references) {
    std::vector<const Setup*> setups{&setup};
    for (const Reference& reference : references)
        setups.push_back(reference.setup.get());
    return differing(setups, [](const Setup* each, const auto& add) {
        if (!each)
            return;
        if (each->simulation() || (each->source->provenance() && !each->source->provenance()->simulation.empty()))
            add("seed", "", static_cast<double>(each->scene.seed));
        for (const Setting& setting : each->tuning.settings())
            add(setting.about.key, setting.about.unit, setting.value);
    });
}

std::vector<SideBySide> differingMetrics(const Run& run, std::span<const Reference> references) {
    std::vector<const Run*> runs{&run};
    for (const Reference& reference : references)
        runs.push_back(&reference.run);
    return differing(runs, [](const Run* each, const auto& add) {
        for (const Metric& metric : each->metrics)
            add(metric.name, metric.unit, metric.value);
    });
}

} // namespace shakedown
