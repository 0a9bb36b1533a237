#include "runner/setup/scene_paths.h"

#include "core/base/files.h"

namespace shakedown {

std::vector<Edit> pathEditsFor(const Setup& setup, const YamlNode& root, const std::string& owner) {
    const Scene& scene = setup.scene;
    std::vector<Edit> edits;
    const auto add = [&](const KeyPath& key, const std::string& path) {
        if (!path.empty() && root.find(key))
            edits.push_back({key, relativeFrom(owner, path)});
    };
    for (const auto& [key, named] : {std::pair("road", scene.road), {"drive", scene.driveFile}, {"mesh", scene.mesh}})
        add({key}, named ? named->text : "");
    for (const auto& [key, namedFiles] : {std::pair("export", scene.exports), {"compare", scene.compare.runs}}) {
        Texts list;
        for (const LocatedText& named : namedFiles)
            list.push_back(relativeFrom(owner, named.text));
        if (!list.empty())
            edits.push_back({{key}, list});
    }
    for (const YamlNode& entry : root.child("encoding") ? root.child("encoding")->children : std::vector<YamlNode>())
        if (const std::string key = relativeFrom(owner, resolvedFrom(scene.file, entry.key));
            entry.key != "others" && key != entry.key)
            edits.insert(edits.end(), {{{"encoding", entry.key}, std::nullopt}, {{"encoding", key}, entry.text}});
    for (const Source::NamedFile& file : setup.sceneSource->namedFiles())
        if (!file.path.empty())
            edits.push_back({file.key, relativeFrom(owner, file.path) + file.suffix});
    add({"sealed_file"}, scene.track.sealedFile);
    add({"lap"}, scene.places.empty() ? scene.track.lapFile : "");
    for (const SiteSettings& place : scene.places)
        for (const auto& [key, path] :
             {std::pair("capture", place.capture), {"lap", place.lapFile}, {"floor", place.floorFile}})
            add(place.pathOf(key), path);
    for (const FitSettings& fit : scene.fits)
        add({"fits", fit.name, "log"}, fit.log);
    return edits;
}

} // namespace shakedown
