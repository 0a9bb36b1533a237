#pragma once

#include <glm/glm.hpp>

#include <array>
#include <vector>

// A grid of particles joined by soft links, laid out for SIMD. Each coordinate is one array of floats, whose indices
// are called places. Each kind of link joins a node to the node a fixed number of places further on.
namespace shakedown::particles {

struct Sheet {
    /// Number of places in a row. A place with no node has an inverse mass of 0 and no links.
    static constexpr std::size_t stride = 8;
    static constexpr std::size_t rows = 26;
    static constexpr std::size_t places = rows * stride;
    /// Padding before and after the rows, so that a link needs no bounds check.
    static constexpr std::size_t margin = 2 * stride;
    /// Offset to a link's other node, for each kind of link: across, the two diagonals, and lengthwise.
    static constexpr std::array<std::size_t, 4> linkOffsets{1, stride - 1, stride + 1, stride};

    struct alignas(32) Field : std::array<float, places + 2 * margin> {};
    using Vectors = std::array<Field, 3>;

    static constexpr std::size_t indexOf(std::size_t row, std::size_t column) { return margin + row * stride + column; }
    static glm::vec3 at(const Vectors& vectors, std::size_t place) {
        return {vectors[0][place], vectors[1][place], vectors[2][place]};
    }

    /// What stays the same from step to step.
    class Model {
    public:
        Model(double seconds, double drag);

        /// Call before adding the node's links. An inverse mass of 0 pins the node. `tethers` is the stiffness that
        /// holds it to `position`, in N/m along each axis.
        void addNode(std::size_t place, const glm::vec3& position, double inverseMass, const glm::dvec3& tethers);
        /// Links a node to the node `linkOffsets[kind]` further on. The link is shorter than their rest distance by the
        /// fraction `shortBy`.
        void addLink(std::size_t place, std::size_t kind, double stiffness, double shortBy);

        float seconds;
        float kept; ///< Fraction of velocity left after one step of drag.
        Vectors rest{};
        Field inverseMasses{};
        Vectors tetherShares{}; ///< Fraction of the way back to rest that a tether pulls in one step.
        std::array<Field, 4> lengths{};
        std::array<Field, 4> yields{}; ///< 1 ÷ (both inverse masses + compliance ÷ step²); 0 where there is no link.
        std::size_t linkCount = 0;
        std::size_t tetherCount = 0;
    };

    /// All that the next step depends on. Velocities are stored, as float positions are too coarse to give them.
    struct State {
        Vectors positions{};
        Vectors velocities{};

        bool operator==(const State&) const = default;
    };

    enum class Instructions { Widest, Baseline };

    /// One XPBD pass that solves all links at once. This is accurate while a step is far shorter than the links'
    /// periods. Every operation is rounded separately, so any `Instructions` give the same bits.
    static void step(const Model& model, const Vectors& accelerations, State& state,
                     Instructions instructions = Instructions::Widest);
};

} // namespace shakedown::particles
