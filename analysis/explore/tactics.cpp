#include "analysis/explore/tactics.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace shakedown::explore {
namespace {

using Role = Control::Role;
using Chosen = std::vector<const Control*>;

/// A usual game turns by a right angle when the mouse moves this many pixels.
constexpr double quarterTurn = 780;

Chosen withRole(const Controls& controls, Role role) {
    Chosen chosen;
    for (const Control& control : controls)
        if (control.role == role)
            chosen.push_back(&control);
    return chosen;
}

template <class Items>
auto anyOf(const Items& items, Random& random) {
    return *std::next(std::begin(items),
                      static_cast<std::ptrdiff_t>(random.next() * static_cast<double>(std::size(items))));
}

/// Holds just `held` from `time` on. Jumps are left as they are.
void holdOnly(Drive& drive, double time, const Controls& controls, const Chosen& held) {
    for (const Control& control : controls)
        if (control.isHeld() && control.role != Role::Jump)
            setInput(drive, control.input, time, 0);
    for (const Control* control : held)
        setInput(drive, control->input, time, control->value);
}

void turnBy(Drive& drive, const Control& look, double time, double pixels) {
    setInput(drive, look.input, time, valueBefore(drive, look.input, time) + pixels);
}

/// The manner of one random play.
class Wanderer {
public:
    Wanderer(const Controls& controls, std::size_t manner, Random& random)
        : m_controls(controls), m_random(random), m_moves(withRole(controls, Role::Move)),
          m_pace(std::array{0.25, 0.45, 0.8, 1.6}.at(manner)), m_patience(std::array{0.6, 2.0, 5.0, 12.0}.at(manner)),
          m_sideChance(anyOf(std::array{0.3, 0.9, 0.9}, random)), m_dashes(manner > 0 && chance(0.15)),
          m_meddling(anyOf(std::array{0.0, 0.0, 0.3}, random)) {}

    void wander(Drive& drive, double from, double until) {
        // More often than not, go on in the way that led here.
        for (const Control* move : m_moves)
            if (valueBefore(drive, move->input, from) == move->value && chance(0.6))
                m_heading = move;
        double nextHeading = m_heading ? from + m_patience * m_random.between(0.5, 1.5) : from;
        for (double time = from; time < until; time = nextTick(time + m_pace * m_random.between(0.2, 1.8))) {
            if (time >= nextHeading) {
                changeHeading();
                nextHeading = time + (m_dashes ? 1.5 : m_patience) * m_random.between(0.5, 1.5);
            }
            holdOnly(drive, time, m_controls, chooseKeys());
            moveMouse(drive, time);
        }
        jump(drive, from, until);
    }

private:
    bool chance(double share) { return m_random.next() < share; }

    /// The moves whose direction, as a cosine with the heading, is within `range`.
    [[nodiscard]] Chosen movesWithin(Range range) const {
        Chosen moves;
        std::ranges::copy_if(m_moves, std::back_inserter(moves),
                             [&](const Control* move) { return range.contains(glm::dot(move->way, m_heading->way)); });
        return moves;
    }

    /// A dash turns back, for a run-up to the wall behind it. Other plays seldom do.
    void changeHeading() {
        const Chosen wanted =
            !m_heading || chance(0.25) ? Chosen() : movesWithin(m_dashes ? Range{-2, -0.7} : Range{-0.7, 2});
        m_heading = m_moves.empty() ? nullptr : anyOf(wanted.empty() ? m_moves : wanted, m_random);
    }

    Chosen chooseKeys() {
        Chosen held;
        if (m_heading && !chance(0.04)) {
            const Chosen sides = movesWithin({-0.7, 0.7});
            if (sides.empty() || !chance(m_dashes ? 0.25 : m_sideChance))
                m_side = nullptr;
            else if (std::ranges::count(sides, m_side) == 0 || chance(0.35))
                m_side = anyOf(sides, m_random);
            held = {m_heading, m_side};
            std::erase(held, nullptr);
        }
        for (const Control& control : m_controls)
            if ((control.role == Role::Modifier && chance(0.3)) || (control.role == Role::Other && chance(m_meddling)))
                held.push_back(&control);
        return held;
    }

    void moveMouse(Drive& drive, double time) {
        for (const Control* look : withRole(m_controls, Role::Look))
            if (chance(m_pace / m_patience))
                turnBy(drive, *look, time, 10 * std::round(m_random.between(-quarterTurn, quarterTurn) / 10));
        for (const Control* pointer : chance(0.6) ? withRole(m_controls, Role::Pointer) : Chosen())
            setInput(drive, pointer->input, time,
                     snapped(m_random.between(pointer->range.low, pointer->range.high),
                             niceCeiling(pointer->range.width() / 200)));
    }

    void jump(Drive& drive, double from, double until) {
        const Chosen jumps = withRole(m_controls, Role::Jump);
        // With no gap, the player bounds along, and keeps the speed that the ground would take away.
        const double gap = anyOf(std::array{0.0, 0.0, 0.3, 0.8, 2.0, 6.0}, m_random);
        for (const Control* jump : jumps)
            setInput(drive, jump->input, from, 0);
        for (double time = from;
             !jumps.empty() && (time = nextTick(time + (gap + tick / 4) * m_random.between(0.05, 2))) < until;) {
            const Control* jump = anyOf(jumps, m_random);
            const double release = nextTick(time + m_random.between(0.1, 0.6));
            holdInput(drive, jump->input, jump->value, time, release);
            time = release;
        }
    }

    const Controls& m_controls;
    Random& m_random;
    Chosen m_moves;
    double m_pace;     ///< Mean seconds between changes of the keys.
    double m_patience; ///< Mean seconds between changes of the heading.
    double m_sideChance;
    bool m_dashes;
    double m_meddling; ///< The chance of holding a key that has not been seen to do anything.
    const Control* m_heading = nullptr;
    const Control* m_side = nullptr;
};

} // namespace

std::size_t Manners::choose(Random& random) const {
    constexpr double evenShare = 0.25; // No manner is given up, as each meets other faults.
    std::array<double, count> weights{};
    for (std::size_t i = 0; i < count; ++i)
        weights.at(i) = std::pow((m_places.at(i) + 5) / (m_seconds.at(i) + 20), 3);
    weights.front() *= 30; // The most restless manner spreads best in most levels, and a few plays say little.
    if (random.next() < evenShare)
        weights.fill(1);
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    return std::ranges::lower_bound(weights, random.next() * weights.back()) - weights.begin();
}

double Manners::placesASecond() const {
    return std::reduce(m_places.begin(), m_places.end()) / std::reduce(m_seconds.begin(), m_seconds.end(), 1.0);
}

void Manners::reward(std::size_t manner, std::size_t newPlaces, double seconds) {
    constexpr double kept = 0.97;
    for (std::size_t i = 0; i < count; ++i) {
        m_places.at(i) = kept * m_places.at(i) + (i == manner ? static_cast<double>(newPlaces) : 0);
        m_seconds.at(i) = kept * m_seconds.at(i) + (i == manner ? seconds : 0);
    }
}

Drive releasedAt(Drive drive, double time, const Controls& controls) {
    drive = driveUntil(std::move(drive), time);
    for (const Control& control : controls)
        if (control.isHeld())
            setInput(drive, control.input, time, 0);
    return drive;
}

Drive withRandomPlay(Drive drive, double from, double until, const Controls& controls, std::size_t manner,
                     Random& random) {
    drive = driveUntil(std::move(drive), from);
    Wanderer(controls, manner, random).wander(drive, from, until);
    return driveUntil(std::move(drive), until);
}

std::pair<Drive, double> withEscape(Drive drive, double from, const Controls& controls) {
    constexpr double runSeconds = 3.5;
    constexpr std::size_t mostRuns = 4;
    drive = releasedAt(std::move(drive), from, controls);
    const Chosen moves = withRole(controls, Role::Move);
    const Chosen modifiers = withRole(controls, Role::Modifier);
    double time = from;
    for (std::size_t run = 0; run < std::clamp<std::size_t>(moves.size(), 2, mostRuns); ++run, time += runSeconds) {
        Chosen held = moves.empty() ? Chosen() : Chosen{moves[run % moves.size()]};
        holdOnly(drive, time, controls, held);
        for (const Control* modifier : run < modifiers.size() ? Chosen{modifiers[run]} : Chosen())
            holdInput(drive, modifier->input, modifier->value, time + runSeconds / 2, time + runSeconds);
        for (const Control* jump : withRole(controls, Role::Jump))
            for (const double start : {0.2, 1.3, 2.4})
                holdInput(drive, jump->input, jump->value, time + start, time + start + 0.6);
    }
    return {releasedAt(std::move(drive), time, controls), snapped(time, tick)};
}

} // namespace shakedown::explore
