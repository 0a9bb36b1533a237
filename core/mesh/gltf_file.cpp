#include "core/mesh/gltf_file.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/mesh/word_reader.h"

#include <QByteArray>

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

namespace shakedown {
namespace {

constexpr auto exportAgain = "; export or copy it again";

struct Component {
    std::size_t bytes = 0;
    double largest = 1;
    double (*read)(std::string_view, std::size_t) = nullptr;
};

template <class T>
constexpr Component componentOf() {
    return {sizeof(T), std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1,
            [](std::string_view bytes, std::size_t offset) { return static_cast<double>(valueAt<T>(bytes, offset)); }};
}

/// glTF allows an index to be written as 1.0. The depth limit covers every value that we read.
void makeWholeNumbersIntegers(GltfFile::Json& json, int depth) {
    if (json.is_number_float() && json >= 0 && json < 1e15 && json == std::floor(json.get<double>()))
        json = json.get<std::uint64_t>();
    if (json.is_structured() && depth < 10)
        for (GltfFile::Json& child : json)
            makeWholeNumbersIntegers(child, depth + 1);
}

const Component* componentNumbered(double type) {
    static const std::map<double, Component> components{
        {5120, componentOf<std::int8_t>()},   {5121, componentOf<std::uint8_t>()},  {5122, componentOf<std::int16_t>()},
        {5123, componentOf<std::uint16_t>()}, {5125, componentOf<std::uint32_t>()}, {5126, componentOf<float>()}};
    return components.contains(type) ? &components.at(type) : nullptr;
}

} // namespace

GltfFile::GltfFile(std::string_view bytes, RawMesh& mesh) : m_mesh(mesh) {
    const bool isBinary = bytes.starts_with("glTF");
    if (!isBinary && extensionOf(mesh.file) == ".glb" && !trimmed(bytes).starts_with('{'))
        refuse("a GLB starts with the letters glTF, and this does not" + std::string(exportAgain));
    const std::string text = validUtf8(isBinary ? chunksOf(bytes) : bytes);
    try {
        m_root = Json::parse(text);
        makeWholeNumbersIntegers(m_root, 0);
    } catch (const Json::parse_error& error) {
        const auto line =
            std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(std::min(error.byte, text.size())),
                       '\n') +
            1;
        const std::string cause = error.what();
        throw InputError({mesh.file, isBinary ? 0 : static_cast<int>(line)},
                         error.byte >= text.size()
                             ? "the file is truncated: its JSON does not end" + std::string(exportAgain)
                             : "its JSON is broken: " + onOneLine(cause.substr(cause.find(": ") + 2, 160)));
    }
    if (!m_root.is_object() || !m_root.contains("asset"))
        refuse("this is not glTF, as it has no `asset`");
    if (const Json version = m_root["asset"].value("version", Json("2"));
        version.is_string() && !version.get<std::string>().starts_with('2'))
        refuse("this is glTF " + inQuotes(version.get<std::string>()) + "; export it as glTF 2.0");
    requireKnownExtensions();
}

std::string_view GltfFile::chunksOf(std::string_view bytes) {
    constexpr std::size_t headerBytes = 12;
    const std::size_t length = bytes.size() < headerBytes ? headerBytes : valueAt<std::uint32_t>(bytes, 8);
    if (length > bytes.size())
        refuse("the file is truncated: it should have " + std::to_string(length) + " bytes, and has " +
               std::to_string(bytes.size()) + exportAgain);
    if (valueAt<std::uint32_t>(bytes, 4) != 2)
        refuse("this is GLB version " + std::to_string(valueAt<std::uint32_t>(bytes, 4)) + "; export it as glTF 2.0");
    std::string_view json;
    for (std::size_t at = headerBytes; at + 8 <= length;) {
        const std::size_t size = valueAt<std::uint32_t>(bytes, at);
        if (at + 8 + size > bytes.size())
            refuse("the file is truncated: a chunk runs past its end" + std::string(exportAgain));
        if (at == headerBytes)
            json = bytes.substr(at + 8, size);
        else if (bytes.substr(at + 4, 3) == "BIN" && !m_binaryChunk)
            m_binaryChunk = bytes.substr(at + 8, size);
        at += 8 + size;
    }
    return json.substr(0, json.find('\0'));
}

void GltfFile::requireKnownExtensions() const {
    const Texts read{"KHR_mesh_quantization", "KHR_draco_mesh_compression", "EXT_meshopt_compression",
                     "KHR_meshopt_compression", "EXT_mesh_gpu_instancing"};
    const Texts onlyLooks{"KHR_materials_",
                          "KHR_texture_",
                          "EXT_texture_",
                          "KHR_lights_",
                          "EXT_lights_",
                          "MSFT_texture_",
                          "KHR_techniques_",
                          "KHR_node_",
                          "KHR_animation_pointer",
                          "KHR_interactivity",
                          "KHR_audio",
                          "KHR_xmp",
                          "KHR_gaussian_splatting",
                          "EXT_mesh_features",
                          "EXT_structural_metadata"};
    for (const std::string name : list("extensionsRequired"))
        if (std::ranges::count(read, name) == 0 &&
            std::ranges::none_of(onlyLooks, [&](const std::string& start) { return name.starts_with(start); }))
            refuse("it requires the extension " + inQuotes(name) + ", which is unknown here; export it without that");
}

void GltfFile::refuse(const std::string& message) const {
    throw InputError({m_mesh.file}, message);
}

const GltfFile::Json& GltfFile::list(const char* name) const {
    static const Json none = Json::array();
    return m_root.contains(name) ? m_root[name] : none;
}

const GltfFile::Json& GltfFile::item(const char* name, const Json& index) const {
    if (!index.is_number())
        refuse(std::string("an index into `") + name + "` is not a number");
    if (!index.is_number_integer() || index < 0 || index >= list(name).size())
        refuse("the index " + index.dump() + " is out of range: `" + name + "` has " +
               counted(list(name).size(), "item"));
    return list(name).at(index.get<std::size_t>());
}

std::size_t GltfFile::sizeIn(const Json& owner, const char* key, bool required) const {
    const double size = owner.value(key, required ? -1.0 : 0.0);
    if (!(size >= 0 && size <= limits::meshBytes))
        refuse(std::string("a `") + key + "` is missing or out of range");
    return static_cast<std::size_t>(size);
}

GltfFile::Json GltfFile::rootNodes() const {
    if (!list("scenes").empty())
        return item("scenes", list("scene").is_number() ? list("scene") : Json(0)).value("nodes", Json::array());
    std::set<Json> children;
    for (const Json& node : list("nodes"))
        for (const Json& child : node.value("children", Json::array()))
            children.insert(child);
    Json parents = Json::array();
    for (std::size_t node = 0; node < list("nodes").size(); ++node)
        if (!children.contains(node))
            parents.push_back(node);
    return parents;
}

std::string GltfFile::fileAt(const std::string& uri) const {
    std::error_code ignored; // Some exporters do not escape a name's percent signs.
    const std::string asWritten = resolvedFrom(m_mesh.file, uri.substr(0, 255));
    const QByteArray unescaped = QByteArray::fromPercentEncoding(QByteArray::fromStdString(uri));
    return std::filesystem::exists(asWritten, ignored) ? asWritten : resolvedFrom(m_mesh.file, unescaped.toStdString());
}

std::string_view GltfFile::buffer(const Json& index) {
    const Json& about = item("buffers", index);
    if (!about.contains("uri") && m_binaryChunk)
        return *m_binaryChunk;
    if (const auto known = m_buffers.find(index); known != m_buffers.end())
        return known->second;
    const QByteArray uri = QByteArray::fromStdString(about.value("uri", ""));
    if (uri.startsWith("data:"))
        return m_buffers[index] = QByteArray::fromBase64(uri.mid(uri.indexOf(',') + 1)).toStdString();
    if (uri.isEmpty() || uri.contains("://"))
        refuse("buffer " + index.dump() + " is missing: " +
               (uri.isEmpty() ? "it has no `uri`" : "nothing is fetched from a network") + "; export it as one GLB");
    const std::string file = fileAt(uri.toStdString());
    if (const auto problem = attempt([&] { m_buffers[index] = readBytes(file, limits::meshBytes); }))
        refuse("its buffer " + inQuotes(relativeFrom(m_mesh.file, file)) + " is missing (" + problem->message +
               "); keep it beside this file, or export one GLB");
    m_mesh.companions.push_back(file);
    return m_buffers[index];
}

std::string_view GltfFile::slice(const Json& view) {
    const std::string_view bytes = buffer(view.at("buffer"));
    const std::size_t offset = sizeIn(view, "byteOffset");
    const std::size_t length = sizeIn(view, "byteLength", true);
    if (offset + length > bytes.size())
        refuse("buffer " + view["buffer"].dump() + " is truncated: a view needs " + std::to_string(offset + length) +
               " bytes, and it has " + std::to_string(bytes.size()) + exportAgain);
    return bytes.substr(offset, length);
}

std::string GltfFile::decodeMeshopt(const Json& compressed) {
    const std::string_view source = slice(compressed);
    const std::size_t count = sizeIn(compressed, "count", true);
    const std::size_t stride = sizeIn(compressed, "byteStride", true);
    const std::string mode = compressed.at("mode");
    const std::string filter = compressed.value("filter", "NONE");
    const bool isIndices = mode != "ATTRIBUTES";
    // meshoptimizer asserts these conditions, so check them first.
    const bool fits = isIndices ? (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0)
                                : stride > 0 && stride <= 256 && stride % 4 == 0;
    if (!fits || count * stride > limits::meshBytes || (filter == "QUATERNION" && stride != 8) ||
        (filter == "OCTAHEDRAL" && stride > 8) || (isIndices && filter != "NONE"))
        refuse("a view that meshopt has compressed has a size or a stride out of range");
    constexpr auto damaged =
        "a view that meshopt has compressed is damaged, or of a newer kind; export it without compression";
    if (!isIndices && (source.starts_with('\xA1') || filter == "COLOR")) { // Too new for Debian's meshoptimizer.
        if (!m_unpacker)
            m_unpacker.emplace(m_mesh.file);
        const Json order{{"meshopt", QByteArray(source.data(), std::ssize(source)).toBase64().toStdString()},
                         {"count", count},
                         {"stride", stride},
                         {"filter", filter}};
        auto bytes = m_unpacker->unpack(order.dump(), count * stride);
        if (!bytes)
            refuse(damaged);
        return std::move(*bytes);
    }
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decoder ofIndices =
        mode == "TRIANGLES" ? Decoder{meshopt_decodeIndexBuffer} : Decoder{meshopt_decodeIndexSequence};
    const Decoder decode = isIndices ? ofIndices : meshopt_decodeVertexBuffer;
    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size()) != 0)
        refuse(damaged);
    if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    else if (filter == "QUATERNION")
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else if (filter != "NONE")
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    return bytes;
}

std::string_view GltfFile::view(const Json& index) {
    const Json& about = item("bufferViews", index);
    const Json::json_pointer khronos("/extensions/KHR_meshopt_compression");
    const Json::json_pointer meshopt =
        about.contains(khronos) ? khronos : Json::json_pointer("/extensions/EXT_meshopt_compression");
    if (!about.contains(meshopt))
        return slice(about);
    if (!m_decodedViews.contains(index))
        m_decodedViews[index] = decodeMeshopt(about[meshopt]);
    return m_decodedViews[index];
}

Numbers GltfFile::elements(const Json& source, const Json& componentType, std::size_t count, std::size_t width) {
    const Component* component = componentNumbered(componentType);
    if (!component)
        refuse("an accessor has the unknown `componentType` " + componentType.dump());
    const std::string_view bytes = view(source.at("bufferView"));
    const std::size_t offset = sizeIn(source, "byteOffset");
    const std::size_t stride =
        std::max(sizeIn(item("bufferViews", source["bufferView"]), "byteStride"), width * component->bytes);
    if (count > 0 && offset + (count - 1) * stride + width * component->bytes > bytes.size())
        refuse("an accessor of " + counted(count, "element") + " runs out of the range of view " +
               source["bufferView"].dump() + exportAgain);
    Numbers values(count * width);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = component->read(bytes, offset + i / width * stride + i % width * component->bytes);
    return values;
}

double GltfFile::divisorOf(const Json& accessor) const {
    const Component* component = componentNumbered(accessor.at("componentType"));
    if (!component)
        refuse("an accessor has the unknown `componentType` " + accessor["componentType"].dump());
    return accessor.value("normalized", false) ? component->largest : 1;
}

Numbers GltfFile::attribute(const Json& primitive, const std::string& name, std::size_t width, Numbers* dracoIndices) {
    const Json draco = primitive.value(Json::json_pointer("/extensions/KHR_draco_mesh_compression"), Json());
    const Json& index = primitive.at("attributes").at(name);
    if (draco.is_null())
        return accessor(index, width);
    auto decoded = decodeDraco(view(draco.at("bufferView")),
                               static_cast<std::uint32_t>(sizeIn(draco.at("attributes"), name.c_str(), true)), width);
    if (!decoded)
        refuse("view " + draco["bufferView"].dump() + ", which Draco has compressed, is damaged; export it again");
    const double divisor = divisorOf(item("accessors", index));
    for (double& value : decoded->first)
        value /= divisor;
    if (dracoIndices)
        *dracoIndices = std::move(decoded->second);
    return std::move(decoded->first);
}

Numbers GltfFile::accessor(const Json& index, std::size_t width) {
    const Json& about = item("accessors", index);
    const std::size_t count = sizeIn(about, "count", true);
    if (about.at("type") != (width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : "VEC" + std::to_string(width))))
        refuse("accessor " + index.dump() + " should have " + counted(width, "number") + " in each element");
    m_mesh.requireRoomFor(count / 3);
    Numbers values = about.contains("bufferView") ? elements(about, about.at("componentType"), count, width)
                                                  : Numbers(count * width);
    if (about.contains("sparse")) {
        const Json& sparse = about["sparse"];
        const Numbers places =
            elements(sparse.at("indices"), sparse["indices"].at("componentType"), sizeIn(sparse, "count", true), 1);
        const Numbers changed = elements(sparse.at("values"), about.at("componentType"), places.size(), width);
        for (std::size_t i = 0; i < changed.size(); ++i) {
            if (!(places[i / width] >= 0 && places[i / width] < static_cast<double>(count)))
                refuse("a sparse index of accessor " + index.dump() + " is out of range");
            values[static_cast<std::size_t>(places[i / width]) * width + i % width] = changed[i];
        }
    }
    if (const double divisor = divisorOf(about); divisor != 1)
        for (double& value : values)
            value = std::max(value / divisor, -1.0);
    return values;
}

} // namespace shakedown
