#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <glm/glm.hpp>

namespace shakedown {

struct MeshPart;
struct TriangleMesh;

/// What a part of a track is for. Where patterns of two roles match, the later role wins.
enum class Role : std::uint8_t { Plain, Outside, Road, Barrier, Fence, Garage, Ignored };

/// The roles' names in scenes, in the order of `Role`.
const Texts& roleNames();

/// A regular expression, searched for in a part's names.
struct RolePattern {
    Role role = Role::Plain;
    std::string text;
    SourceLocation location;

    bool operator==(const RolePattern& other) const { return role == other.role && text == other.text; }
};

/// The node under which sealing puts its walls. No pattern gives them a role.
constexpr auto sealNode = "shakedown_seal";

/// A pattern that matches only the whole of `name`. Such a pattern takes priority over all looser ones.
std::string exactPattern(const std::string& name);
bool isExactPattern(const std::string& pattern);

/// Returns the role of each part. Refuses a pattern that is invalid, or that matches nothing.
std::vector<Role> rolesOf(const std::vector<MeshPart>& parts, const std::vector<RolePattern>& patterns);

/// A mesh, and what a scene says of it.
struct TrackInput {
    std::shared_ptr<const TriangleMesh> mesh; ///< Null if the simulation generates its own mesh.
    std::vector<RolePattern> roles;
    std::optional<glm::dvec3> start; ///< In the file's coordinates.
    SourceLocation startLocation;
    std::vector<glm::dvec3> lap; ///< Waypoints of the lap. These and `escapes` are in the file's coordinates.
    SourceLocation lapLocation;
    std::vector<glm::dvec3> escapes; ///< Known escape points, which the seal must also close.

    bool operator==(const TrackInput& other) const {
        return mesh == other.mesh && roles == other.roles && start == other.start && lap == other.lap &&
               escapes == other.escapes;
    }
};

} // namespace shakedown
