#include "analysis/explore/player_path.h"

#include "analysis/bodies/history.h"
#include "analysis/explore/drives.h"
#include "analysis/trail/positions.h"
#include <utility>

namespace shakedown::explore {
namespace {

PlayerPath pathInWorld(const physics::World& world, const Axis& clock) {
    using physics::BodyState;
    const physics::WorldInfo& info = world.info;
    PlayerPath path{.name = world.bodies.names[info.player],
                    .unit = info.unit,
                    .isFlat = info.isFlat,
                    .placement = placementOf(world)};
    const BodyState* state = nullptr;
    for (const auto& step : std::span(world.bodies.steps()).first(world.bodies.stepsUntil(clock.size() - 1))) {
        if (const auto found = std::ranges::find(step->states, info.player, &BodyState::body);
            found != step->states.end())
            state = &*found;
        if (!state || state->is(BodyState::Removed) || !state->isFinite())
            continue;
        if (path.empty()) {
            path.size = physics::measureOf(world.bodies.of(*state), info.isFlat).size;
            path.hasHeight = !info.isFlat || info.engine.empty() || step->gravity != glm::vec3();
        }
        if (path.empty() || path.times.back() < clock.at(step->row)) {
            path.times.push_back(clock.at(step->row));
            path.places.emplace_back();
        }
        path.places.back() = path.placement * glm::vec4(state->at, 1);
        path.pushes += state->is(BodyState::Pushed) ? 1 : 0;
    }
    return path;
}

/// The channels for x, y and z. A name is empty if that coordinate is always 0.
std::array<std::string, 3> coordinatesIn(const Table& frames, PlayerPath& path) {
    if (const std::vector<PositionChannels> positions = findPositions(frames);
        !positions.empty() && !positions.front().onGlobe) {
        path.name = positions.front().label;
        return positions.front().names;
    }
    path.isFlat = true;
    for (const Channel& channel : frames.channels) {
        const std::string& x = channel.info.name;
        path.name = x.size() > 1 ? x.substr(0, x.size() - 2) : "position";
        if (const std::string y = x.substr(0, x.size() - 1) + "y"; (x == "x" || x.ends_with(".x")) && frames.find(y) &&
                                                                   !frames.find(x.substr(0, x.size() - 1) + "z") &&
                                                                   x != "input.x")
            return {x, y, ""};
    }
    Texts lengths;
    for (const Channel& channel : frames.channels)
        if (channel.info.unit == "m" || channel.info.unit == "px" || channel.info.name == "x")
            lengths.push_back(channel.info.name);
    lengths.resize(2);
    path.name = lengths[0] + (lengths[1].empty() ? "" : " and " + lengths[1]);
    path.isPlace = false;
    path.hasHeight = false;
    return {lengths[0], lengths[1], ""};
}

PlayerPath pathInChannels(const Table& frames) {
    PlayerPath path;
    std::array<const Channel*, 3> channels{};
    std::ranges::transform(coordinatesIn(frames, path), channels.begin(),
                           [&](const std::string& name) { return frames.find(name); });
    path.unit = channels[0] ? channels[0]->info.unit : "";
    for (std::size_t row = 0; channels[0] && row < frames.axis.size(); ++row) {
        const auto part = [&](std::size_t i) { return channels.at(i) ? channels.at(i)->values[row] : 0; };
        if (const glm::vec3 place(part(0), part(1), part(2)); std::isfinite(place.x + place.y + place.z)) {
            path.times.push_back(frames.axis.at(row));
            path.places.push_back(place);
        }
    }
    return path;
}

} // namespace

std::size_t PlayerPath::sampleAt(double time) const {
    return std::max<std::size_t>(std::ranges::upper_bound(times, time + 1e-6) - times.begin(), 1) - 1;
}

float PlayerPath::reachFrom(double time) const {
    const glm::vec3 start = at(time);
    float reach = 0;
    for (const glm::vec3& place : std::span(places).subspan(sampleAt(time)))
        reach = std::max(reach, glm::distance(place, start));
    return reach;
}

double PlayerPath::startOfLastFall() const {
    const auto dropBefore = [&](double time) { return at(time - tick).y - at(time).y; };
    double time = times.back();
    // A fall is steeper than any slope, and at no time much faster than at its end.
    const auto isFalling = [&] {
        return dropBefore(time) > 0 && dropBefore(time) < 1.5F * dropBefore(times.back()) &&
               dropBefore(times.back()) > glm::length(levelPart(places.back() - at(times.back() - tick)));
    };
    while (hasHeight && time > times.front() && isFalling())
        time -= tick;
    return time;
}

PlayerPath PlayerPath::coarse() const {
    PlayerPath copy;
    for (int i = 0; !empty() && i * tick <= times.back(); ++i) {
        copy.times.push_back(i * tick);
        copy.places.push_back(at(i * tick));
    }
    return copy;
}

std::vector<Range> PlayerPath::loopsIn(Range span, float leeway) const {
    constexpr std::size_t leastTicks = 3;
    const PlayerPath path = coarse();
    const std::vector<glm::vec3>& points = path.places;
    const auto isAlike = [&](std::size_t i, std::size_t j) {
        return glm::distance(points[i], points[j]) < leeway && glm::distance(points[i - 1], points[j - 1]) < leeway;
    };
    std::vector<Range> loops;
    const std::size_t last = empty() ? 0 : path.sampleAt(span.high);
    for (std::size_t i = empty() ? 0 : path.sampleAt(span.low) + 1; i + leastTicks <= last; ++i) {
        std::size_t j = last;
        while (j >= i + leastTicks && !isAlike(i, j))
            --j;
        if (j >= i + leastTicks)
            loops.push_back({path.times[std::exchange(i, j)], path.times[j]});
    }
    return loops;
}

double PlayerPath::topSpeed(double until) const {
    const auto speedTo = [&](std::size_t i) {
        return glm::length(levelPart(places[i] - places[i - 1])) / (times[i] - times[i - 1]);
    };
    double top = 0;
    for (std::size_t i = 2; i < places.size() && times[i] <= until; ++i)
        top = std::max(top, std::min(speedTo(i - 1), speedTo(i)));
    return top;
}

PlayerPath playerPathOf(const Run& run) {
    if (!run.hasFrames())
        return {};
    return run.world && run.world->info.player != physics::noBody ? pathInWorld(*run.world, run.tables.front().axis)
                                                                  : pathInChannels(run.tables.front());
}

} // namespace shakedown::explore
