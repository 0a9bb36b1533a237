#include "runner/write/baking.h"

#include "core/base/files.h"
#include "core/platform/temporary_folder.h"

#include <filesystem>

namespace shakedown {

namespace {

std::string floorFileWith(const std::string& file, const char* extension) {
    return std::filesystem::path(file).replace_extension(extension).string();
}

} // namespace

const places::PlaceSimulation& placeSimulationOf(const Setup& setup) {
    if (!setup.source->inPlaces())
        throw InputError({setup.opening.file}, "there is nothing to bake; name a capture (PLY, LAS, XYZ, .splat or a "
                                               "mesh), or a scene with `capture:` or `places:`");
    return *setup.source->inPlaces();
}

std::string WrittenFloor::text() const {
    return "Read back, it is within " + fixedText(1000 * agreement.worstFromBake, 1) +
           " mm of the bake, and half the ground points are within " +
           fixedText(1000 * agreement.medianFromCapture, 0) + " mm of it.";
}

Texts floorFilesFor(const std::string& file) {
    if (extensionOf(file) == ".glb")
        return {file};
    if (std::ranges::count(Texts{".json", ".f32", ".png"}, extensionOf(file)) == 0)
        throw InputError({file}, "end the name in .json for a height field, or .glb for a mesh");
    return {floorFileWith(file, ".json"), floorFileWith(file, ".f32"), floorFileWith(file, ".png")};
}

std::vector<WrittenFloor> addFloor(const terrain::Floors& floors, const std::string& file, OutputFiles& files) {
    const terrain::Bake& bake = *floors.bake;
    const Space& space = bake.capture->space;
    const bool isMesh = extensionOf(file) == ".glb";
    const std::string first = floorFilesFor(file).front();
    std::vector<std::pair<std::string, std::string>> made;
    if (isMesh)
        made.emplace_back(file, terrain::groundGlbOf(bake));
    else
        made = filesOf(terrain::heightFieldOf(bake, floors.backstop), first);

    // Copies are read back, so that a floor which is refused replaces nothing.
    const TemporaryFolder folder;
    const auto copyOf = [&](const std::string& name) { return folder.path() + "/" + fileNameOf(name); };
    for (const auto& [name, bytes] : made) {
        files.add(name, bytes);
        replaceFile(copyOf(name), bytes);
    }
    std::vector<WrittenFloor> written{{first, agreementOf(*terrain::readFloor(copyOf(first), space), bake)}};
    if (!isMesh)
        written.push_back(
            {floorFileWith(file, ".png"),
             agreementOf(*terrain::floorOf(readHeightField(copyOf(first), HeightData::Png), space), bake)});

    // A mesh's vertices also move horizontally, which on a cliff changes the height a lot.
    const double allowed = 0.01 + (isMesh ? 0.02 * (bake.high.y - bake.low.y) / bake.cell : 0);
    // A PNG has 65,536 levels, which is too few for a mountain. That must not keep the raw floats from being written.
    const WrittenFloor& wanted = extensionOf(file) == ".png" ? written.back() : written.front();
    if (!(wanted.agreement.worstFromBake <= allowed))
        throw InputError(
            {wanted.file},
            "it reads back as much as " + roundedText(wanted.agreement.worstFromBake, 2) +
                " m from the bake, so this format is too coarse for it; use the raw floats of a height field");
    return written;
}

std::string labelsOf(const terrain::Bake& bake) {
    const Capture& capture = *bake.capture;
    std::string lines;
    for (std::size_t i = 0; i < capture.pointsInFile; ++i)
        lines += "1\n";
    for (std::size_t i = 0; i < capture.points.size(); ++i)
        if (bake.isGround[i] != 0 && capture.numbers[i] < capture.pointsInFile)
            lines[2 * std::size_t{capture.numbers[i]}] = '0';
    return lines;
}

} // namespace shakedown
