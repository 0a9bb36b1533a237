#include "runner/evaluate/cost_report.h"

#include "analysis/signals/statistics.h"

namespace shakedown {

std::vector<Metric> costLinesOf(const Run& run, double evaluationSeconds) {
    std::vector<Metric> lines;
    for (const Cost::Stage& stage : run.hasFrames() ? std::span<const Cost::Stage>() : run.cost.stages)
        lines.push_back({stage.name, stage.seconds * 1e3, "ms"});
    if (!lines.empty())
        lines.push_back({"the whole run", run.cost.totalSeconds * 1e3, "ms"});
    if (!run.hasFrames() || !run.complete)
        return lines;
    double step = 0;
    for (const Cost::Stage& stage : run.cost.stages)
        step += lines.emplace_back(Metric{stage.name, stage.seconds * 1e6, stageUnit}).value;
    if (lines.empty())
        lines.push_back({"reading a row",
                         run.cost.totalSeconds * 1e6 / static_cast<double>(run.tables.front().axis.size()), stageUnit});
    else
        lines.push_back({"a whole step", step, stageUnit});
    lines.push_back({"the whole run", run.cost.totalSeconds * 1e3, "ms"});
    lines.push_back({"formulas and findings", evaluationSeconds * 1e3, "ms"});
    for (const std::string& name : run.cost.counters)
        if (const Series series = findSeries(run, name))
            lines.push_back({name, statisticsOf(series.channel->values, {0, series.axis->size()}).mean});
    return lines;
}

} // namespace shakedown
