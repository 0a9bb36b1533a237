#include "core/recording/stored_world.h"

#include "core/recording/bytes.h"

#include <algorithm>

namespace shakedown {
namespace physics {

static_assert(sizeof(BodyState) == 52 && sizeof(Contact) == 40 && sizeof(Joint) == 44);

/// What a timeline has gained.
struct TimelineGain {
    std::vector<Description> descriptions;
    std::vector<Step> steps;
};

void bytesOf(Collider& it, auto& bytes) {
    bytes(it.kind);
    bytes(it.at);
    bytes(it.turn);
    bytes(it.size);
    bytes(it.points);
    bytes(it.indices);
    bytes(it.columns);
    bytes(it.group);
    bytes(it.mask);
    bytes(it.team);
    bytes(it.isSensor);
    bytes(it.isOneWay);
}
void bytesOf(Description& it, auto& bytes) {
    bytes(it.colliders);
    bytes(it.mass);
    bytes(it.colour);
    bytes(it.isApproximate);
}
void bytesOf(Step& it, auto& bytes) {
    bytes(it.row);
    bytes(it.seconds);
    bytes(it.gravity);
    bytes(it.states);
    bytes(it.contacts);
    bytes(it.joints);
    bytes(it.hasContacts);
    bytes(it.hasJoints);
}
void bytesOf(TimelineGain& it, auto& bytes) {
    bytes(it.descriptions);
    bytes(it.steps);
}
void bytesOf(WorldInfo& it, auto& bytes) {
    Texts remedies; // Each kind, and then its remedy.
    for (const auto& [kind, remedy] : it.remedies)
        remedies.insert(remedies.end(), {kind, remedy});
    bytes(it.engine);
    bytes(it.unit);
    bytes(it.isFlat);
    bytes(it.isYDown);
    bytes(it.onlyWarns);
    bytes(it.player);
    bytes(it.steppedAt.file);
    bytes(it.steppedAt.line);
    bytes(remedies);
    for (std::size_t i = 2 * it.remedies.size(); i + 1 < remedies.size(); i += 2)
        it.remedies.emplace_back(remedies[i], remedies[i + 1]);
}

} // namespace physics
namespace {

struct WorldOut : BytesWriter<WorldOut> {};
struct WorldIn : BytesReader<WorldIn> {};

bool isSound(const physics::Collider& collider) {
    using Kind = physics::Collider::Kind;
    const std::size_t points = collider.points.size();
    return collider.kind <= Kind::Heights && collider.indices.size() % 3 == 0 &&
           std::ranges::all_of(collider.indices, [&](std::uint32_t index) { return index < points; }) &&
           (collider.kind != Kind::Heights || (collider.columns > 1 && points % collider.columns == 0));
}

bool fitsInto(const physics::Step& step, const physics::Timeline& timeline) {
    const std::size_t bodies = timeline.names.size();
    const auto joinsBodies = [&](const auto& pair) {
        return pair.a < bodies && (pair.b < bodies || pair.b == physics::noBody);
    };
    const auto isKnown = [&](const physics::BodyState& state) {
        return state.body < bodies && state.description < timeline.descriptions.size();
    };
    return std::ranges::all_of(step.states, isKnown) && std::ranges::all_of(step.contacts, joinsBodies) &&
           std::ranges::all_of(step.joints, joinsBodies) && step.seconds >= 0 && std::isfinite(step.seconds) &&
           (timeline.steps().empty() || step.row >= timeline.steps().back()->row);
}

} // namespace

bool WorldPacker::isContinuedBy(const physics::World& world) const {
    return m_heading.empty() || (world.info.engine == m_engine && world.bodies.steps().size() >= m_packed[0].steps);
}

std::string WorldPacker::packMore(const physics::World& world) {
    constexpr std::size_t mostStates = 200'000;
    WorldOut out;
    out(world.info);
    out(world.bodies.names);
    out(world.meshes.names);
    m_engine = world.info.engine;
    bool hasGained = std::exchange(m_heading, out.bytes) != out.bytes;
    for (std::size_t i = 0; const physics::Timeline* timeline : {&world.bodies, &world.meshes}) {
        Packed& done = m_packed.at(i++);
        physics::TimelineGain gain;
        for (; done.descriptions < timeline->descriptions.size(); ++done.descriptions)
            gain.descriptions.push_back(*timeline->descriptions[done.descriptions]);
        for (std::size_t states = 0; states < mostStates && done.steps < timeline->steps().size(); ++done.steps)
            states += 1 + gain.steps.emplace_back(*timeline->steps()[done.steps]).states.size();
        hasGained |= !gain.descriptions.empty() || !gain.steps.empty();
        out(gain);
    }
    return hasGained ? packed(out.bytes) : "";
}

void addStoredBlock(std::string_view block, physics::World& world) {
    const std::string bytes = unpacked(block);
    WorldIn in{{bytes}};
    auto info = in.next<physics::WorldInfo>();
    for (physics::Timeline* timeline : {&world.bodies, &world.meshes}) {
        auto names = in.next<Texts>();
        if (names.size() < timeline->names.size())
            throw Damage("its world has lost a body");
        timeline->names = std::move(names);
    }
    info.player = info.player < world.bodies.names.size() ? info.player : physics::noBody;
    world.info = std::move(info);
    for (physics::Timeline* timeline : {&world.bodies, &world.meshes}) {
        auto gain = in.next<physics::TimelineGain>();
        for (physics::Description& description : gain.descriptions) {
            if (!std::ranges::all_of(description.colliders, isSound))
                throw Damage("a collider is invalid");
            timeline->descriptions.push_back(std::make_shared<const physics::Description>(std::move(description)));
        }
        for (physics::Step& step : gain.steps) {
            if (!fitsInto(step, *timeline))
                throw Damage("a step of its world is invalid");
            timeline->add(std::move(step));
        }
    }
}

} // namespace shakedown
