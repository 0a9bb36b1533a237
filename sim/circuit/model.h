#pragma once

#include "core/mesh/raw_mesh.h"
#include "sim/circuit/layout.h"

namespace shakedown::circuit {

struct Material {
    const char* node = "";
    const char* name = "";
    std::uint32_t colour = 0;
};

/// Gathers the circuit's triangles under the names that a modelling tool would have exported.
class Modeller {
public:
    explicit Modeller(const Layout& lap) : layout(lap) {}

    /// It faces the side from which its corners go anticlockwise.
    void quad(const Material& material, const std::array<glm::dvec3, 4>& corners);
    /// Between two distances, two offsets to the right and two heights over the road, with no underside.
    void box(const Material& material, Range along, Range across, Range up);
    /// Its colours become materials.
    void add(const char* node, const Mesh& coloured);

    const Layout& layout;
    RawMesh mesh;
};

/// The circuit as drawn, with all its faults.
RawMesh modelOf(const Layout& layout);

// Its parts.
void addTrack(Modeller& modeller);
void addBuildings(Modeller& modeller);
void addLand(Modeller& modeller);

} // namespace shakedown::circuit
