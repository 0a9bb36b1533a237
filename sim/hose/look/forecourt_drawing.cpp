#include "sim/hose/look/forecourt_drawing.h"

#include "analysis/constraints/solver_drawing.h"
#include "sim/hose/look/station.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace shakedown::hose {
namespace {

constexpr float hoseRadius = 0.036F;

/// Draws each link separately, so that it can be clicked. A link's middle is exact, and its ends are rounded off.
void addHose(const std::vector<glm::dvec3>& nodes, Drawing& drawing) {
    const auto bendAt = [&](std::size_t node) {
        return node == 0 || node + 1 == nodes.size() ? nodes[node]
                                                     : nodes[node] * 0.85 + (nodes[node - 1] + nodes[node + 1]) * 0.075;
    };
    for (std::size_t link = 1; link < nodes.size(); ++link) {
        const std::string number = std::to_string(link);
        const std::array<glm::vec3, 4> points{bendAt(link - 1), glm::mix(nodes[link - 1], nodes[link], 0.3),
                                              glm::mix(nodes[link - 1], nodes[link], 0.7), bendAt(link)};
        Strokes& strokes = drawing.strokes.emplace_back(
            Strokes{"link " + number,
                    "Hose",
                    {},
                    hoseRadius,
                    true,
                    {"Link " + number + " of the hose", {"link." + number + ".", "tautness"}}});
        for (std::size_t i = 1; i < points.size(); ++i)
            strokes.lines.push_back({points.at(i - 1), points.at(i), rgb(0x2b2e35)});
    }
}

void addFuel(const Spray& spray, double time, Drawing& drawing) {
    constexpr double shutter = 0.022; // Seconds of flight that one streak shows.
    Strokes& fuel =
        drawing.strokes.emplace_back(Strokes{"fuel", "Fuel", {}, 0.007F, false, {"The fuel", {"drops.", "jet."}}});
    for (const Drop& drop : spray.drops) {
        const auto shade = static_cast<float>(std::fmod(drop.lands * 997, 1.0));
        fuel.lines.push_back({drop.at(std::max(time - shutter, drop.born)), drop.at(time),
                              glm::mix(rgb(0xd9820f), rgb(0xffc247), shade)});
    }
}

} // namespace

Drawing drawForecourt(const Model& model, const Forecourt& forecourt, const SolverReading& reading) {
    static const auto nozzle = std::make_shared<const Mesh>(nozzleMesh());
    const Parameters& p = model.parameters;
    const glm::vec3 grip = forecourt.rope.positions.back();
    Drawing drawing{.subject = {grip, {-0.35F, 0, -0.94F}, 0.75F},
                    .overview = Subject{{0.7F, 1.5F, 0},
                                        glm::normalize(glm::vec3(-0.42F, -0.17F, -1)),
                                        1.5F + 1.2F * static_cast<float>(p.rope.length)}};
    drawing.shapes.push_back(
        {.id = "nozzle",
         .layer = "Hose",
         .mesh = nozzle,
         .pose =
             glm::scale(poseFacing(grip, forecourt.nozzle.facing), glm::vec3(static_cast<float>(p.nozzle.spout / 0.3))),
         .hasGhost = true,
         .about = {"The nozzle",
                   {"state", "tip.", "grip.height", "thrust", "spin", "push.removed", "push.effective_mass"}}});
    addHose(forecourt.rope.positions, drawing);
    addFuel(forecourt.spray, static_cast<double>(forecourt.frame) * model.rope.seconds, drawing);
    addDisplays(p.pump.price, forecourt.pumped.dollars + forecourt.spilt.dollars,
                forecourt.pumped.gallons + forecourt.spilt.gallons, drawing);
    drawSolver(forecourt.rope.positions, model.rope.links, forecourt.gripNode(), reading, hoseRadius, drawing);
    if (forecourt.nozzle.state == Nozzle::State::Held && forecourt.hand.closed)
        drawing.labels.push_back({"Hints",
                                  glm::distance(forecourt.rope.positions.back(), seat) < seatReach
                                      ? "let go to put the nozzle in"
                                      : "fuel filler",
                                  glm::vec3(seat) + glm::vec3(0, 0.25F, 0)});
    return drawing;
}

} // namespace shakedown::hose
