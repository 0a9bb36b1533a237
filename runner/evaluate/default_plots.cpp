#include "runner/evaluate/default_plots.h"

#include "analysis/signals/freezes.h"
#include "core/base/text.h"

#include <QRegularExpression>

#include <ranges>

namespace shakedown {
namespace {

bool isAskedAbout(const Scene& scene, const std::string& channel) {
    const QRegularExpression named("(?<![\\w.])" + QRegularExpression::escape(QString::fromStdString(channel)) +
                                   "(?![\\w.(])");
    return std::ranges::count(scene.moving.names, channel) > 0 ||
           std::ranges::any_of(scene.definitions, [&](const Definition& definition) {
               return definition.kind == Definition::Kind::Check &&
                      definition.formula.find(channel) != std::string::npos &&
                      QString::fromStdString(definition.formula).contains(named);
           });
}

/// Default plots for a log with no layout: channels that its checks name, a speed, channels that change, and a state.
std::vector<Texts> plotsWorthSeeing(const Outcome& outcome) {
    const std::size_t most = outcome.animator ? 3 : 5;
    const auto rank = [&](const Channel& channel) {
        const std::string name = lowered(channel.info.name);
        const auto extent = channel.values.extent();
        if (isAskedAbout(outcome.setup->scene, channel.info.name))
            return 0;
        if (!moves(channel) || extent.high - extent.low < 1e-12)
            return extent.empty() ? 5 : 4;
        if (name == lowered(outcome.run.tables.front().axis.alias) ||
            std::ranges::count(outcome.path, channel.info.name) > 0)
            return 3;
        return name.ends_with("speed") || name.ends_with("velocity") || name.ends_with("rpm") ? 1 : 2;
    };
    std::multimap<int, std::string> ranked;
    std::string state;
    for (const Channel& channel : outcome.run.tables.front().channels) {
        if (channel.info.states.empty())
            ranked.emplace(rank(channel), channel.info.name);
        else if (state.empty() && channel.info.states.size() > 1)
            state = channel.info.name;
    }
    std::vector<Texts> plots;
    for (auto entry = ranked.begin(); entry != ranked.end() && plots.size() < most; ++entry)
        plots.push_back({entry->second});
    if (!state.empty())
        plots.push_back({state});
    return plots;
}

} // namespace

std::vector<Texts> defaultPlotsOf(const Outcome& outcome) {
    std::vector<Texts> plots = outcome.setup->scene.plots;
    if (!plots.empty())
        return plots;
    const std::size_t readouts = outcome.setup->traits().hasOwnWindow ? outcome.run.readouts.size() : 1;
    for (const std::string& name : outcome.run.readouts | std::views::take(readouts))
        plots.push_back({name});
    if (plots.empty() && outcome.run.hasFrames())
        plots = plotsWorthSeeing(outcome);
    const std::size_t most = plots.size() + 3;
    for (const Definition& definition : outcome.setup->scene.definitions)
        if (definition.kind == Definition::Kind::Channel && plots.size() < most &&
            std::ranges::count(plots, Texts{definition.name}) == 0)
            plots.push_back({definition.name});
    return plots;
}

} // namespace shakedown
