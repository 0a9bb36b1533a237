#include "sim/hill/look/race_drawing.h"

#include "sim/hill/look/props.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace shakedown::hill {
namespace {

glm::vec3 placeOn(const Road& road, double distance, double offset, double height) {
    const Path::Frame frame = road.path->at(distance);
    return frame.position + frame.right * static_cast<float>(offset) + up * static_cast<float>(height);
}

glm::mat4 poseOf(const Road& road, const Cart& cart) {
    constexpr double halfWheelbase = 0.8; // m
    const Path::Frame frame = road.path->at(cart.distance);
    const float roadSlope = (road.path->at(cart.distance + halfWheelbase).position.y -
                             road.path->at(cart.distance - halfWheelbase).position.y) /
                            static_cast<float>(2 * halfWheelbase);
    const float slope = cart.airborne() && cart.speed > 1 ? static_cast<float>(cart.rise / cart.speed) : roadSlope;
    const auto heading = static_cast<float>(cart.heading);
    const glm::mat4 pose = poseFacing(placeOn(road, cart.distance, cart.offset, cart.height),
                                      frame.forward * std::cos(heading) + frame.right * std::sin(heading) + up * slope);
    if (cart.phase == Cart::Phase::Crashed) // A crashed cart lies on its side.
        return glm::rotate(glm::translate(pose, up * 0.75F), 1.5F, {1, 0, 0});
    return pose;
}

/// Draws an arrow for each force, side by side above the cart so that none hides another.
void addForceArrows(const std::string& cart, const glm::mat4& pose, const Forces& forces, Drawing& drawing) {
    const bool isRival = cart == "rival";
    constexpr double metresPerUnit = 0.7; // Arrow length in metres for each m/s².
    constexpr double longestArrow = 4;    // m; a longer one would reach the chase camera.
    const std::array<std::pair<const char*, double>, 6> terms{
        {{"accel.gravity", forces.gravity},
         {"accel.rolling", forces.rolling},
         {"accel.drag", forces.drag},
         {"accel.brake", forces.brake},
         {"accel.scrub", forces.scrub},
         {isRival ? "accel.band" : "accel.thrust", forces.thrust}}};
    float across = -1.25F;
    for (const auto& [channel, acceleration] : terms) {
        const auto length = static_cast<float>(longestArrow * std::tanh(acceleration * metresPerUnit / longestArrow));
        drawing.arrows.push_back({"Forces", std::string(isRival ? "rival." : "") + channel,
                                  pose * glm::vec4(0, 0.6F, across, 1), pose * glm::vec4(length, 0.6F, across, 1),
                                  cart});
        across += 0.5F;
    }
}

} // namespace

Drawing drawRace(const Model& model, const Race& race, const Pushes& pushes) {
    static const auto player = std::make_shared<const Mesh>(cartMesh(rgb(0x2f8fe0)));
    static const auto rival = std::make_shared<const Mesh>(cartMesh(rgb(0xf09a1c)));
    static const auto crate = std::make_shared<const Mesh>(crateMesh());
    const Road& road = model.road;
    const glm::mat4 playerPose = poseOf(road, race.player);
    const glm::mat4 rivalPose = poseOf(road, race.rival);

    Drawing drawing;
    drawing.shapes.push_back(
        {.id = "player",
         .layer = "Carts",
         .mesh = player,
         .pose = playerPose,
         .hasGhost = true,
         .about = {"Your cart", {"speed", "distance", "offset", "state", "air_height", "road_grade", "accel.total"}}});
    drawing.shapes.push_back({.id = "rival",
                              .layer = "Carts",
                              .mesh = rival,
                              .pose = rivalPose,
                              .about = {"The rival",
                                        {"rival.speed", "rival.distance", "rival.lead", "rival.state",
                                         "rival.accel.band", "rival.accel.total"}}});
    drawing.labels.push_back({"Names", "rival", glm::vec3(rivalPose[3]) + up * 1.9F});
    for (std::size_t slot = 0; slot < race.crates.size(); ++slot) {
        const Crate& lying = race.crates.at(slot);
        const double stillToFall = std::max(0.0, 14 * (1 - lying.age * lying.age));
        if (lying.onRoad)
            drawing.shapes.push_back({"crate " + std::to_string(slot),
                                      "Crates",
                                      crate,
                                      poseFacing(placeOn(road, lying.distance, lying.offset, stillToFall),
                                                 road.path->at(lying.distance).forward + glm::vec3(0.3F, 0, 0)),
                                      Shape::Finish::Solid,
                                      0,
                                      false,
                                      {"A crate", {"crates", "gauge", "accel.thrust"}}});
    }
    addForceArrows("player", playerPose, pushes.player.forces, drawing);
    addForceArrows("rival", rivalPose, pushes.rival.forces, drawing);
    // Aim the chase camera along the road from a little way back. This steadies it, and swings it wide in a hairpin.
    const glm::vec3 trail =
        road.path->at(race.player.distance + 3).position - road.path->at(race.player.distance - 9).position;
    drawing.subject = {playerPose[3], glm::length(trail) > 0.1F ? glm::normalize(trail) : glm::vec3(1, 0, 0), 2.6F};
    return drawing;
}

} // namespace shakedown::hill
