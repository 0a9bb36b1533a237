#include "analysis/faults/fault.h"

#include "core/base/text.h"

namespace shakedown::physics {
namespace {

constexpr std::size_t poseLooks = 12;

/// A body's or a mesh's states at moments spread over the run. Null where it does not exist.
using Looks = std::array<const BodyState*, poseLooks>;

/// How far a mesh may trail its body, which is a little over two frames of motion.
float lagOf(const BodyState& state) {
    return glm::length(state.velocity) / 25;
}

class MismatchFinder {
public:
    MismatchFinder(const History& bodies, const History& meshes) : m_bodies(bodies), m_meshes(meshes) {
        for (std::uint32_t mesh = 0; mesh < meshes.bodies(); ++mesh)
            m_meshLooks.push_back(looksAt(meshes, mesh));
        for (std::uint32_t body = 0; body < bodies.bodies(); ++body)
            m_bodyLooks.push_back(looksAt(bodies, body));
    }

    Faults find() {
        std::vector<std::vector<std::uint32_t>> followers(m_bodies.bodies());
        for (std::uint32_t mesh = 0; mesh < m_meshes.bodies(); ++mesh)
            if (const std::uint32_t leader = leaderOf(mesh); leader != noBody)
                followers[leader].push_back(mesh);
        Faults faults;
        for (std::uint32_t body = 0; body < m_bodies.bodies(); ++body)
            if (const auto fault = followers[body].empty() ? std::nullopt : compare(body, followers[body]))
                faults.push_back(*fault);
        std::ranges::stable_partition(faults, [](const Fault& fault) { return fault.finding.fails(); });
        if (!faults.empty())
            noteOthers(faults.front(), faults.size() - 1);
        faults.resize(std::min<std::size_t>(faults.size(), 1));
        return faults;
    }

private:
    /// The looks are closer together at the start, when things are most likely to be falling.
    [[nodiscard]] std::size_t stepOf(const History& history, std::size_t look) const {
        const std::size_t row =
            m_meshes.step(m_meshes.steps() - 1).row * (look + 1) * (look + 1) / poseLooks / poseLooks;
        return std::clamp<std::size_t>(history.timeline.stepsUntil(row), 1, history.steps()) - 1;
    }

    [[nodiscard]] Looks looksAt(const History& history, std::uint32_t body) const {
        Looks looks{};
        for (std::size_t look = 0; look < poseLooks; ++look)
            looks.at(look) = history.at(body, stepOf(history, look));
        return looks;
    }

    /// How far the mesh is from the body, if it keeps that offset while the body moves. A game may copy the pose a
    /// frame late, or between two steps. A body that never moves has only a mesh at its very origin.
    [[nodiscard]] std::optional<float> offsetOf(std::uint32_t mesh, std::uint32_t body) const {
        const Looks& drawn = m_meshLooks[mesh];
        const Looks& solid = m_bodyLooks[body];
        const std::size_t still = stillestLook(body, std::span(&mesh, 1));
        const BodyState& base = *solid.at(still);
        const float size = m_bodies.measure(base).size;
        const glm::vec3 offset = drawn.at(still)->at - base.at;
        if (!(glm::length(offset) < 2 * size + lagOf(base)))
            return std::nullopt;
        const glm::vec3 turned = base.toBody(drawn.at(still)->at);
        float travel = 0;
        for (std::size_t look = 0; look < poseLooks; ++look) {
            if (!drawn.at(look) || !solid.at(look))
                continue;
            const BodyState& state = *solid.at(look);
            const glm::vec3 at = drawn.at(look)->at;
            if (std::min(glm::distance(at, state.at + offset), glm::distance(at, state.toWorld(turned))) >
                size / 20 + lagOf(base) + lagOf(state))
                return std::nullopt;
            travel =
                std::max(travel, std::min(glm::distance(state.at, base.at), glm::distance(at, drawn.at(still)->at)));
        }
        return travel > size / 3 || glm::length(offset) < size / 1000 ? std::optional(glm::length(offset))
                                                                      : std::nullopt;
    }

    [[nodiscard]] std::uint32_t leaderOf(std::uint32_t mesh) const {
        std::pair<float, std::uint32_t> nearest{std::numeric_limits<float>::max(), noBody};
        for (std::uint32_t body = 0; m_meshLooks[mesh].back() && body < m_bodies.bodies(); ++body)
            if (const Looks& looks = m_bodyLooks[body]; looks.back() && m_bodies.measure(*looks.back()).main)
                if (const auto offset = offsetOf(mesh, body))
                    nearest = std::min(nearest, {*offset, body});
        return nearest.second;
    }

    /// The first look at which the body is about at its slowest, so that a mesh that lags is most nearly in its place.
    [[nodiscard]] std::size_t stillestLook(std::uint32_t body, std::span<const std::uint32_t> followers) const {
        std::pair<float, std::size_t> stillest{std::numeric_limits<float>::max(), poseLooks - 1};
        for (std::size_t look = 0; look < poseLooks; ++look)
            if (const BodyState* state = m_bodyLooks[body].at(look);
                state &&
                std::ranges::all_of(followers, [&](std::uint32_t mesh) { return m_meshLooks[mesh].at(look); }) &&
                glm::length(state->velocity) < stillest.first - m_bodies.measure(*state).size / 20)
                stillest = {glm::length(state->velocity), look};
        return stillest.second;
    }

    [[nodiscard]] std::optional<Fault> compare(std::uint32_t body, const std::vector<std::uint32_t>& followers) const {
        const std::size_t look = stillestLook(body, followers);
        const BodyState& state = *m_bodyLooks[body].at(look);
        const Measure& measure = m_bodies.measure(state);
        // A ball rolls under a mesh that need not, so it is measured along the mesh's axes.
        const bool isBall = m_bodies.timeline.of(state).colliders.size() == 1 && measure.main &&
                            measure.main->kind == Collider::Kind::Ball;
        const glm::quat inward = glm::conjugate(isBall ? m_meshLooks[followers.front()].at(look)->turn : state.turn);
        Bounds drawn;
        for (const std::uint32_t mesh : followers) {
            const BodyState& pose = *m_meshLooks[mesh].at(look);
            if (m_meshes.timeline.of(pose).isApproximate)
                return std::nullopt;
            drawn.add(m_meshes.measure(pose).bounds, inward * (pose.at - state.at), inward * pose.turn);
        }
        const glm::vec3 ratios = measure.bounds.size() / drawn.size();
        const float least = std::min({ratios.x, ratios.y, ratios.z});
        const float most = std::max({ratios.x, ratios.y, ratios.z});
        const bool isScaled = most < 1.1F * least && (least > 1.8F || most < 1 / 1.8F);
        const bool isResized = std::isfinite(most) && (least > 1.5F || most < 1 / 1.5F);
        const glm::vec3 offset =
            drawn.centre() - (isBall ? inward * (state.turn * measure.centre) : measure.bounds.centre());
        const glm::vec3 shares =
            (glm::abs(offset) - glm::abs(drawn.size() - measure.bounds.size()) / 2.0F - lagOf(state)) /
            measure.bounds.size();
        const bool isShifted = std::max({shares.x, shares.y, shares.z}) > 0.3F;
        if (state.isStatic() ? !isScaled || followers.size() > 1 : !isResized && !isShifted)
            return std::nullopt;

        const WorldInfo& info = m_bodies.info;
        const auto sizeText = [&](glm::vec3 size) {
            return roundedText(size.x, 3) + " × " + roundedText(size.y, 3) + " × " + lengthText(info, size.z);
        };
        Fault fault =
            faultOf(m_bodies, "collider_mismatch", body, stepOf(m_bodies, look), state.at, "does not match its mesh");
        Finding& finding = fault.finding;
        finding.message += isResized ? ": its collider is " + sizeText(measure.bounds.size()) + ", and the mesh is " +
                                           sizeText(drawn.size())
                                     : ": the mesh is " + lengthText(info, glm::length(offset)) +
                                           " away from its collider, which is " + sizeText(measure.bounds.size());
        finding.why = "The player sees the mesh, and the engine sees the collider, so the body floats, sinks in or "
                      "hits thin air.";
        finding.remedy = isResized
                             ? "Give both the same size. An engine often takes half of each side, and a mesh the whole."
                             : "Give both the same origin. A collider's is usually its middle, and a model's its feet.";
        finding.severity =
            isScaled || (isShifted && most < 1.1F && least > 0.9F) ? Severity::Failure : Severity::Warning;
        finding.spot->route.clear();
        fault.figures = {drawn.size().x, drawn.size().y, drawn.size().x / 2};
        return fault;
    }

    const History& m_bodies;
    const History& m_meshes;
    std::vector<Looks> m_bodyLooks;
    std::vector<Looks> m_meshLooks;
};

} // namespace

Faults findColliderMismatch(const History& bodies, const History& meshes) {
    return bodies.steps() == 0 || meshes.steps() == 0 || bodies.info.isFlat ? Faults()
                                                                            : MismatchFinder(bodies, meshes).find();
}

} // namespace shakedown::physics
