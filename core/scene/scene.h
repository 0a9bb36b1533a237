#pragma once

#include "core/base/encoding.h"
#include "core/capture/site_settings.h"
#include "core/log/log_options.h"
#include "core/road/road_points.h"
#include "core/run/inputs.h"
#include "core/run/tolerance.h"
#include "core/scene/probe.h"
#include "core/scene/study_settings.h"
#include "core/scene/track_settings.h"
#include "core/tuning/tuning_file.h"

#include "core/yaml/node.h"
#include <map>

namespace shakedown {

/// A text in a scene, such as a name or a path, with its location for error messages.
struct LocatedText {
    std::string text;
    SourceLocation location;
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
    std::string remedy; ///< How to fix a failure of the check.
    KeyPath path;       ///< Key path of the formula in the scene.
    SourceLocation location;
    std::string across; ///< Name of a sweep. The check must also pass on every run of that sweep.
};

/// The scene key that holds definitions of `kind`.
std::string sectionOf(Definition::Kind kind);

/// Channels that a scene lists by name.
struct ChannelList {
    Texts names;
    SourceLocation location;
};

/// The runs to compare this run with, and how.
struct CompareSettings {
    std::vector<LocatedText> runs;
    std::optional<LocatedText> align; ///< `time`, `start`, an event or a formula.
    Tolerances tolerances;
    std::map<std::string, std::string> pairs; ///< For a channel of this run, its other name in the compared runs.
    Texts channels;                           ///< The channels to compare; empty for all.
    SourceLocation location;
};

/// The panels that a scene opens with, beside its plots.
struct Views {
    std::map<std::string, Texts> channels; ///< Keyed by view: `xy`, `spectrum` or `histogram`.
    std::string table;
    SourceLocation location;
};

/// The part of a drive that tries to get the player away from a place.
struct Escape {
    double at = 0;       ///< When it starts, in seconds.
    double distance = 0; ///< How far the player must get, in the game's own unit.

    bool operator==(const Escape&) const = default;
};

struct Bookmark {
    double time = 0;
    std::string note;
    std::string key; ///< The time as the scene writes it.
};

/// What to run, with which constants, and what to ask of the result. Paths are resolved against the scene.
struct Scene {
    std::string file;
    std::string title;
    std::string note;
    YamlNode sourceKeys;   ///< The entries that belong to a kind of source, which reads them itself.
    LogOptions logOptions; ///< How a log is read. With no log, its encoding applies to the scene's other files.
    std::vector<LocatedText> tuning;
    std::optional<LocatedText> road;
    std::string route; ///< Which of a GPX file's tracks and routes is the road.
    Encodings encodings;
    std::optional<LocatedText> mesh;
    TrackSettings track;
    SiteSettings ownPlace;            ///< The place that the top-level keys describe, except those in `track`.
    std::vector<SiteSettings> places; ///< After loading, this includes `ownPlace`.
    UpAxis up = UpAxis::Guess;
    double seconds = 150;
    SourceLocation secondsLocation;
    int rate = 120;
    SourceLocation rateLocation;
    std::uint64_t seed = 0;
    std::vector<Declaration> tunables;
    std::vector<Assignment> values;
    Texts starred;                   ///< The tunables that the window lists first.
    std::vector<Assignment> sliders; ///< For a tunable, the two ends of its slider.
    std::vector<Preset> presets;
    std::vector<Definition> definitions;
    std::vector<LocatedText> accepted; ///< Findings that do not fail the run, by `findingName` or by kind.
    Texts mayBeEmpty;                  ///< Tables that may have no rows without failing a check.
    std::vector<SweepSettings> sweeps;
    std::vector<FitSettings> fits;
    Drive drive;
    std::optional<LocatedText> driveFile; ///< A recording whose inputs and seed replace the scene's own.
    std::map<std::string, Drive> drives;  ///< The drives that the scene keeps by name.
    std::string driveName;                ///< Which of `drives` is in `drive`; empty if none is.
    SourceLocation inputsLocation;
    std::optional<Escape> escape;
    std::vector<ProbeStep> probe;
    bool hasProbe = false;    ///< True for `probe: []` too, which asks for no input.
    double warmUp = 0;        ///< Seconds at the start of a run that aggregates and checks skip.
    std::vector<Texts> plots; ///< The channels of each plot, top to bottom.
    SourceLocation plotsLocation;
    Views views;
    ChannelList moving;
    ChannelList path;
    CompareSettings compare;
    std::vector<Bookmark> bookmarks; ///< In order of time.
    std::vector<LocatedText> exports;
    bool exportOnSave = false;

    [[nodiscard]] bool hasCaptures() const { return !ownPlace.capture.empty() || !places.empty(); }
    /// Makes the kept drive `name` the one in force. False if there is none of that name.
    bool chooseDrive(const std::string& name);
    /// The first tuning file that is not source code, and so can take new keys; null if there is none.
    [[nodiscard]] const LocatedText* openTuning() const;
};

/// Ends a name under `plots` whose curve is drawn against the right axis.
constexpr std::string_view rightAxisMark = " (right)";
/// The channel that a name under `plots` stands for.
std::string plottedChannel(const std::string& name);

/// How `files` are written inside the scene `owner`: one path, or a list.
Value pathsFrom(const std::string& owner, const std::vector<LocatedText>& files);

/// The keys that any scene may have, whatever its source.
const Texts& commonSceneKeys();

/// `sourceKeys` are the other keys that it may have. Their entries are left unread, in `Scene::sourceKeys`.
Scene readScene(std::string_view text, const std::string& file, const Texts& sourceKeys);

/// The edits that store a drive in a scene, under the key `parent`. If `drive` has no tracks, they remove the stored
/// drive.
std::vector<Edit> driveEdits(const Drive& drive, const KeyPath& parent = {});

} // namespace shakedown
