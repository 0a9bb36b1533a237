#include "sim/slide/site.h"

#include "core/base/portable_math.h"

#include <algorithm>

namespace shakedown::slide {

Site::Site(const WorldParameters& parameters) : runOutRadius(parameters.runOutRadius) {
    constexpr double degree = portable::pi / 180;
    constexpr double slope = 35 * degree;
    constexpr double lowest = 0.8; // Least height of the run-out, in m, so that the heap of riders does not block it.
    const double rise = parameters.runOutRise * degree;
    downhill = {portable::cos(slope), -portable::sin(slope), 0};
    normal = {-downhill.y, downhill.x, 0};
    runOutEnd = {portable::cos(rise), portable::sin(rise), 0};
    const double drop = runOutRadius * (portable::cos(std::min(rise, 0.0)) - downhill.x);
    top = {0, lowest + drop - downhill.y * slideLength, 0};
    runOutCentre = toWorld({slideLength, runOutRadius, 0});
    end = runOutCentre + glm::dvec3(runOutEnd.y, -runOutEnd.x, 0) * runOutRadius;
    sill = {{-3, top.y - 1, -halfWidth}, {0, top.y + parameters.doorDrop, halfWidth}};
    const double near = parameters.limousine;
    limousine = {{{{near, 0, -3.6}, {near + 1.9, 0.95, 3.6}}, {{near + 0.1, 0, -2.4}, {near + 1.8, 1.45, 1.9}}}};
}

} // namespace shakedown::slide
