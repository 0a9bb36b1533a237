#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <map>
#include <memory>
#include <span>

// A game's physics as plain data, whatever its engine. Lengths are in the game's own unit, and times in seconds. A 2D
// world lies in the plane z = 0.
namespace shakedown::physics {

constexpr std::uint32_t noBody = 0xFFFF'FFFF;
constexpr glm::quat unturned(1, 0, 0, 0);

struct Collider {
    /// The axis of a capsule, a cylinder or a cone is y. A plane faces +y. A line joins its points in pairs.
    enum class Kind : std::uint32_t { Ball, Box, Capsule, Cylinder, Cone, Hull, Plane, Mesh, Line, Heights };

    Kind kind = Kind::Box;
    glm::vec3 at{}; ///< Position and rotation in the body's own space.
    glm::quat turn = unturned;
    glm::vec3 size{}; ///< Full extents, for the kinds up to `Cone`.
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> indices;
    std::uint32_t columns = 0; ///< Points in each row of a height field.
    std::uint32_t group = 1;   ///< Two colliders meet if each one's `mask` has a bit of the other's `group`.
    std::uint32_t mask = 0xFFFF'FFFF;
    std::int32_t team = 0; ///< Colliders of one positive team always meet, and those of one negative team never do.
    bool isSensor = false;
    bool isOneWay = false; ///< The game decides case by case whether it blocks.

    [[nodiscard]] bool isConvex() const { return kind <= Kind::Plane; }
    /// Whether the two should always block each other.
    [[nodiscard]] bool blocks(const Collider& other) const;
    bool operator==(const Collider&) const = default;
};

/// The names of the kinds of collider, in the protocol and in messages.
const Texts& colliderNames();

/// What a body is made of. A body that changes gets a new description.
struct Description {
    std::vector<Collider> colliders;
    float mass = 0;             ///< 0 if it is not known, and infinite if it is not finite.
    std::uint32_t colour = 0;   ///< Of a drawn mesh, as 0xRRGGBB.
    bool isApproximate = false; ///< A drawn mesh whose true size is not known, such as a skinned figure.

    bool operator==(const Description&) const = default;
};

/// A body at the end of a step.
struct BodyState {
    /// These bits are part of the protocol. A body that is neither dynamic nor kinematic is static.
    enum Flag : std::uint32_t { Dynamic = 1, Kinematic = 2, Asleep = 4, Pushed = 8, Teleported = 16, Removed = 32 };

    std::uint32_t body = 0;        ///< Index into `Timeline::names`.
    std::uint32_t description = 0; ///< Index into `Timeline::descriptions`.
    std::uint32_t flags = Removed; ///< `Pushed` and `Teleported` say what the game's own code did in this step.
    glm::vec3 at{};
    glm::quat turn = unturned;
    glm::vec3 velocity{};

    [[nodiscard]] bool is(std::uint32_t anyOf) const { return (flags & anyOf) != 0; }
    [[nodiscard]] bool isStatic() const { return !is(Dynamic | Kinematic); }
    [[nodiscard]] bool isFinite() const;
    [[nodiscard]] glm::vec3 toWorld(glm::vec3 point) const { return at + turn * point; }
    [[nodiscard]] glm::vec3 toBody(glm::vec3 point) const { return glm::conjugate(turn) * (point - at); }
    bool operator==(const BodyState&) const = default;
};

struct Contact {
    /// These bits are part of the protocol. An `Ignored` contact was switched off by the game.
    enum Flag : std::uint32_t { Ignored = 1, Slippery = 2 };

    std::uint32_t a = 0;
    std::uint32_t b = noBody;
    std::uint32_t flags = 0;
    glm::vec3 at{};
    glm::vec3 normal{}; ///< Points from `b` toward `a`.
    float depth = 0;
};

struct Joint {
    /// A `Rope` may be shorter than its length. `Loose` is any joint that is meant to give, such as a spring.
    enum class Kind : std::uint32_t { Rigid, Rope, Loose };

    Kind kind = Kind::Rigid;
    std::uint32_t a = 0;
    std::uint32_t b = noBody;
    glm::vec3 anchorA{}; ///< In the body's own space, or in the world's if there is no body.
    glm::vec3 anchorB{};
    float length = 0; ///< The distance to keep between the anchors.
    std::uint32_t hasMotor = 0;
};

/// One step of the engine.
struct Step {
    std::uint32_t row = 0; ///< The frame of the run in which it was taken.
    float seconds = 0;
    glm::vec3 gravity{};
    std::vector<BodyState> states; ///< Only those that have changed.
    std::vector<Contact> contacts;
    std::vector<Joint> joints;
    bool hasContacts = false; ///< False if the contacts were not read in this step.
    bool hasJoints = false;   ///< False if the joints are as before.
};

/// Bodies over time. Copies share their steps.
class Timeline {
public:
    Texts names; ///< By body.
    std::vector<std::shared_ptr<const Description>> descriptions;

    /// Every body and description that the step refers to must exist.
    void add(Step step);

    [[nodiscard]] const std::vector<std::shared_ptr<const Step>>& steps() const { return m_steps; }
    /// The number of steps that were taken up to the end of frame `row`.
    [[nodiscard]] std::size_t stepsUntil(std::size_t row) const;
    /// Every body's state after `step`, by body. One that does not exist then is `Removed`.
    [[nodiscard]] std::vector<BodyState> statesAt(std::size_t step) const;
    /// The contacts as last read, at or before `step`.
    [[nodiscard]] std::span<const Contact> contactsAt(std::size_t step) const;
    [[nodiscard]] std::span<const Joint> jointsAt(std::size_t step) const;
    [[nodiscard]] bool hasContacts() const { return !m_contactSteps.empty(); }
    [[nodiscard]] const Description& of(const BodyState& state) const { return *descriptions[state.description]; }
    /// `noBody` if no body has that name.
    [[nodiscard]] std::uint32_t find(const std::string& name) const;

private:
    std::vector<std::shared_ptr<const Step>> m_steps;
    std::vector<std::shared_ptr<const std::vector<BodyState>>> m_keyframes;
    std::vector<std::size_t> m_contactSteps;
    std::vector<std::size_t> m_jointSteps;
};

/// What holds for the whole of a world.
struct WorldInfo {
    std::string engine; ///< Empty if the game's physics is its own.
    std::string unit = "m";
    bool isFlat = false;
    bool isYDown = false;
    bool onlyWarns = false; ///< The game is linked, so faults in its world are only warnings.
    std::uint32_t player = noBody;
    SourceLocation steppedAt;                                  ///< The line of the game that steps the engine.
    std::vector<std::pair<std::string, std::string>> remedies; ///< The engine's usual remedy, by kind of finding.
};

struct World {
    WorldInfo info;
    Timeline bodies;
    Timeline meshes; ///< What the game draws, with one step for each frame.
};

} // namespace shakedown::physics
