#include "runner/formulas/derived.h"

namespace shakedown {
namespace {

/// Adds `item`, or replaces the item that has the same name.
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
        const Channel* hidden = table.find(definition.name);
        const ChannelInfo info{definition.name, value.unit, definition.formula,
                               hidden ? hidden->info.colour : static_cast<int>(table.channels.size()) + 2,
                               value.states};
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

} // namespace

void addChannels(const Setup& setup, RunScope& scope, const Run& simulated, Run& run) {
    for (const Definition& definition : setup.scene.definitions)
        if (definition.kind == Definition::Kind::Channel && scope.valueOf(definition))
            addChannel(definition, *scope.valueOf(definition), simulated, run);
}

void addMetrics(const Setup& setup, RunScope& scope, bool brokenToo, Run& run) {
    for (const Definition& definition : setup.scene.definitions) {
        if (definition.kind != Definition::Kind::Metric)
            continue;
        if (const std::optional<Operand>& value = scope.valueOf(definition); value || brokenToo)
            addOrReplace(run.metrics,
                         Metric{definition.name, value ? value->number : missing, value ? value->unit : ""},
                         [](const Metric& metric) { return metric.name; });
    }
}

Run withFormulas(const Setup& setup, const Run& simulated) {
    Run run = simulated;
    RunScope scope(setup, simulated);
    addChannels(setup, scope, simulated, run);
    addMetrics(setup, scope, false, run);
    return run;
}

} // namespace shakedown
