#include "sim/particles/sheet.h"

#include <cmath>

namespace shakedown::particles {
namespace {

constexpr std::size_t firstPlace = Sheet::margin;
constexpr std::size_t endPlace = Sheet::margin + Sheet::places;

/// Computes how far each link of one kind moves its first node, per unit of inverse mass.
template <std::size_t kind>
[[gnu::always_inline]] inline void pull(const Sheet::Model& model, const Sheet::Vectors& positions,
                                        Sheet::Vectors& __restrict pulls) {
    constexpr std::size_t offset = Sheet::linkOffsets[kind];
    for (std::size_t i = firstPlace; i < endPlace; ++i) {
        const float x = positions[0][i + offset] - positions[0][i];
        const float y = positions[1][i + offset] - positions[1][i];
        const float z = positions[2][i + offset] - positions[2][i];
        const float distance = std::sqrt(x * x + y * y + z * z + 1e-20F);
        const float share = model.yields[kind][i] * (1 - model.lengths[kind][i] / distance);
        pulls[0][i] = x * share;
        pulls[1][i] = y * share;
        pulls[2][i] = z * share;
    }
    for (Sheet::Field& field : pulls)
        for (std::size_t i = 0; i < firstPlace; ++i)
            field[i] = 0;
}

[[gnu::always_inline]] inline void stepSheet(const Sheet::Model& __restrict model,
                                             const Sheet::Vectors& __restrict accelerations,
                                             Sheet::State& __restrict state) {
    const float seconds = model.seconds;
    const float perSecond = 1 / seconds;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t i = firstPlace; i < endPlace; ++i) {
            const float velocity = state.velocities[axis][i] * model.kept + accelerations[axis][i] * seconds;
            state.velocities[axis][i] = velocity;
            state.positions[axis][i] += velocity * seconds;
        }
    }

    std::array<Sheet::Vectors, 4> pulls;
    pull<0>(model, state.positions, pulls[0]);
    pull<1>(model, state.positions, pulls[1]);
    pull<2>(model, state.positions, pulls[2]);
    pull<3>(model, state.positions, pulls[3]);

    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t i = firstPlace; i < endPlace; ++i) {
            const auto net = [&](std::size_t kind) {
                return pulls[kind][axis][i] - pulls[kind][axis][i - Sheet::linkOffsets[kind]];
            };
            const float position = state.positions[axis][i];
            const float correction = ((net(0) + net(1)) + (net(2) + net(3))) * model.inverseMasses[i] +
                                     (model.rest[axis][i] - position) * model.tetherShares[axis][i];
            state.positions[axis][i] = position + correction;
            state.velocities[axis][i] += correction * perSecond;
        }
    }
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void stepSheetWithAvx2(const Sheet::Model& model, const Sheet::Vectors& accelerations,
                                               Sheet::State& state) {
    stepSheet(model, accelerations, state);
}
#endif

} // namespace

Sheet::Model::Model(double stepSeconds, double drag)
    : seconds(static_cast<float>(stepSeconds)), kept(static_cast<float>(1 / (1 + drag * stepSeconds))) {}

void Sheet::Model::addNode(std::size_t place, const glm::vec3& position, double inverseMass,
                           const glm::dvec3& tethers) {
    inverseMasses[place] = static_cast<float>(inverseMass);
    for (int axis = 0; axis < 3; ++axis) {
        const double pull = inverseMass * tethers[axis] * seconds * seconds;
        rest.at(axis)[place] = position[axis];
        tetherShares.at(axis)[place] = static_cast<float>(pull / (1 + pull));
    }
    tetherCount += inverseMass > 0 ? 1 : 0;
}

void Sheet::Model::addLink(std::size_t place, std::size_t kind, double stiffness, double shortBy) {
    const std::size_t other = place + linkOffsets.at(kind);
    const double pull = stiffness * seconds * seconds;
    lengths.at(kind)[place] = glm::distance(at(rest, place), at(rest, other)) * static_cast<float>(1 - shortBy);
    yields.at(kind)[place] = static_cast<float>(pull / (1 + pull * (inverseMasses[place] + inverseMasses[other])));
    ++linkCount;
}

void Sheet::step(const Model& model, const Vectors& accelerations, State& state,
                 [[maybe_unused]] Instructions instructions) {
#ifdef __x86_64__
    if (instructions == Instructions::Widest && __builtin_cpu_supports("avx2"))
        return stepSheetWithAvx2(model, accelerations, state);
#endif
    stepSheet(model, accelerations, state);
}

} // namespace shakedown::particles
