#include "sim/slide/lattice.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <cmath>

namespace shakedown::slide {
namespace {

void addLinksFrom(const LatticeParameters& p, std::size_t row, std::size_t column, Sheet::Model& sheet) {
    const std::size_t place = Sheet::indexOf(row, column);
    const bool hasRight = column + 1 < latticeColumns;
    if (hasRight)
        sheet.addLink(place, 0, p.acrossStiffness, 0);
    if (row + 1 == Sheet::rows)
        return;
    if (column > 0)
        sheet.addLink(place, 1, p.diagonalStiffness, 0);
    if (hasRight)
        sheet.addLink(place, 2, p.diagonalStiffness, 0);
    sheet.addLink(place, 3, isRail(column) ? p.railStiffness : p.bedStiffness, p.shortBy);
}

/// Updates the pump's filters, and returns the pressure that the pump adds.
double stepPump(const PumpParameters& p, const Lip& lip, double seconds, Pump& pump) {
    const auto follow = [&](double& mean, double value, double lag) {
        mean += (value - mean) * seconds / (lag + seconds / 2);
    };
    const double poleLag = 1 / (2 * portable::pi * p.cutOff);
    follow(pump.poles[0], lip.velocity, poleLag);
    follow(pump.poles[1], pump.poles[0], poleLag);
    follow(pump.middle, lip.displacement, 3);
    follow(pump.swing, 2 * (lip.displacement - pump.middle) * (lip.displacement - pump.middle), 1);
    follow(pump.rush, 2 * lip.velocity * lip.velocity, 1);
    return p.strength * pump.gain(p) * (p.filtered ? pump.poles[1] : lip.velocity);
}

} // namespace

LatticeModel::LatticeModel(const Parameters& parameters, const Site& site, double seconds)
    : sheet(seconds, parameters.lattice.drag) {
    const LatticeParameters& p = parameters.lattice;
    const glm::vec3 gravity = site.turnedToSlide({0, -parameters.world.gravity, 0});
    for (std::size_t row = 0; row < Sheet::rows; ++row) {
        for (std::size_t column = 0; column < latticeColumns; ++column) {
            const std::size_t place = Sheet::indexOf(row, column);
            const bool free = row > 0 && row + 1 < Sheet::rows;
            const glm::dvec3 position(nodeSpacing * static_cast<double>(row), isRail(column) ? railHeight : 0,
                                      nodeSpacing * static_cast<double>(column) - halfWidth);
            sheet.addNode(place, position, free ? 1 / p.nodeMass : 0,
                          {p.planeTether, isRail(column) ? p.railTether : p.bedTether, p.planeTether});
            areasPerMass[place] = sheet.inverseMasses[place] * static_cast<float>(isRail(column) ? p.railArea : 1);
            for (int axis = 0; free && axis < 3; ++axis)
                weights.at(axis)[place] = gravity[axis];
        }
    }
    for (std::size_t row = 0; row < Sheet::rows; ++row)
        for (std::size_t column = 0; column < latticeColumns; ++column)
            addLinksFrom(p, row, column, sheet);
}

double Pump::gain(const PumpParameters& parameters) const {
    return parameters.on ? std::max(0.0, 1 - swing / parameters.fullSwing) : 0;
}

Lattice startLattice(const LatticeParameters& parameters, const LatticeModel& model) {
    Lattice lattice{{model.sheet.rest}};
    for (std::size_t row = 1; parameters.stepped && row + 1 < Sheet::rows; ++row)
        for (std::size_t column = 1; column + 1 < latticeColumns; ++column)
            lattice.sheet.positions[1][Sheet::indexOf(row, column)] += static_cast<float>(
                parameters.firstSwing * portable::sin(portable::pi * static_cast<double>(row) / (Sheet::rows - 1)));
    return lattice;
}

void stepLattice(const Parameters& parameters, const LatticeModel& model, Lattice& lattice) {
    const auto pressure =
        static_cast<float>(parameters.lattice.pressure +
                           stepPump(parameters.pump, lipOf(model, lattice), model.sheet.seconds, lattice.pump));
    Sheet::Vectors accelerations = model.weights;
    if (!parameters.lattice.liveNormal) {
        for (std::size_t place = 0; place < accelerations[1].size(); ++place)
            accelerations[1][place] += model.areasPerMass[place] * pressure;
    } else {
        for (std::size_t row = 1; row + 1 < Sheet::rows; ++row) {
            for (std::size_t column = 0; column < latticeColumns; ++column) {
                const std::size_t place = Sheet::indexOf(row, column);
                const glm::vec3 push = liveNormalAt(lattice.sheet, row, column) * model.areasPerMass[place] * pressure;
                for (int axis = 0; axis < 3; ++axis)
                    accelerations.at(axis)[place] += push[axis];
            }
        }
    }
    Sheet::step(model.sheet, accelerations, lattice.sheet);
}

Lip lipOf(const LatticeModel& model, const Lattice& lattice) {
    Lip sum;
    for (std::size_t place = Sheet::indexOf(lipRow, 0); place < Sheet::indexOf(lipRow, latticeColumns); ++place) {
        sum.displacement += lattice.sheet.positions[1][place] - model.sheet.rest[1][place];
        sum.velocity += lattice.sheet.velocities[1][place];
    }
    return {sum.displacement / latticeColumns, sum.velocity / latticeColumns};
}

void placeLip(const LatticeModel& model, double displacement, Lattice& lattice) {
    for (std::size_t place = Sheet::indexOf(lipRow, 0); place < Sheet::indexOf(lipRow, latticeColumns); ++place) {
        lattice.sheet.positions[1][place] = model.sheet.rest[1][place] + static_cast<float>(displacement);
        lattice.sheet.velocities[1][place] = 0;
    }
}

double phaseOf(const Lip& lip, const Pump& pump) {
    const double angle =
        portable::atan2((lip.displacement - pump.middle) * std::sqrt(pump.rush), lip.velocity * std::sqrt(pump.swing));
    return angle * 180 / portable::pi + (angle < 0 ? 360 : 0);
}

double kineticEnergyOf(const LatticeModel& model, const Lattice& lattice) {
    double energy = 0;
    for (std::size_t place = 0; place < model.sheet.inverseMasses.size(); ++place)
        if (const glm::vec3 velocity = Sheet::at(lattice.sheet.velocities, place); model.sheet.inverseMasses[place] > 0)
            energy += glm::dot(velocity, velocity) / model.sheet.inverseMasses[place] / 2;
    return energy;
}

glm::vec3 liveNormalAt(const Sheet::State& sheet, std::size_t row, std::size_t column) {
    const auto slope = [&](std::size_t fromRow, std::size_t fromColumn, std::size_t toRow, std::size_t toColumn) {
        return (Sheet::at(sheet.positions, Sheet::indexOf(toRow, toColumn)) -
                Sheet::at(sheet.positions, Sheet::indexOf(fromRow, fromColumn))) /
               static_cast<float>(nodeSpacing * static_cast<double>(toRow - fromRow + toColumn - fromColumn));
    };
    return glm::cross(slope(row, std::max<std::size_t>(column, 1) - 1, row, std::min(column + 1, latticeColumns - 1)),
                      slope(std::max<std::size_t>(row, 1) - 1, column, std::min(row + 1, Sheet::rows - 1), column));
}

int foldedCellsOf(const Sheet::State& sheet) {
    const Sheet::Field& along = sheet.positions[0];
    const Sheet::Field& across = sheet.positions[2];
    int folded = 0;
    for (std::size_t row = 0; row + 1 < Sheet::rows; ++row) {
        for (std::size_t i = Sheet::indexOf(row, 0); i < Sheet::indexOf(row, latticeColumns - 1); ++i) {
            const std::size_t below = i + Sheet::stride;
            const float area = (along[below + 1] - along[i]) * (across[i + 1] - across[below]) -
                               (across[below + 1] - across[i]) * (along[i + 1] - along[below]);
            folded += area > 0 ? 0 : 1;
        }
    }
    return folded;
}

} // namespace shakedown::slide
