#include "analysis/constraints/solver_drawing.h"

#include "core/draw/parts.h"

#include <algorithm>
#include <cmath>

namespace shakedown {

void drawSolver(std::span<const glm::dvec3> positions, std::span<const Link> links, std::size_t pushed,
                const SolverReading& reading, float thickness, Drawing& drawing) {
    constexpr double reddestStrain = 0.05;
    if (reading.residuals.empty())
        return;
    Strokes collars{
        .id = "strain", .layer = "Strain", .radius = thickness * 1.2F, .about = {"The solver", {"solver."}}};
    for (const Link& link : links)
        collars.lines.push_back({glm::mix(positions[link.a], positions[link.b], 0.46),
                                 glm::mix(positions[link.a], positions[link.b], 0.54),
                                 alarmColour(std::abs(strainOf(link, positions)) / reddestStrain)});
    drawing.strokes.push_back(std::move(collars));
    drawing.caption = "Bands on links: blue is no strain, red is 5%.";
    if (std::isnan(reading.removed))
        return;

    const glm::vec3 at = positions[pushed];
    drawing.strokes.push_back({.id = "pushed",
                               .layer = "Force removed",
                               .lines = {{at, at, alarmColour(reading.removed)}},
                               .radius = thickness * 2.1F,
                               .about = {"The push", {"push."}}});
    drawing.caption += " Ball: blue if the solver keeps the push, red if it removes all of it.";

    const glm::dvec3 push = reading.along + reading.across;
    const double longest = 36 * thickness;
    const double scale = longest * std::tanh(glm::length(push) / 30) / glm::length(push); // Half length at 16 m/s².
    for (const auto& [channel, part] : {std::pair("push.total", push), std::pair("push.along", reading.along),
                                        std::pair("push.across", reading.across)})
        drawing.arrows.push_back({"Push", channel, at, at + glm::vec3(part * scale)});
}

} // namespace shakedown
