#include "runner/baking.h"

#include "core/base/files.h"

#include <filesystem>

namespace shakedown {

namespace {

std::string floorFileWith(const std::string& file, const char* extension) {
    return std::filesystem::path(file).replace_extension(extension).string();
}

} // namespace

const terrain::PlaceSource& placeSourceOf(const Setup& setup) {
    if (!setup.hasPlaces())
        throw InputError({setup.opening.file}, "there is nothing to bake; name a capture (PLY, LAS, XYZ, .splat or a "
                                               "mesh), or a scene with `capture:` or `places:`");
    return dynamic_cast<const terrain::PlaceSource&>(*setup.simulation->source);
}

std::string WrittenFloor::text() const {
    return "Read back, it is within " + fixedText(1000 * agreement.worstFromBake, 1) +
           " mm of the bake, and half the ground points are within " +
           fixedText(1000 * agreement.medianFromCapture, 0) + " mm of it.";
}

void requireFloorTarget(const Setup& setup, const std::string& file) {
    const std::string extension = extensionOf(file);
    std::error_code ignored;
    if (std::ranges::count(Texts{".glb", ".json", ".f32", ".png"}, extension) == 0)
        throw InputError({file}, "end the name in .json for a height field, or .glb for a mesh");
    for (const std::string& target :
         extension == ".glb"
             ? Texts{file}
             : Texts{floorFileWith(file, ".json"), floorFileWith(file, ".f32"), floorFileWith(file, ".png")}) {
        for (const PlaceInput& place : setup.scene.places)
            if (isSameFile(target, place.capture))
                throw InputError({target}, "the bake never overwrites a capture; choose another name");
        if (extension != ".glb" && std::filesystem::exists(target, ignored) &&
            startOfFile(floorFileWith(file, ".json"), 200).find("shakedown-heightfield") == std::string::npos)
            throw InputError({target}, "a height field is three files, and this one is there already and belongs to "
                                       "none; choose another name");
        requireWritable(target);
    }
}

std::vector<WrittenFloor> writeFloor(const terrain::Floors& floors, const std::string& file) {
    const terrain::Bake& bake = *floors.bake;
    const Space& space = bake.capture->space;
    std::vector<WrittenFloor> written;
    if (extensionOf(file) == ".glb") {
        writeAtomically(file, terrain::groundGlbOf(bake));
        written = {{file, agreementOf(*terrain::readFloor(file, space), bake)}};
    } else {
        const std::string header = floorFileWith(file, ".json");
        for (const auto& [name, bytes] : filesOf(terrain::heightFieldOf(bake, floors.backstop), header))
            writeAtomically(name, bytes);
        written = {{header, agreementOf(*terrain::readFloor(header, space), bake)},
                   {floorFileWith(file, ".png"),
                    agreementOf(*terrain::floorOf(readHeightField(header, HeightData::Png), space), bake)}};
    }
    // A mesh's corners move on the level too, which on a cliff is a long way up or down.
    const double allowed = 0.01 + (extensionOf(file) == ".glb" ? 0.02 * (bake.high.y - bake.low.y) / bake.cell : 0);
    for (const auto& [name, agreement] : written)
        if (!(agreement.worstFromBake <= allowed))
            throw InputError(
                {name},
                "it reads back as much as " + roundedText(agreement.worstFromBake, 2) +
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
