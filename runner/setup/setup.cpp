#include "runner/setup/setup.h"

#include "analysis/places/view.h"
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
            {mesh, scene.track.roles, scene.track.start, scene.track.startLocation, scene.track.lap,
             scene.track.lapLocation, scene.track.escapes},
            scene.places};
}

std::string Setup::tuningText() const {
    return scene.openTuning() ? tuningTexts->at(scene.openTuning()->text) : "";
}

const SiteSettings& Setup::shownPlace() const {
    return scene.places.at(places::viewIn(tuning).place - 1);
}

std::vector<glm::dvec3> Setup::lapPoints() const {
    if (!(hasPlaces() ? shownPlace().lapFile : scene.track.lapFile).empty())
        return {};
    return hasPlaces() ? shownPlace().lap : scene.track.lap;
}

Texts floorFilesOf(const SiteSettings& place) {
    Texts files = extensionOf(place.floorFile) == ".json" ? heightFieldCompanions(place.floorFile) : Texts();
    if (!place.floorFile.empty())
        files.push_back(place.floorFile);
    return files;
}

Texts Setup::inputFiles() const {
    Texts files = mesh ? mesh->companions : Texts();
    for (const std::optional<LocatedText>& named : {scene.road, scene.mesh, scene.driveFile})
        if (named)
            files.push_back(named->text);
    if (!scene.track.lapFile.empty())
        files.push_back(scene.track.lapFile);
    for (const SiteSettings& place : scene.places) {
        files.insert(files.end(), {place.capture, place.lapFile});
        std::ranges::copy(floorFilesOf(place), std::back_inserter(files));
    }
    std::ranges::move(source->programFiles(), std::back_inserter(files));
    std::erase(files, "");
    return files;
}

std::pair<std::string, Edit> editFor(const Setup& setup, const std::string& key, Value value) {
    const Setting& setting = setup.tuning.at(key);
    if (setting.layer != Setting::Layer::Default && setting.layer != Setting::Layer::CommandLine)
        return {setting.location.file, {setting.path, std::move(value)}};
    if (const LocatedText* file = setup.scene.openTuning())
        return {file->text, {setting.nesting, std::move(value)}};
    return {setup.scene.file, {{"values", key}, std::move(value)}};
}

} // namespace shakedown
