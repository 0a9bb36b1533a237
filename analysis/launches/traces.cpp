#include "analysis/launches/traces.h"

namespace shakedown::launches {

Traces tracesOf(const Results& results, const Filter& filter) {
    Traces traces;
    for (const Ending ending : {Ending::Contained, Ending::Pinned, Ending::Perched, Ending::Escaped}) {
        Traces::Group group{nameIn(endingNames(), ending), colourOf(ending), ending == Ending::Contained};
        group.label.front() = static_cast<char>(group.label.front() - 'a' + 'A');
        for (const auto& result : results)
            if (result->ending == ending && !filter.hiddenEndings.contains(ending) && filter.passes(result->launch) &&
                !result->path.empty())
                group.lines.push_back({result->launch.number, {result, &result->path}});
        if (!group.lines.empty())
            traces.groups.push_back(std::move(group));
    }
    return traces;
}

std::map<double, Counts> countsBy(const Results& results, double Launch::*setting, const Filter& filter) {
    std::map<double, Counts> counts;
    for (const auto& result : results)
        if (result->launch.kind != Kind::Drop && filter.passes(result->launch))
            counts[result->launch.*setting].add(*result);
    return counts;
}

} // namespace shakedown::launches
