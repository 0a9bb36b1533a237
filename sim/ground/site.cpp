#include "sim/ground/site.h"

#include "analysis/driving/standing.h"
#include "analysis/terrain/routes.h"
#include "sim/ground/town.h"

namespace shakedown::ground {

namespace {

std::vector<glm::vec2> routePointsOf(const SiteSettings& place, const Space& space, bool reversed) {
    std::vector<glm::vec2> points;
    for (const glm::dvec3& point : place.lap)
        points.push_back(onPlan(space.fromFile(point)));
    for (const glm::dvec2& point : place.town > 0 && place.lap.empty() ? Town::route() : std::vector<glm::dvec2>())
        points.push_back(onPlan(
            space.fromFile(place.placing.transform.value_or(glm::dmat4(1)) * glm::dvec4(point.x, 0, point.y, 1))));
    if (reversed)
        std::ranges::reverse(points);
    return points;
}

/// The car's starting pose: on the baked ground, or on the floor in use if that is higher. None if off the scan.
std::optional<driving::Pose> startOf(const Site& site, const Parameters& parameters) {
    const driving::CarSpec spec = car::specOf(parameters.car);
    const auto ground = terrain::groundFloor(site.floors.bake);
    std::array<glm::vec3, 4> feet = driving::feetAt(spec, atHeight(site.spawn, 0), site.heading);
    float lift = 0;
    for (glm::vec3& foot : feet) {
        if (foot.y = ground->heightAt(foot); std::isnan(foot.y))
            return std::nullopt;
        lift = std::fmax(lift, site.floors.used->heightAt(foot) - foot.y);
    }
    driving::Pose pose = driving::poseOn(feet, spec);
    pose.position.y += lift + static_cast<float>(parameters.spawn.height);
    return pose;
}

} // namespace

std::optional<Site> siteOf(const SiteSettings& place, const Parameters& parameters, places::Scans& scans,
                           const std::stop_token& stop) {
    const std::optional<terrain::Floors> bakes = scans.bakesOf(place, parameters.bake, stop);
    if (!bakes)
        return std::nullopt;
    const auto& bake = bakes->bake;
    const Space& space = bake->capture->space;
    const std::vector<glm::vec2> points = routePointsOf(place, space, parameters.driver.reverse);
    for (std::size_t i = 0; i < points.size(); ++i)
        if (glm::distance(points[i], glm::clamp(points[i], onPlan(bake->low), onPlan(bake->high))) > 100)
            throw InputError(place.location,
                             "point " + std::to_string(i + 1) +
                                 " of the lap is far off the scan; give it in the capture's own coordinates");
    Site site{.name = place.name,
              .floorStamp = place.floorFile + place.floorStamp + exactText(place.floorPlane.value_or(0)),
              .route = terrain::routeThrough(*bake, points)};
    site.spawn = place.start ? onPlan(space.fromFile(*place.start))
                             : (points.empty() ? terrain::openGroundIn(*bake) : points.front());
    const auto heading = place.heading ? std::optional(driving::turnedBy({1, 0}, *place.heading)) : std::nullopt;
    if (!site.route)
        site.route = terrain::straightRouteFrom(*bake, site.spawn, heading);
    const glm::vec3 spawn =
        atHeight(site.spawn, bake->near(site.spawn).exists() ? bake->near(site.spawn).ground : bake->low.y);
    site.heading =
        heading.value_or(site.route ? site.route->headingAt(site.route->distanceOf(spawn)) : glm::vec2(1, 0));
    site.floors = scans.floorsOf(place, *bakes, parameters.floor, site.spawn);
    site.start = startOf(site, parameters);
    return site;
}

} // namespace shakedown::ground
