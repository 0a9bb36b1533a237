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

    /// Adds a quad. Its front is the side from which the corners go anticlockwise.
    void quad(const Material& material, const std::array<glm::dvec3, 4>& corners);
    /// Adds a box with no underside. The ranges are lap distance, offset to the right, and height above the road.
    void box(const Material& material, Range along, Range across, Range up);
    /// Adds a mesh under `node`, turning its vertex colours into materials.
    void add(const char* node, const Mesh& coloured);

    const Layout& layout;
    RawMesh mesh;
};

/// Builds the circuit's mesh, including its deliberate faults.
RawMesh modelOf(const Layout& layout);

// The parts that `modelOf` builds.
void addTrack(Modeller& modeller);
void addBuildings(Modeller& modeller);
void addLand(Modeller& modeller);

} // namespace shakedown::circuit
