#include "core/mesh/gltf_textures.h"

#include <QByteArray>

namespace shakedown {

Texture GltfTextures::textureOf(const GltfFile::Json& material, const GltfFile::Json& use) {
    using Json = GltfFile::Json;
    const Json& entry = m_file.item("textures", use.at("index"));
    const Json& image = m_file.item(
        "images",
        entry.value("source", entry.value(Json::json_pointer("/extensions/EXT_texture_webp/source"), Json())));
    Texture texture{.hasHoles = material.value("alphaMode", "OPAQUE") != "OPAQUE"};
    const Numbers tint = material.value(Json::json_pointer("/pbrMetallicRoughness/baseColorFactor"), Numbers());
    if (tint.size() >= 3)
        texture.tint = glm::pow(glm::clamp(glm::dvec3(tint[0], tint[1], tint[2]), 0.0, 1.0), glm::dvec3(1 / 2.2));
    const QByteArray uri = QByteArray::fromStdString(image.value("uri", ""));
    if (uri.isEmpty())
        texture.bytes = m_file.view(image.at("bufferView"));
    else if (uri.startsWith("data:"))
        texture.bytes = QByteArray::fromBase64(uri.mid(uri.indexOf(',') + 1)).toStdString();
    else
        texture.file = m_file.fileAt(uri.toStdString());
    return texture;
}

GltfTextures::Mapping GltfTextures::read(const GltfFile::Json& primitive) {
    using Json = GltfFile::Json;
    const Json number = primitive.value("material", Json());
    if (!number.is_number_unsigned() || number >= m_file.list("materials").size())
        return {};
    const Json& material = m_file.item("materials", number);
    const Json use = material.value(Json::json_pointer("/pbrMetallicRoughness/baseColorTexture"), Json());
    if (use.is_null())
        return {};
    const Json placing = use.value(Json::json_pointer("/extensions/KHR_texture_transform"), Json::object());
    const std::string set = "TEXCOORD_" + placing.value("texCoord", use.value("texCoord", Json(0))).dump();
    if (!primitive.at("attributes").contains(set))
        return {};
    std::vector<std::shared_ptr<const Texture>>& textures = m_mesh.texturing.textures;
    if (!m_numbers.contains(&material)) {
        textures.push_back(std::make_shared<const Texture>(textureOf(material, use)));
        m_numbers[&material] = static_cast<int>(textures.size()) - 1;
    }

    const auto offset = placing.value("offset", std::array{0.0, 0.0});
    const auto scale = placing.value("scale", std::array{1.0, 1.0});
    const double cosine = std::cos(placing.value("rotation", 0.0));
    const double sine = std::sin(placing.value("rotation", 0.0));
    const Numbers numbers = m_file.attribute(primitive, set, 2);
    Mapping mapping{m_numbers.at(&material)};
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
        const double u = numbers[i] * scale[0];
        const double v = numbers[i + 1] * scale[1];
        mapping.uvs.emplace_back(offset[0] + cosine * u + sine * v, offset[1] - sine * u + cosine * v);
    }
    return mapping;
}

GltfTextures::Mapping GltfTextures::mappingOf(const GltfFile::Json& primitive, std::size_t vertices) {
    std::optional<Diagnostic> problem;
    Mapping mapping;
    try {
        problem = attempt([&] { mapping = read(primitive); });
    } catch (const GltfFile::Json::exception&) {
        problem = Diagnostic{{}, "its description is not valid glTF"};
    }
    if (problem && !std::exchange(m_hasWarned, true))
        m_mesh.notices.push_back({{m_mesh.file}, "a texture is not shown: " + problem->message});
    return mapping.uvs.size() == vertices ? mapping : Mapping();
}

} // namespace shakedown
