#include "core/mesh/gltf_file.h"

#include <draco/compression/decode.h>

namespace shakedown {

std::optional<std::pair<Numbers, Numbers>> decodeDraco(std::string_view bytes, std::uint32_t attributeId,
                                                       std::size_t width) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Mesh mesh;
    const bool decoded = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok();
    const draco::PointAttribute* attribute = decoded ? mesh.GetAttributeByUniqueId(attributeId) : nullptr;
    if (!attribute)
        return std::nullopt;
    Numbers values(width * mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
        if (!attribute->ConvertValue(attribute->mapped_index(point), static_cast<std::int8_t>(width),
                                     &values[width * point.value()]))
            return std::nullopt;
    Numbers indices;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            indices.push_back(corner.value());
    return std::pair(std::move(values), std::move(indices));
}

} // namespace shakedown
