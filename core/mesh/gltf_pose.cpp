#include "core/mesh/gltf_pose.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace shakedown {
namespace {

/// The matrix that each joint of `skin` applies to a vertex.
std::vector<glm::dmat4> jointMatricesOf(GltfFile& file, const GltfFile::Json& skin) {
    constexpr int deepest = 500;
    const GltfFile::Json& nodes = file.list("nodes");
    std::map<GltfFile::Json, std::size_t> parents;
    for (std::size_t node = 0; node < nodes.size(); ++node)
        for (const GltfFile::Json& child : nodes[node].value("children", GltfFile::Json::array()))
            parents[child] = node;
    const Numbers inverses =
        skin.contains("inverseBindMatrices") ? file.accessor(skin["inverseBindMatrices"], 16) : Numbers();
    std::vector<glm::dmat4> matrices;
    for (GltfFile::Json node : skin.at("joints")) {
        const std::size_t first = 16 * matrices.size();
        glm::dmat4 matrix = first < inverses.size() ? glm::make_mat4(&inverses[first]) : glm::dmat4(1);
        for (int depth = 0; depth < deepest; ++depth) {
            matrix = localPoseOf(file.item("nodes", node)) * matrix;
            if (!parents.contains(node))
                break;
            node = parents.at(node);
        }
        matrices.push_back(matrix);
    }
    return matrices;
}

} // namespace

glm::dmat4 poseOf(const double* translation, const double* rotation, const double* scale) {
    const glm::dquat turn = glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2]));
    return glm::scale(glm::translate(glm::dmat4(1), glm::make_vec3(translation)) * glm::mat4_cast(turn),
                      glm::make_vec3(scale));
}

glm::dmat4 localPoseOf(const GltfFile::Json& node) {
    if (node.contains("matrix"))
        return glm::make_mat4(node["matrix"].get<std::array<double, 16>>().data());
    return poseOf(node.value("translation", std::array{0.0, 0.0, 0.0}).data(),
                  node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0}).data(),
                  node.value("scale", std::array{1.0, 1.0, 1.0}).data());
}

void applyMorphTargets(GltfFile& file, const GltfFile::Json& primitive, const Numbers& weights, Numbers& positions) {
    const GltfFile::Json targets = primitive.value("targets", GltfFile::Json::array());
    for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
        if (weights[target] == 0 || !targets.at(target).contains("POSITION"))
            continue;
        const Numbers shifts = file.accessor(targets[target]["POSITION"], 3);
        if (shifts.size() != positions.size())
            file.refuse("a morph target has a different number of vertices from its primitive; export it again");
        for (std::size_t i = 0; i < positions.size(); ++i)
            positions[i] += weights[target] * shifts[i];
    }
}

bool applySkin(GltfFile& file, const GltfFile::Json& primitive, const GltfFile::Json& skin, Numbers& positions) {
    const GltfFile::Json& attributes = primitive.at("attributes");
    if (!attributes.contains("JOINTS_0"))
        return false;
    const std::vector<glm::dmat4> matrices = jointMatricesOf(file, skin);
    std::vector<glm::dvec4> sums(positions.size() / 3); // `w` is the sum of the weights.
    for (int set = 0; attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
        const Numbers joints = file.attribute(primitive, "JOINTS_" + std::to_string(set), 4);
        const Numbers weights = file.attribute(primitive, "WEIGHTS_" + std::to_string(set), 4);
        if (joints.size() != 4 * sums.size() || weights.size() != joints.size())
            file.refuse("a skinned primitive does not have four joints and weights for each vertex; export it again");
        for (std::size_t i = 0; i < joints.size(); ++i) {
            if (weights[i] == 0)
                continue;
            if (!(joints[i] >= 0 && joints[i] < static_cast<double>(matrices.size())))
                file.refuse("a vertex names a joint that its skin does not have; export it again");
            sums[i / 4] += weights[i] * (matrices[static_cast<std::size_t>(joints[i])] *
                                         glm::dvec4(glm::make_vec3(&positions[i / 4 * 3]), 1));
        }
    }
    for (std::size_t i = 0; i < positions.size(); ++i)
        if (const glm::dvec4& sum = sums[i / 3]; sum.w != 0)
            positions[i] = sum[static_cast<int>(i % 3)] / sum.w;
    return true;
}

} // namespace shakedown
