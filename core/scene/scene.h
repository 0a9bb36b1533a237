#pragma once

#include "core/geometry/road_points.h"
#include "core/run/inputs.h"
#include "core/tuning/tuning_file.h"

namespace shakedown {

/// A text in a scene, such as a name or a path, with the line to blame if it leads nowhere.
struct Mention {
    std::string text;
    Place place;
};

struct Preset {
    std::string name;
    std::vector<Assignment> values;
};

/// A formula with a name.
struct Definition {
    enum class Kind { Channel, Metric, Check };

    Kind kind = Kind::Channel;
    std::string name;
    std::string formula;
    std::string unit;
    std::string why;    ///< What a check's failure means.
    std::string remedy; ///< What would mend it.
    KeyPath path;       ///< Of the formula in the scene.
    Place place;
};

/// The scene key that holds definitions of `kind`.
std::string sectionOf(Definition::Kind kind);

/// What to run, with which constants, and what to ask of the result. Paths are resolved against the scene.
struct Scene {
    std::string file;
    std::string title;
    std::string note;
    std::optional<Mention> simulation;
    std::optional<Mention> tuning;
    std::optional<Mention> road;
    UpAxis up = UpAxis::Guess;
    double seconds = 150;
    Place secondsPlace;
    int rate = 120;
    std::uint64_t seed = 0;
    std::vector<Declaration> tunables;
    std::vector<Assignment> values;
    std::vector<Preset> presets;
    std::vector<Definition> definitions;
    Drive drive;
    Place inputsPlace;
    std::vector<Texts> plots; ///< The channels of each plot, top to bottom.
    Place plotsPlace;
    std::vector<Mention> exports;
    bool exportOnSave = false;
};

Scene readScene(std::string_view text, const std::string& file);

/// Whether `root` is a scene rather than a tuning file that happens to share a key with one.
bool looksLikeScene(const YamlNode& root);

} // namespace shakedown
