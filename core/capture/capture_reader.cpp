#include "core/capture/capture_reader.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/mesh/mesh_reader.h"
#include "core/mesh/ply_file.h"

#include <filesystem>

namespace shakedown {

namespace {

bool hasPlyFaces(std::string_view start, const std::string& file) {
    const PlyFile ply(start, file);
    return std::ranges::any_of(ply.elements(), [](const PlyFile::Element& element) {
        return (element.name == "face" || element.name == "tristrips") && element.count > 0;
    });
}

/// Adds the mesh's vertices, and then enough points on its faces for a wheel to find some anywhere.
void sampleMesh(const RawMesh& mesh, CaptureBuilder& capture) {
    constexpr double wanted = 100; // Points per square metre.
    constexpr double most = 6e6;
    const CapturePlacing& placing = capture.placing();
    const double stretch =
        placing.transform ? glm::length(glm::dvec3((*placing.transform)[0])) : mesh.scale.value_or(1);
    const double metres = placing.transform ? placing.scale.value_or(1) * stretch : placing.scale.value_or(stretch);
    std::ranges::copy_if(mesh.notices, std::back_inserter(capture.notices()), isEncodingNotice);
    if (mesh.scale)
        capture.declareSystem({.kind = CoordinateSystem::Kind::Flat, .levelUnit = *mesh.scale});
    for (const glm::dvec3& point : mesh.points)
        capture.add(point);
    capture.endOwnPoints();
    if (mesh.triangles.empty())
        return;
    const auto areaOf = [&](const Triangle& triangle) {
        const auto [a, b, c] = triangle.corners;
        const double area =
            glm::length(glm::cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a])) / 2;
        return std::isfinite(area) ? area * metres * metres : 0;
    };
    double total = 0;
    for (const Triangle& triangle : mesh.triangles)
        total += areaOf(triangle);
    const double density = std::min(wanted, most / total);
    Random random(1);
    double owed = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = triangle.corners;
        for (owed += areaOf(triangle) * density; owed >= 1; --owed) {
            const glm::dvec2 share{random.next(), random.next()};
            const glm::dvec2 inside = share.x + share.y > 1 ? 1.0 - share : share;
            capture.add(mesh.points[a] + (mesh.points[b] - mesh.points[a]) * inside.x +
                        (mesh.points[c] - mesh.points[a]) * inside.y);
        }
    }
    capture.note("the file is a mesh, so its faces are sampled at " + roundedText(density, 3) +
                 " points per square metre");
}

/// Point count from the file's header and size, so that a file over the limit is refused unread. 0 if not known.
std::size_t pointsPromisedBy(const std::string& file) {
    constexpr std::size_t leastPointBytes = 6;
    std::error_code failed;
    const std::size_t size = std::filesystem::file_size(file, failed);
    if (failed || size / leastPointBytes <= limits::capturePoints)
        return 0;
    const std::string start = startOfFile(file, 256 * 1024UL);
    std::size_t count = extensionOf(file) == ".splat" ? size / 32 : 0;
    if (start.starts_with("LASF"))
        count = lasPointCount(start);
    if (isPly(start))
        for (const PlyFile ply(start, file); const PlyFile::Element& element : ply.elements())
            count = element.name == "vertex" ? element.count : count;
    return count <= size / leastPointBytes ? count : 0;
}

void readAnyCapture(std::string_view bytes, CaptureBuilder& capture) {
    const std::string& file = capture.file();
    const std::string extension = extensionOf(file);
    if (bytes.empty())
        throw InputError({file}, "the file is empty, so it has no points; export it again");
    if (bytes.starts_with("version https://git-lfs"))
        throw InputError({file}, "this is a Git LFS pointer, not the capture; run `git lfs pull`");
    if (std::ranges::count(Texts{".e57", ".spz", ".ksplat", ".pcd"}, extension) > 0)
        throw InputError({file}, "this format cannot be read; export the capture as PLY, LAS, LAZ, XYZ or .splat");
    TextDecoder decoder(bytes, capture.placing().encoding, file);
    if (decoder.hasByteOrderMark() && extension == ".ply")
        bytes = decoder.decodeAll(bytes, capture.notices());
    if (bytes.starts_with("LASF") || extension == ".las" || extension == ".laz")
        readLas(bytes, capture);
    else if (isPly(bytes) && !hasPlyFaces(bytes, file))
        readPlyPoints(bytes, capture);
    else if (extension == ".splat")
        readSplats(bytes, capture);
    else if (isMeshFile(file))
        sampleMesh(readMesh(bytes, file, {capture.placing().encoding}), capture);
    else
        readXyz(decoder.decodeAll(bytes, capture.notices()), capture);
}

} // namespace

bool isCaptureFile(const std::string& file) {
    const std::string extension = extensionOf(file);
    if (std::ranges::count(Texts{".las", ".laz", ".splat", ".xyz", ".pts", ".e57", ".spz", ".ksplat", ".pcd"},
                           extension) > 0)
        return true;
    const std::string start = startOfFile(file, 256 * 1024UL);
    bool hasFaces = true;
    if (isPly(start))
        return !attempt([&] { hasFaces = hasPlyFaces(start, file); }) && !hasFaces;
    return start.starts_with("LASF") || isPointCloudGltf(file) ||
           (std::ranges::count(Texts{".txt", ".csv", ".asc"}, extension) > 0 &&
            coversAnArea(TextDecoder(start, "", file).decode(start, false)));
}

std::shared_ptr<const Capture> readCapture(const std::string& file, const CapturePlacing& placing) {
    CaptureBuilder capture(file, placing);
    if (const std::size_t count = pointsPromisedBy(file); count > limits::capturePoints)
        capture.expect(count);
    readAnyCapture(readBytes(file, limits::captureBytes), capture);
    return capture.finish();
}

} // namespace shakedown
