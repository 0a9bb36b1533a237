#include "runner/sources/browser/page_player.h"

#include "analysis/bodies/history.h"
#include "runner/sources/browser/page_browsers.h"

#include <set>

namespace shakedown::game {
namespace {

using physics::BodyState;
using physics::noBody;

std::uint32_t bodyThatFollows(const std::string& thing, const Run& run) {
    constexpr std::size_t looks = 8;
    const physics::Timeline& bodies = run.world->bodies;
    const Axis& clock = run.tables.front().axis;
    const std::string lead = thing + (findSeries(run, thing + ".position.x") ? ".position." : ".");
    Numbers misses(bodies.names.size());
    for (std::size_t look = 1; look <= looks; ++look) {
        const std::size_t row = (clock.size() - 1) * look / looks;
        const auto part = [&](const char* axis) { return findSeries(run, lead + axis).at(clock.at(row)); };
        const glm::vec3 place(part("x"), part("y"), run.world->info.isFlat ? 0 : part("z"));
        for (std::size_t body = 0;
             const BodyState& state : bodies.statesAt(std::max<std::size_t>(bodies.stepsUntil(row), 1) - 1)) {
            const bool mayBe = !state.is(BodyState::Removed) && !state.isStatic();
            const float size = mayBe ? physics::measureOf(bodies.of(state), run.world->info.isFlat).size : 0;
            const float miss = glm::distance(state.at, place) / (size + glm::length(state.velocity) / 20);
            misses[body++] += mayBe && miss < 2 ? miss : 2;
        }
    }
    const auto nearest = std::ranges::min_element(misses);
    return nearest != misses.end() && *nearest < 1.2 * looks ? static_cast<std::uint32_t>(nearest - misses.begin())
                                                             : noBody;
}

std::uint32_t onlyPushedBodyOf(const physics::Timeline& bodies) {
    std::set<std::uint32_t> pushed;
    for (const auto& step : std::span(bodies.steps()).subspan(1))
        for (const BodyState& state : step->states)
            if (state.is(BodyState::Pushed) && !state.isStatic())
                pushed.insert(state.body);
    return pushed.size() == 1 ? *pushed.begin() : noBody;
}

} // namespace

void markPlayer(const std::string& thing, Run& run) {
    if (!run.world || run.world->bodies.steps().empty() || !run.hasFrames())
        return;
    std::uint32_t player = run.world->bodies.find(thing);
    if (player == noBody && !thing.empty())
        player = bodyThatFollows(thing, run);
    if (player == noBody && movingThingsOf(run).first.empty())
        player = onlyPushedBodyOf(run.world->bodies);
    physics::World world = *run.world;
    world.info.player = player;
    run.world = std::make_shared<const physics::World>(std::move(world));
}

} // namespace shakedown::game
