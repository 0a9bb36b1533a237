#include "core/mesh/gltf_packing.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/mesh/gltf_file.h"

namespace shakedown {
namespace {

/// Refuses a buffer outside the glTF's folder tree, so that a glTF cannot embed the user's other files.
void requireBeside(const Texts& buffers, const std::string& owner) {
    for (const std::string& file : buffers)
        if (relativeFrom(owner, file).starts_with("../"))
            throw InputError({owner}, "its buffer " + inQuotes(file) +
                                          " is outside its folder, so it is not copied into a sealed "
                                          "file; move it beside the glTF, or export one GLB");
}

void packBuffers(GltfFile& gltf, PackedGltf& packed) {
    using Json = GltfFile::Json;
    Json buffers = Json::array({Json::object()});
    std::vector<std::pair<std::size_t, std::size_t>> places; // New buffer index and offset of each old buffer.
    for (Json about : gltf.list("buffers")) {
        if (!about.contains("uri") && !(places.empty() && gltf.hasBinaryChunk())) { // meshopt's output buffer.
            places.emplace_back(buffers.size(), 0);
            buffers.push_back(about);
            continue;
        }
        const std::size_t offset = appendAligned(packed.binary, gltf.buffer(places.size()));
        places.emplace_back(0, offset);
        about.erase("uri");
        about.erase("extensions");
        buffers[0] = buffers[0].empty() ? about : buffers[0];
    }
    packed.root["buffers"] = buffers;
    const auto move = [&](Json& view) {
        std::ignore = gltf.item("buffers", view.at("buffer")); // Called only to refuse an index that is out of range.
        const auto [buffer, offset] = places[view["buffer"].get<std::size_t>()];
        view["buffer"] = buffer;
        if (offset > 0)
            view["byteOffset"] = view.value("byteOffset", std::size_t{0}) + offset;
    };
    for (std::size_t i = 0; i < gltf.list("bufferViews").size(); ++i) {
        Json& view = packed.root["bufferViews"][i];
        move(view);
        for (const char* name : {"/extensions/EXT_meshopt_compression", "/extensions/KHR_meshopt_compression"})
            if (const Json::json_pointer meshopt(name); view.contains(meshopt))
                move(view[meshopt]);
    }
}

/// Embeds the images. An image that cannot be read keeps its `uri`.
void packImages(const GltfFile& gltf, PackedGltf& packed) {
    for (std::size_t i = 0; i < gltf.list("images").size(); ++i) {
        GltfFile::Json& image = packed.root["images"][i];
        const std::string uri = image.value("uri", "");
        std::string bytes;
        if (uri.empty() || uri.starts_with("data:") ||
            attempt([&] { bytes = readBytes(gltf.fileAt(uri), limits::meshBytes); }) || imageTypeOf(bytes).empty())
            continue;
        image.erase("uri");
        image["mimeType"] = imageTypeOf(bytes);
        image["bufferView"] = packed.root["bufferViews"].size();
        packed.root["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", appendAligned(packed.binary, bytes)}, {"byteLength", bytes.size()}});
    }
}

} // namespace

std::string imageTypeOf(std::string_view bytes) {
    for (const auto& [offset, mark, type] : {std::tuple(0U, "\x89PNG", "png"),
                                             {0U, "\xFF\xD8\xFF", "jpeg"},
                                             {8U, "WEBP", "webp"},
                                             {1U, "KTX 20", "ktx2"},
                                             {4U, "ftypavi", "avif"}})
        if (bytes.size() > offset && bytes.substr(offset).starts_with(mark))
            return std::string("image/") + type;
    return "";
}

std::size_t appendAligned(std::string& binary, std::string_view bytes) {
    const std::size_t start = binary.size();
    binary.append(bytes).resize((start + bytes.size() + 3) / 4 * 4);
    return start;
}

PackedGltf packGltf(std::string_view bytes, const std::string& file) {
    RawMesh mesh;
    mesh.file = file;
    GltfFile gltf(bytes, mesh);
    PackedGltf packed{gltf.root()};
    packBuffers(gltf, packed);
    requireBeside(mesh.companions, file);
    packImages(gltf, packed);
    if (gltf.list("scenes").empty())
        packed.root["scenes"] = {{{"nodes", gltf.rootNodes()}}};
    for (std::size_t number = 0; gltf.list("nodes").empty() && number < gltf.list("meshes").size(); ++number) {
        packed.root["nodes"].push_back({{"mesh", number}});
        packed.root["scenes"][0]["nodes"].push_back(number);
    }
    return packed;
}

} // namespace shakedown
