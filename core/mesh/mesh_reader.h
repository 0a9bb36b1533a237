#pragma once

#include "core/mesh/raw_mesh.h"

#include <string_view>

namespace shakedown {

/// By its name, or else by its first bytes.
bool isMeshFile(const std::string& file);

/// glTF, GLB, OBJ, PLY or STL. `file` names it in errors, and its companions are looked for beside that.
RawMesh readMesh(std::string_view bytes, const std::string& file);

// Each format.
void readGltf(std::string_view bytes, RawMesh& mesh);
void readObj(std::string_view bytes, RawMesh& mesh);
void readPly(std::string_view bytes, RawMesh& mesh);
void readStl(std::string_view bytes, RawMesh& mesh);

} // namespace shakedown
