#pragma once

#include "core/mesh/raw_mesh.h"
#include "core/platform/unpacking.h"

#include <nlohmann/json.hpp>

#include <list>
#include <string_view>

namespace shakedown {

/// The JSON of a glTF or GLB file, and the numbers in its buffers.
class GltfFile {
public:
    using Json = nlohmann::json;

    /// `bytes` must outlive this object. External buffer files are added to `mesh.companions`.
    GltfFile(std::string_view bytes, RawMesh& mesh);

    /// The top-level list called `name`, or an empty list if there is none.
    [[nodiscard]] const Json& list(const char* name) const;
    /// Refuses an index that is out of range.
    [[nodiscard]] const Json& item(const char* name, const Json& index) const;
    [[nodiscard]] const Json& root() const { return m_root; }
    /// The root nodes of the default scene or, if there is no scene, all nodes that have no parent.
    [[nodiscard]] Json rootNodes() const;
    /// The file that a relative `uri` names.
    [[nodiscard]] std::string fileAt(const std::string& uri) const;
    [[nodiscard]] bool hasBinaryChunk() const { return m_binaryChunk.has_value(); }
    std::string_view buffer(const Json& index);
    /// The bytes of a buffer view, decoded if meshopt has compressed them.
    std::string_view view(const Json& index);
    /// Reads an accessor, as `width` numbers per element. Applies sparse values, and scales normalised integers.
    Numbers accessor(const Json& index, std::size_t width);
    /// Like `accessor`, for a primitive's attribute. For a Draco primitive, the indices go to `dracoIndices`.
    Numbers attribute(const Json& primitive, const std::string& name, std::size_t width,
                      Numbers* dracoIndices = nullptr);
    /// The divisor that normalises an accessor's integers; 1 if they are not normalised.
    [[nodiscard]] double divisorOf(const Json& accessor) const;
    [[nodiscard]] std::size_t sizeIn(const Json& owner, const char* key, bool required = false) const;
    [[noreturn]] void refuse(const std::string& message) const;

private:
    std::string_view chunksOf(std::string_view bytes);
    void requireKnownExtensions() const;
    std::string_view slice(const Json& view);
    std::string decodeMeshopt(const Json& compressed);
    /// `source` has a `bufferView` and perhaps a `byteOffset`.
    Numbers elements(const Json& source, const Json& componentType, std::size_t count, std::size_t width);

    RawMesh& m_mesh;
    Json m_root;
    std::optional<std::string_view> m_binaryChunk;
    std::map<std::size_t, std::string> m_buffers;
    std::map<std::size_t, std::string> m_decodedViews;
    std::optional<Unpacker> m_unpacker;
};

/// Decodes one attribute (`width` numbers per vertex) and the indices of a Draco primitive. Nothing on failure.
std::optional<std::pair<Numbers, Numbers>> decodeDraco(std::string_view bytes, std::uint32_t attributeId,
                                                       std::size_t width);

} // namespace shakedown
