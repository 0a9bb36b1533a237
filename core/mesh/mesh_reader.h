#pragma once

#include "core/mesh/height_map.h"
#include "core/mesh/raw_mesh.h"

#include <string_view>

namespace shakedown {

/// By its name, or else by its first bytes.
bool isMeshFile(const std::string& file);

/// A glTF file that has points and no triangles.
bool isPointCloudGltf(const std::string& file);

/// What a scene says of its mesh's file.
struct MeshOptions {
    std::string encoding;
    UpAxis up = UpAxis::Guess; ///< These two are for a height map.
    HeightMapSettings heightMap;
};

/// glTF, GLB, OBJ, PLY, STL or a PNG height map. `file` names it in errors, and its companions are looked for beside
/// that.
RawMesh readMesh(std::string_view bytes, const std::string& file, const MeshOptions& options = {});

// Each format.
void readGltf(std::string_view bytes, RawMesh& mesh);
void readObj(std::string_view text, const std::string& encoding, RawMesh& mesh);
void readPly(std::string_view bytes, RawMesh& mesh);
bool isTextStl(std::string_view start);
void readStl(std::string_view bytes, RawMesh& mesh);

} // namespace shakedown
