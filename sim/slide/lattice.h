#pragma once

#include "sim/particles/sheet.h"
#include "sim/slide/site.h"

// The inflatable, in the slide's own coordinates. Nothing animates it: its breath is the pump feeding on its lip.
namespace shakedown::slide {

using particles::Sheet;
constexpr std::size_t latticeColumns = 7;
constexpr std::size_t lipRow = 6;
constexpr double nodeSpacing = 0.4; ///< m, both ways.

constexpr bool isRail(std::size_t column) {
    return column == 0 || column + 1 == latticeColumns;
}

struct LatticeModel {
    LatticeModel(const Parameters& parameters, const Site& site, double seconds);

    Sheet::Model sheet;
    Sheet::Vectors weights{}; ///< Gravity on each free node.
    Sheet::Field areasPerMass{};
};

/// What the pump knows of the lip.
struct Pump {
    std::array<double, 2> poles{}; ///< m/s
    double middle = 0;             ///< m; the lip's mean over 3 s.
    double swing = 0;              ///< m²; its amplitude squared, over 1 s.
    double rush = 0;               ///< m²/s²; the same of its velocity, for the phase alone.

    [[nodiscard]] double gain(const PumpParameters& parameters) const;
    bool operator==(const Pump&) const = default;
};

struct Lattice {
    Sheet::State sheet;
    Pump pump;

    bool operator==(const Lattice&) const = default;
};

/// The mean of the lip's row, along the rest normal.
struct Lip {
    double displacement = 0;
    double velocity = 0;
};

Lattice startLattice(const LatticeParameters& parameters, const LatticeModel& model);
void stepLattice(const Parameters& parameters, const LatticeModel& model, Lattice& lattice);

Lip lipOf(const LatticeModel& model, const Lattice& lattice);
void placeLip(const LatticeModel& model, double displacement, Lattice& lattice);
/// Degrees: 0 as it rises through its middle, and 90 at its top.
double phaseOf(const Lip& lip, const Pump& pump);
/// Of its motion, in J.
double kineticEnergyOf(const LatticeModel& model, const Lattice& lattice);
/// Unnormalised: as long as the area around the node is larger than at rest.
glm::vec3 liveNormalAt(const Sheet::State& sheet, std::size_t row, std::size_t column);
/// The cells that face the ground.
int foldedCellsOf(const Sheet::State& sheet);

} // namespace shakedown::slide
