#pragma once

#include "core/mesh/gltf_file.h"

namespace shakedown {

/// Reads the base colour textures of a glTF file. They are only for looks, so one that is broken is left out, with a
/// notice, and never refuses the mesh.
class GltfTextures {
public:
    struct Mapping {
        int texture = -1;           ///< Index into the mesh's textures; −1 for none.
        std::vector<glm::vec2> uvs; ///< By vertex.
    };

    GltfTextures(GltfFile& file, RawMesh& mesh) : m_file(file), m_mesh(mesh) {}

    Mapping mappingOf(const GltfFile::Json& primitive, std::size_t vertices);

private:
    Mapping read(const GltfFile::Json& primitive);
    Texture textureOf(const GltfFile::Json& material, const GltfFile::Json& use);

    GltfFile& m_file;
    RawMesh& m_mesh;
    std::map<const GltfFile::Json*, int> m_numbers; ///< By material.
    bool m_hasWarned = false;
};

} // namespace shakedown
