#include "runner/setup/setup.h"

#include "analysis/terrain/place_source.h"
#include "core/base/files.h"
#include "core/capture/height_field.h"
#include "core/mesh/triangle_mesh.h"

#include <cmath>
#include <tuple>

namespace shakedown {

RunRequest Setup::request() const {
    return {tuning,
            scene.seed,
            static_cast<std::size_t>(std::llround(scene.seconds * scene.rate)),
            scene.rate,
            road,
            nullptr,
            {},
            {mesh, scene.track.roles, scene.track.start, scene.track.startPlace, scene.track.lap, scene.track.lapPlace,
             scene.track.escapes},
            scene.places};
}

const SiteSettings& Setup::shownPlace() const {
    return scene.places.at(static_cast<std::size_t>(std::get<double>(tuning.at(terrain::shownPlaceKey).value)) - 1);
}

std::vector<glm::dvec3> Setup::lapPoints() const {
    const auto [points, file] =
        hasPlaces() ? std::tie(shownPlace().lap, shownPlace().lapFile) : std::tie(scene.track.lap, scene.track.lapFile);
    return file.empty() ? points : std::vector<glm::dvec3>();
}

Texts floorFilesOf(const SiteSettings& place) {
    Texts files = extensionOf(place.floorFile) == ".json" ? heightFieldCompanions(place.floorFile) : Texts();
    if (!place.floorFile.empty())
        files.push_back(place.floorFile);
    return files;
}

Texts Setup::inputFiles() const {
    Texts files = mesh ? mesh->companions : Texts();
    for (const std::optional<LocatedText>& mention : {scene.road, scene.mesh})
        if (mention)
            files.push_back(mention->text);
    if (!scene.track.lapFile.empty())
        files.push_back(scene.track.lapFile);
    for (const SiteSettings& place : scene.places) {
        files.insert(files.end(), {place.capture, place.lapFile});
        std::ranges::copy(floorFilesOf(place), std::back_inserter(files));
    }
    files.insert(files.end(), gameFiles.begin(), gameFiles.end());
    files.push_back(scene.game.driveFile);
    std::erase(files, "");
    return files;
}

std::pair<std::string, Edit> editFor(const Setup& setup, const std::string& key, Value value) {
    const Setting& setting = setup.tuning.at(key);
    if (setting.layer != Setting::Layer::Default && setting.layer != Setting::Layer::CommandLine)
        return {setting.place.file, {setting.path, std::move(value)}};
    if (const LocatedText* file = setup.scene.openTuning())
        return {file->text, {setting.nesting, std::move(value)}};
    return {setup.scene.file, {{"values", key}, std::move(value)}};
}

} // namespace shakedown
