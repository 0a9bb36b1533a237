#pragma once

#include <glm/glm.hpp>

#include <array>
#include <vector>

// A grid of particles under soft links, laid out for vector instructions: each coordinate is one array of floats, and
// each kind of link joins every node to the one a fixed number of places further on.
namespace shakedown::particles {

struct Sheet {
    /// Places in a row. A place with no node has no inverse mass and no links.
    static constexpr std::size_t stride = 8;
    static constexpr std::size_t rows = 26;
    static constexpr std::size_t places = rows * stride;
    /// Before and after the rows, so that a link needs no test for the edge.
    static constexpr std::size_t margin = 2 * stride;
    /// Across, the two diagonals, and lengthwise.
    static constexpr std::array<std::size_t, 4> linkOffsets{1, stride - 1, stride + 1, stride};

    struct alignas(32) Field : std::array<float, places + 2 * margin> {};
    using Vectors = std::array<Field, 3>;

    static constexpr std::size_t placeOf(std::size_t row, std::size_t column) { return margin + row * stride + column; }
    static glm::vec3 at(const Vectors& vectors, std::size_t place) {
        return {vectors[0][place], vectors[1][place], vectors[2][place]};
    }

    /// What stays the same from step to step.
    class Model {
    public:
        Model(double seconds, double drag);

        /// Before its links. An inverse mass of 0 is a pin. `tethers` hold it to `position`, in N/m along each axis.
        void addNode(std::size_t place, const glm::vec3& position, double inverseMass, const glm::dvec3& tethers);
        /// To the node `linkOffsets[kind]` further on. It is `shortBy`, a share, shorter than they are apart at rest.
        void addLink(std::size_t place, std::size_t kind, double stiffness, double shortBy);

        float seconds;
        float kept; ///< Of a velocity, in a step.
        Vectors rest{};
        Field inverseMasses{};
        Vectors tetherShares{}; ///< Of the way back to rest that a step goes.
        std::array<Field, 4> lengths{};
        std::array<Field, 4> yields{}; ///< 1 ÷ (both inverse masses + compliance ÷ step²); 0 where there is no link.
        std::size_t linkCount = 0;
        std::size_t tetherCount = 0;
    };

    /// All that the next step depends on. Velocities are kept, not taken from positions, as floats are too coarse for
    /// that.
    struct State {
        Vectors positions{};
        Vectors velocities{};

        bool operator==(const State&) const = default;
    };

    enum class Instructions { Widest, Baseline };

    /// One XPBD pass, with all links solved at once, which is exact enough while a step is far shorter than their
    /// periods. Every operation is rounded on its own, so the bits are the same with any `Instructions`.
    static void step(const Model& model, const Vectors& accelerations, State& state,
                     Instructions instructions = Instructions::Widest);
};

} // namespace shakedown::particles
