#include "sim/hill/generator.h"

#include "core/base/portable_math.h"
#include "core/base/random.h"
#include "sim/hill/road.h"

#include <algorithm>
#include <utility>

namespace shakedown::hill {
namespace {

constexpr double crestReach = 1.6;    // In crest widths.
constexpr double taperStart = 1.0;    // The crest term is zero here, so the taper joins it smoothly.
constexpr double seededGrade = 0.004; // The most that a seed changes the grade at each knot.
constexpr double seededOffset = 60;   // m

constexpr double hairpinHeading = 1.36;    // rad from straight downhill, entering and leaving a hairpin.
constexpr double hairpinToCrest = 14;      // m from a hairpin's end to the crest's centre.
constexpr double legHeading = 0.85;        // rad
constexpr double straightNearHairpin = 70; // m; long enough to land in.
constexpr double easeIntoBends = 170;      // m

} // namespace

Generator::Generator(RoadParameters parameters, std::uint64_t seed) : m_road(std::move(parameters)) {
    if (seed != 0) {
        Random random(seed, 0);
        m_road.crestOffset += random.between(-seededOffset, seededOffset);
        const auto [steepest, gentlest] = std::ranges::minmax(m_road.baseGrades);
        for (double& grade : m_road.baseGrades)
            grade = std::clamp(grade + random.between(-seededGrade, seededGrade), steepest, gentlest);
    }
    for (std::size_t i = 0; i < m_crests.size(); ++i)
        m_crests.at(i) = m_road.length * (0.24 + 0.24 * static_cast<double>(i)) + m_road.crestOffset;
}

double Generator::baseAt(double distance) const {
    const Numbers& knots = m_road.baseDistances;
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(knots, distance) - knots.begin());
    if (after == 0 || after == knots.size())
        return after == 0 ? m_road.baseGrades.front() : m_road.baseGrades.back();
    const double share = (distance - knots[after - 1]) / (knots[after] - knots[after - 1]);
    return m_road.baseGrades[after - 1] + (m_road.baseGrades[after] - m_road.baseGrades[after - 1]) * share;
}

double Generator::gradeAt(double distance) const {
    double grade = baseAt(distance);
    for (const double centre : m_crests) {
        const double d = std::abs(distance - centre) / m_road.crestWidth;
        if (d >= crestReach)
            continue;
        const double taper =
            m_road.taperCrests ? portable::smoothStep((crestReach - d) / (crestReach - taperStart)) : 1;
        grade += m_road.crestHeight * (1 - d * d) * portable::cos(2.1 * d) * taper;
    }
    return std::min(grade, m_road.gradeCeiling);
}

Numbers Generator::grades(double spacing, std::size_t count) const {
    Numbers result(count);
    for (std::size_t i = 0; i < count; ++i)
        result[i] = gradeAt(static_cast<double>(i) * spacing);
    return result;
}

double Generator::headingAt(double distance) const {
    const double arc = 2 * hairpinHeading * m_road.hairpinRadius;
    double side = 1;
    double fromHairpin = unbounded;
    for (const double centre : m_crests) {
        const double through = (distance - (centre - hairpinToCrest - arc / 2)) / (arc / 2);
        side *= -std::clamp(through, -1.0, 1.0);
        fromHairpin = std::min(fromHairpin, (std::abs(through) - 1) * arc / 2);
    }
    const double bends = legHeading + 0.36 * portable::sin(distance / 58) + 0.14 * portable::sin(distance / 33 + 1);
    const double freedom = portable::smoothStep((fromHairpin - straightNearHairpin) / easeIntoBends);
    return side * (hairpinHeading + (bends - hairpinHeading) * freedom);
}

Road generateRoad(const RoadParameters& parameters, std::uint64_t seed) {
    const Generator generator(parameters, seed);
    Road road{parameters.length, parameters.width / 2, parameters.width / 2 + parameters.verge};
    road.grades = generator.grades(roadSpacing, roadSampleCount(road.length));
    road.surveyGrades =
        generator.grades(surveySpacing, static_cast<std::size_t>(std::ceil(road.length / surveySpacing)));
    for (std::size_t i = 0; i < road.surveyGrades.size(); ++i) {
        const double at = static_cast<double>(i) * surveySpacing;
        road.rawSteps.push_back({at - surveySpacing / 2, at + surveySpacing / 2, road.surveyGrades[i]});
    }

    std::vector<glm::dvec2> plan;
    glm::dvec2 place{};
    double heading = generator.headingAt(-roadSpacing / 2);
    for (std::size_t i = 0; i < road.grades.size(); ++i) {
        const double next = generator.headingAt((static_cast<double>(i) + 0.5) * roadSpacing);
        road.curvatures.push_back((next - std::exchange(heading, next)) / roadSpacing);
        plan.push_back(place);
        place += roadSpacing * glm::dvec2(portable::cos(heading), portable::sin(heading));
    }
    raiseRoad(road, plan, 0);
    const double finish = road.surveyHeights.back();
    for (double& height : road.surveyHeights)
        height -= finish;
    return road;
}

} // namespace shakedown::hill
