#include "core/mesh/gltf_file.h"

#include <draco/compression/decode.h>

namespace shakedown {

std::optional<std::pair<Numbers, Numbers>> decodeDraco(std::string_view bytes, std::uint32_t positionId) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Mesh mesh;
    const bool decoded = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok();
    const draco::PointAttribute* attribute = decoded ? mesh.GetAttributeByUniqueId(positionId) : nullptr;
    if (!attribute)
        return std::nullopt;
    Numbers positions(std::size_t{3} * mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
        if (!attribute->ConvertValue<double, 3>(attribute->mapped_index(point),
                                                &positions[std::size_t{3} * point.value()]))
            return std::nullopt;
    Numbers indices;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            indices.push_back(corner.value());
    return std::pair(std::move(positions), std::move(indices));
}

} // namespace shakedown
