#pragma once

#include "sim/particles/sheet.h"
#include "sim/slide/site.h"

// The inflatable slide, in its own coordinates. Its oscillation is not animated: it arises because the pump feeds the
// velocity of the lip (row `lipRow`) back into the pressure.
namespace shakedown::slide {

using particles::Sheet;
constexpr std::size_t latticeColumns = 7;
constexpr std::size_t lipRow = 6;
constexpr double nodeSpacing = 0.4; ///< m, both along and across the slide.

constexpr bool isRail(std::size_t column) {
    return column == 0 || column + 1 == latticeColumns;
}

struct LatticeModel {
    LatticeModel(const Parameters& parameters, const Site& site, double seconds);

    Sheet::Model sheet;
    Sheet::Vectors weights{}; ///< Gravity on each free node.
    Sheet::Field areasPerMass{};
};

/// The pump's filtered measurements of the lip.
struct Pump {
    std::array<double, 2> poles{}; ///< The lip's velocity after each low-pass stage, in m/s.
    double middle = 0;             ///< The lip's displacement averaged over 3 s, in m.
    double swing = 0;              ///< The lip's squared amplitude averaged over 1 s, in m².
    double rush = 0;               ///< Like `swing`, but of velocity, in m²/s². Used only for the phase.

    [[nodiscard]] double gain(const PumpParameters& parameters) const;
    bool operator==(const Pump&) const = default;
};

struct Lattice {
    Sheet::State sheet;
    Pump pump;

    bool operator==(const Lattice&) const = default;
};

/// Mean displacement and velocity of the lip's row, along the slide's rest normal.
struct Lip {
    double displacement = 0;
    double velocity = 0;
};

Lattice startLattice(const LatticeParameters& parameters, const LatticeModel& model);
void stepLattice(const Parameters& parameters, const LatticeModel& model, Lattice& lattice);

Lip lipOf(const LatticeModel& model, const Lattice& lattice);
void placeLip(const LatticeModel& model, double displacement, Lattice& lattice);
/// The lip's phase, in degrees: 0 as it rises through its middle, and 90 at its top.
double phaseOf(const Lip& lip, const Pump& pump);
/// Kinetic energy of the lattice, in joules.
double kineticEnergyOf(const LatticeModel& model, const Lattice& lattice);
/// The current surface normal at a node. Its length is the area around the node divided by that area at rest.
glm::vec3 liveNormalAt(const Sheet::State& sheet, std::size_t row, std::size_t column);
/// Counts the cells that have turned over to face the ground.
int foldedCellsOf(const Sheet::State& sheet);

} // namespace shakedown::slide
