#include "sim/slide/look/rider_drawing.h"

#include "sim/slide/look/costumes.h"
#include "sim/slide/telemetry.h"

#include <glm/gtc/matrix_transform.hpp>

namespace shakedown::slide {
namespace {

glm::mat4 placed(const glm::dmat3& turn, const glm::dvec3& origin) {
    return glm::translate(glm::mat4(1), glm::vec3(origin)) * glm::mat4(glm::mat3(turn));
}

/// Returns `turn`, followed by the smallest rotation that aligns the turned `from` with `to`.
glm::dmat3 leaning(const glm::dmat3& turn, const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dvec3 start = glm::normalize(turn * from);
    const glm::dvec3 axis = glm::cross(start, glm::normalize(to));
    if (!(glm::length(axis) > 1e-6))
        return turn;
    return glm::dmat3(
               glm::rotate(glm::dmat4(1), std::atan2(glm::length(axis), glm::dot(start, glm::normalize(to))), axis)) *
           turn;
}

std::vector<Strokes::Line> limbsOf(const Rider& rider, const Costume& costume, const glm::dmat3& turn) {
    const std::vector<glm::dvec3>& at = rider.body.positions;
    std::vector<Strokes::Line> lines;
    for (std::size_t side = 0; side < 2; ++side) {
        const auto line = [&](Joint from, Joint to, Colour colour) {
            lines.push_back({at[from + side], at[to + side], colour});
        };
        for (const auto& [from, to] : {std::pair(Shoulder, Shoulder), {Shoulder, Elbow}, {Elbow, Elbow}, {Elbow, Hand}})
            line(from, to, costume.sleeves);
        for (const auto& [from, to] : {std::pair(Hip, Knee), {Knee, Knee}, {Knee, Foot}})
            line(from, to, costume.trousers);
        const glm::dvec3 hand = at[Hand + side] + glm::normalize(at[Hand + side] - at[Elbow + side]) * 0.04;
        lines.push_back({hand, hand, costume.skin});
        const glm::dvec3 toes =
            leaning(turn, {0, 1, 0}, at[Knee + side] - at[Foot + side])[0] * (rider.number == Dog ? 0.04 : 0.15);
        lines.push_back(
            {at[Foot + side] - toes * 0.4, at[Foot + side] + toes, rider.number == Dog ? costume.skin : rgb(0x1b1c20)});
    }
    return lines;
}

} // namespace

void drawRider(const Rider& rider, std::size_t index, bool hasGhost, Drawing& drawing) {
    const Kind& kind = rider.kind();
    const Costume& costume = costumeOf(rider.number, index);
    const std::string id = "rider " + std::to_string(index + 1);
    const About about{costume.title + ", " + id, {riderGroup(index)}};
    const auto add = [&](const char* part, const std::shared_ptr<const Mesh>& mesh, const glm::mat4& pose) {
        drawing.shapes.push_back({.id = id + part,
                                  .layer = "Riders",
                                  .mesh = mesh,
                                  .pose = pose,
                                  .hasGhost = hasGhost && *part == 0,
                                  .about = about});
    };
    const std::vector<glm::dvec3>& at = rider.body.positions;
    const auto standing = [&](std::size_t particle) { return kind.particles[particle].position; };
    const glm::dmat3 turn = glm::mat3_cast(rider.turn);
    const std::size_t anchor = kind.particles.size() > Pelvis ? Pelvis : Head; // Any trunk particle would do.
    add("", costume.body, placed(turn, at[anchor] - turn * standing(anchor)));
    if (!costume.head)
        return;
    const glm::dmat3 nod = leaning(turn, standing(Head) - standing(Neck), at[Head] - at[Neck]);
    add(" head", costume.head, placed(nod, at[Head]));
    drawing.strokes.push_back({id, "Riders", limbsOf(rider, costume, turn), costume.limbRadius, true, about});
    if (!costume.prop)
        return;
    if (kind.hat)
        add(" prop", costume.prop,
            rider.hasHat ? placed(nod, at[Head] + nod * (standing(Prop) - standing(Head)))
                         : placed(glm::dmat3(1), at[Prop]));
    else
        add(" prop", costume.prop, placed(leaning(turn, {0, 1, 0}, at[Hand + 1] - at[Prop]), at[Prop]));
}

} // namespace shakedown::slide
