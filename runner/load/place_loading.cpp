#include "runner/load/place_loading.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/capture/height_field.h"
#include "core/road/road_formats.h"
#include "core/scene/place_settings.h"

namespace shakedown {

namespace {

/// Fills in the settings that the place leaves out from the scene's.
void applySceneDefaults(const Scene& scene, const Overrides& overrides, SiteSettings& place) {
    place.location = place.location.file.empty() ? SourceLocation{scene.file} : place.location;
    place.placing.up = place.placing.up == UpAxis::Guess ? scene.up : place.placing.up;
    place.placing.scale = place.placing.scale ? place.placing.scale : scene.track.scale;
    place.placing.crs = overrides.world.crs.empty() ? place.placing.crs : overrides.world.crs;
    place.placing.encoding = scene.encodings.of(place.capture);
    place.heightMap = place.heightMap.isComplete() ? place.heightMap : scene.track.heightMap;
}

SiteSettings ownPlaceOf(const Setup& setup, const Overrides& overrides) {
    const Scene& scene = setup.scene;
    SiteSettings place = scene.ownPlace;
    place.town =
        place.capture.empty() && place.town == 0 ? static_cast<int>(scene.seed % 1'000'000'000) + 1 : place.town;
    place.name = place.capture.empty() ? "town " + std::to_string(place.town) : fileNameOf(place.capture);
    place.start = scene.track.start;
    place.lap = scene.track.lap;
    place.lapFile = scene.track.lapFile;
    if (!overrides.world.floor.empty())
        setFloor(overrides.world.floor, "", place);
    return place;
}

void stampPlace(const Setup& setup, SiteSettings& place) {
    const auto require = [&](const std::string& file) {
        const auto problem =
            file.empty() ? std::nullopt : attempt([&] { requireReadable(file, limits::captureBytes); });
        if (problem)
            throw setup.opening.kind == FileKind::Scene ? InputError(place.location, problem->text())
                                                        : InputError(*problem);
    };
    require(place.capture);
    require(place.floorFile);
    place.captureStamp = place.capture.empty() ? "" : stampOf(place.capture);
    for (const std::string& file : floorFilesOf(place))
        place.floorStamp += stampOf(file);
    place.floorStamp += place.heightMap.text();
    if (!place.lapFile.empty()) // The lap's columns are used unchanged, whichever axis is up.
        place.lap = readLap(place.lapFile, false, setup.scene.encodings);
}

} // namespace

std::vector<glm::dvec3> readLap(const std::string& file, bool zIsUp, const Encodings& encodings) {
    const std::string text = decodeText(readBytes(file, limits::roadBytes), file, encodings.of(file));
    std::vector<glm::dvec3> points = readCsvRoad(text, file, zIsUp ? UpAxis::Z : UpAxis::Y).points;
    if (points.size() < 2 || points.size() > limits::lapPoints)
        throw InputError({file, 1}, "a lap has from 2 to " + std::to_string(limits::lapPoints) +
                                        " points, as rows of x, y and z, and this has " +
                                        std::to_string(points.size()));
    for (glm::dvec3& point : points)
        point = zIsUp ? glm::dvec3(point.x, -point.z, point.y) : point;
    return points;
}

void loadPlaces(Setup& setup) {
    const Overrides& overrides = setup.overrides;
    Scene& scene = setup.scene;
    const SourceLocation& ownKey = scene.ownPlace.location;
    if (setup.overrides.link.listens && scene.ownPlace.capture.empty())
        return;
    if (!setup.hasPlaces() && !(setup.traits().isLive && scene.hasCaptures())) {
        if (!scene.places.empty() || !ownKey.file.empty() || !overrides.world.floor.empty())
            throw InputError(
                !scene.places.empty() ? scene.places.front().location
                                      : (ownKey.file.empty() ? SourceLocation{"--floor"} : ownKey),
                "this setting is for a scanned place, and this source has none; name a `capture`, and no other source");
        return;
    }
    if (scene.places.empty())
        scene.places = {ownPlaceOf(setup, overrides)};
    else if (!ownKey.file.empty() || scene.track.start || !scene.track.lapLocation.file.empty() ||
             !overrides.world.floor.empty())
        throw InputError(
            scene.places.front().location,
            "with `places`, each place has its own capture, start, lap and floor; give them under that place");
    for (SiteSettings& place : scene.places) {
        applySceneDefaults(scene, overrides, place);
        stampPlace(setup, place);
    }
}

} // namespace shakedown
