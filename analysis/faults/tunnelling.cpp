#include "analysis/faults/fault.h"

#include "core/base/text.h"

#include <set>

namespace shakedown::physics {
namespace {

constexpr double sunkAfter = 0.5;     // Seconds that a body's centre stays inside a solid.
constexpr std::size_t quickSteps = 4; // A crossing that takes longer is a squeeze, and not a matter of speed.
constexpr std::size_t mostTunnellings = 3;

/// A body's centre that enters a collider.
struct Entry {
    std::uint32_t mover = 0;
    std::uint32_t obstacle = 0;
    const Collider* collider = nullptr;
    std::size_t step = 0;
    Crossing crossing;
    glm::vec3 from{}; ///< In the obstacle's space.
    glm::vec3 to{};
};

class TunnellingFinder {
public:
    TunnellingFinder(const History& history, const Level& level)
        : m_history(history), m_level(level), m_before(history.bodies()), m_now(history.bodies()),
          m_nearby(history.bodies()), m_isReported(history.bodies()) {}

    Faults find() {
        for (std::size_t step = 0; step < m_history.steps(); ++step) {
            const std::vector<BodyState>& changed = m_history.step(step).states;
            for (const BodyState& state : changed) {
                m_now[state.body] = state.isFinite() && !state.is(BodyState::Removed) ? &state : nullptr;
                if (!m_level.has(state.body))
                    (state.is(BodyState::Dynamic) ? m_dynamic : m_driven).insert(state.body);
            }
            for (const BodyState& state : changed)
                if (m_now[state.body] == &state && state.is(BodyState::Dynamic) && !m_isReported[state.body])
                    sweep(state, step);
            for (const BodyState& state : changed)
                m_before[state.body] = m_now[state.body];
        }
        Faults faults;
        for (auto& [cause, group] : m_groups) {
            noteOthers(group.first, group.second);
            faults.push_back(group.first);
        }
        std::ranges::sort(faults, {},
                          [](const Fault& fault) { return std::pair(!fault.finding.fails(), fault.finding.time); });
        faults.resize(std::min(faults.size(), mostTunnellings));
        return faults;
    }

private:
    /// The level's pieces within `reach` of `centre`, so that a step need not look at them all.
    struct Nearby {
        glm::vec3 centre{};
        float reach = -1;
        std::vector<const Level::Piece*> pieces;
    };

    void sweep(const BodyState& now, std::size_t step) {
        const BodyState* before = m_before[now.body];
        const Measure& measure = m_history.measure(now);
        if (!before || !measure.main || now.is(BodyState::Teleported) || before->description != now.description)
            return;
        const glm::vec3 from = m_history.centreOf(*before);
        const glm::vec3 to = m_history.centreOf(now);
        const float travel = glm::distance(from, to);
        Nearby& nearby = m_nearby[now.body];
        if (glm::distance(to, nearby.centre) + travel > nearby.reach) {
            nearby = {to, measure.size * 2 + travel * 8};
            for (const Level::Piece& piece : m_level.pieces())
                if (piece.bounds.empty() || piece.bounds.distanceTo(to) <= nearby.reach)
                    nearby.pieces.push_back(&piece);
        }
        const auto test = [&](const BodyState& was, const BodyState& is, const Collider& collider) {
            Entry entry{now.body, is.body, &collider, step, {}, was.toBody(from), is.toBody(to)};
            const auto crossing =
                measure.main->blocks(collider) ? m_history.solidOf(collider).cast(entry.from, entry.to) : std::nullopt;
            if (crossing && crossing->enters > 0 && !m_isReported[now.body]) {
                entry.crossing = *crossing;
                follow(entry);
            }
        };
        for (const Level::Piece* piece : nearby.pieces)
            if (piece->existsAt(step) && piece->firstStep < step &&
                (piece->bounds.empty() || piece->bounds.distanceTo(to) <= travel))
                test(*piece->state, *piece->state, *piece->collider);
        const auto testBody = [&](std::uint32_t other) {
            const BodyState* was = m_before[other];
            const BodyState* is = m_now[other];
            if (other == now.body || !was || !is || was->description != is->description ||
                m_history.measure(*is).bounds.distanceTo(is->toBody(to)) > travel + glm::distance(was->at, is->at))
                return;
            for (const Collider& collider : m_history.timeline.of(*is).colliders)
                test(*was, *is, collider);
        };
        std::ranges::for_each(m_driven, testBody);
        if (travel > measure.width)
            std::ranges::for_each(m_dynamic, testBody);
    }

    /// Whether the game has kept out of it: neither body is placed, changed or removed, and no joint links them.
    [[nodiscard]] bool isLeftAlone(const Entry& entry, std::size_t last) const {
        const std::size_t soon = m_history.after(last, 0.05);
        const auto links = [&](const Joint& joint) {
            return std::minmax(joint.a, joint.b) == std::minmax(entry.mover, entry.obstacle);
        };
        const auto staysTheSame = [&](std::uint32_t body) {
            const BodyState* first = m_history.at(body, entry.step - 1);
            return first &&
                   std::ranges::all_of(m_history.trackOf(body, entry.step, soon), [&](const History::Sample& it) {
                       return it.state->description == first->description && !it.state->is(BodyState::Removed) &&
                              (it.step > last || !it.state->is(BodyState::Teleported));
                   });
        };
        return staysTheSame(entry.mover) && staysTheSame(entry.obstacle) &&
               std::ranges::none_of(m_history.timeline.jointsAt(entry.step), links);
    }

    /// Whether the engine treated the pair as solid. If the centre was inside and it made no contact, the game has a
    /// filter that we cannot see.
    [[nodiscard]] bool isSolidToEngine(const Entry& entry, std::size_t last, bool wasInside) const {
        bool hasContact = false;
        bool wasRead = false;
        for (std::size_t step = entry.step - 1; step <= std::min(last + 1, m_history.steps() - 1); ++step) {
            wasRead |= step > entry.step && m_history.step(step).hasContacts;
            for (const Contact& contact : m_history.contactsOf(entry.mover, step)) {
                if (contact.b == entry.obstacle && (contact.flags & Contact::Ignored) != 0)
                    return false;
                hasContact |= contact.b == entry.obstacle;
            }
        }
        return hasContact || !wasInside || !wasRead;
    }

    [[nodiscard]] std::optional<glm::vec3> centreIn(const Entry& entry, std::size_t step) const {
        const BodyState* mover = m_history.at(entry.mover, step);
        const BodyState* obstacle = m_history.at(entry.obstacle, step);
        return mover && obstacle ? std::optional(obstacle->toBody(m_history.centreOf(*mover))) : std::nullopt;
    }

    /// Follows the centre until it leaves the collider, or has sunk.
    void follow(const Entry& entry) {
        const Solid& solid = m_history.solidOf(*entry.collider);
        std::size_t step = entry.step;
        Crossing last = entry.crossing;
        while (last.leaves > 1 && m_history.between(entry.step, step) < sunkAfter) {
            const auto from = centreIn(entry, step);
            const auto to = ++step < m_history.steps() ? centreIn(entry, step) : std::nullopt;
            const auto crossing = from && to ? solid.cast(*from, *to) : std::nullopt;
            if (!crossing)
                return;
            last = *crossing;
        }
        const bool hasSunk = last.leaves > 1;
        const auto later = centreIn(entry, m_history.after(step, 0.1));
        const glm::vec3 entered = glm::mix(entry.from, entry.to, entry.crossing.enters);
        const bool isThrough = !hasSunk && glm::dot(entry.crossing.entryNormal, last.exitNormal) < -0.5F &&
                               (entry.collider->isConvex() || !later || !solid.cast(entry.to, *later));
        if ((hasSunk ? m_level.has(entry.obstacle) : isThrough) && isLeftAlone(entry, step) &&
            isSolidToEngine(entry, step, step > entry.step))
            report(entry, entered, hasSunk, step - entry.step < quickSteps);
    }

    void report(const Entry& entry, glm::vec3 entered, bool hasSunk, bool isQuick) {
        const WorldInfo& info = m_history.info;
        const BodyState& obstacle = *m_history.at(entry.obstacle, entry.step);
        const float width = m_history.measure(*m_history.at(entry.mover, entry.step)).width;
        const float travel = glm::distance(entry.from, entry.to);
        const auto across =
            m_history.solidOf(*entry.collider)
                .cast(entered + entry.crossing.entryNormal * width, entered - entry.crossing.entryNormal * width);
        const bool isThick = across && across->leaves < 1e30F && entry.collider->isConvex();
        const float thickness = isThick ? (across->leaves - across->enters) * 2 * width : 0;
        const std::string other = quotedName(m_history, entry.obstacle);
        // A plane has no far side to come out of.
        const bool isFast =
            isQuick ? travel > width / 4 : entry.collider->kind == Collider::Kind::Plane && travel > width;
        Fault fault = faultOf(m_history, "tunnelling", entry.mover, entry.step, obstacle.toWorld(entered),
                              (hasSunk && !isFast ? "sinks into " : "passes through ") + other);
        Finding& finding = fault.finding;
        if (isFast) {
            finding.message += ": it moves " + lengthText(info, travel) + " in a step, and " + other +
                               (thickness > 0 ? " is " + lengthText(info, thickness) + " thick" : " has no thickness");
            finding.why = "The engine looks for contact only where a body is after each step. A step longer than about "
                          "half of the body and the wall together, here " +
                          lengthText(info, (width + thickness) / 2) + ", can end on the far side.";
            finding.remedy = "Make the wall thicker, limit the speed, or take shorter steps.";
            if (info.engine.empty() && travel > 10 * width)
                finding.remedy += " If the game put the body there, mark that step as `teleported`.";
        } else {
            finding.message += ": it is " + lengthText(info, width) + " across, and its middle " +
                               (hasSunk ? "stays inside" : "crosses at " + lengthText(info, travel) + " a step");
            finding.why =
                "The two should block each other, but the engine does not push them apart. It may be overpowered "
                "by a much heavier body or a velocity that the game sets, or lack a test for these two shapes.";
            finding.remedy =
                "Bring the masses closer together, give the solver more iterations, or use simpler shapes.";
            fault.remedyKind = "jitter";
        }
        const bool matters =
            entry.mover == info.player || (isFast && !obstacle.is(BodyState::Dynamic)) || thickness == 0;
        finding.severity = matters ? Severity::Failure : Severity::Warning;
        finding.channels = {positionChannel(finding.body, obstacle.turn * entry.crossing.entryNormal)};
        fault.figures = {thickness, thickness / 2, travel, travel / m_history.step(entry.step).seconds};
        m_isReported[entry.mover] = true;
        const std::string cause = obstacle.is(BodyState::Dynamic) || !isFast ? "" : roundedText(thickness, 1);
        const auto [group, isNew] = m_groups.try_emplace(cause, fault, 0);
        group->second.second += isNew ? 0 : 1;
        if (finding.fails() && (!group->second.first.finding.fails() || entry.mover == info.player))
            group->second.first = fault;
    }

    const History& m_history;
    const Level& m_level;
    std::vector<const BodyState*> m_before;
    std::vector<const BodyState*> m_now;
    std::set<std::uint32_t> m_dynamic;
    std::set<std::uint32_t> m_driven; ///< Kinematic bodies, and static ones that the game moves.
    std::vector<Nearby> m_nearby;
    std::vector<bool> m_isReported;
    /// By cause, which is the wall's thickness: the first fault, and the number of other bodies.
    std::map<std::string, std::pair<Fault, std::size_t>> m_groups;
};

} // namespace

Faults findTunnelling(const History& history, const Level& level) {
    return TunnellingFinder(history, level).find();
}

} // namespace shakedown::physics
