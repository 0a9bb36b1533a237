#pragma once

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/geometry/path.h"
#include "core/telemetry/table.h"

// The kinds of output that a source gives, besides channels and drawings. Views depend only on these types.
namespace shakedown {

enum class Severity { Warning, Failure };

/// A marked interval of a profile, or of time. A band of zero length marks a point.
struct Band {
    double from = 0;
    double to = 0;
    double peak = missing; ///< The worst value in it.
    Severity severity = Severity::Failure;
};

/// The bands that overlap `from` to `to`. Failure bands less than `resolution` apart are merged, because a check may
/// fail a million times.
std::vector<Band> bandsInSight(const std::vector<Band>& bands, double from, double to, double resolution);

/// A table of values along a distance, such as a road's grade.
struct Profile {
    /// A reference level for one of the profile's channels.
    struct Threshold {
        std::string channel;
        std::string label;
        double level = 0;
        Severity severity = Severity::Failure;
    };
    /// Something that travels along the profile.
    struct Rider {
        std::string label;
        std::string channel; ///< The channel that gives the rider's distance at each frame.
    };

    std::string name;
    Table table;
    std::shared_ptr<const Path> path; ///< The profile's path in the world; may be null.
    Texts shown;                      ///< The channels that a view starts with.
    std::vector<Threshold> thresholds;
    std::vector<Rider> riders; ///< A formula that mixes frames with the profile samples the profile at the first rider.
    std::vector<Band> bands;
    /// The end points on the map, if the profile is a cross-section. Its shown channels then share one plot.
    std::vector<glm::vec3> cut;
};

/// Rows with named fields. If the first field is `time`, they are events, and the timeline marks them.
struct Records {
    struct Field {
        std::string name;
        std::string unit;
        Texts choices; ///< The possible texts, if they are a fixed set.
    };

    std::string name;
    std::vector<Field> fields;
    std::vector<std::vector<Value>> rows;
    bool listsPlaces = false; ///< Each row is one of the scene's places, and starts with its number.
    /// If true, a check on the rows fails when there are none. False for a table of faults, or one empty by design.
    bool needsRows = true;

    [[nodiscard]] bool timed() const { return !fields.empty() && fields.front().name == "time"; }
};

/// A place on a map.
struct Spot {
    glm::vec3 at{};
    float size = 0;                             ///< m
    Numbers inFile;                             ///< The same point, in the coordinates of the user's file.
    std::vector<glm::vec3> route;               ///< A path that leads to the spot.
    std::string label;                          ///< A few letters for a badge on the map; empty for no badge.
    std::vector<std::array<glm::vec3, 2>> edge; ///< Line segments that show the spot's whole extent.
};

/// Something wrong, with a time or a place, a reason and a remedy.
struct Finding {
    std::string kind;
    Severity severity = Severity::Warning;
    std::string message;
    std::string why;
    std::string remedy;
    std::optional<double> time;     ///< s
    std::optional<Band> stretch;    ///< The interval along the first profile.
    std::optional<double> distance; ///< Position on the first profile, for a finding with a time but no stretch.
    /// Name of the check that it belongs to. A check that a source names here fails even if the scene does not list it.
    std::string check;
    Texts channels; ///< The channels that the finding is about, if any.
    std::optional<Spot> spot;
    std::optional<int> placeNumber; ///< The scene's place that the finding is in, counting from 1.
    /// Distinguishes it from findings of the same kind, if its spot, stretch or time does not. See `findingName`.
    std::string where;
    /// True if checks cannot trust the frames: in `channels` if it lists any, or else in all channels.
    bool invalidatesFrames = false;
    std::string acceptedAs; ///< The entry under the scene's `accept` that covers it; empty if none does.
    std::string body;       ///< The body or moving thing that it is about, if any.
    SourceLocation source;  ///< The line of the game's code that is most likely involved, if one is known.
    Texts constants;        ///< The keys of the constants that are likely involved.

    [[nodiscard]] bool fails() const { return severity == Severity::Failure && acceptedAs.empty(); }
};

/// A baked file for the game.
struct Artefact {
    std::string ending; ///< End of the file's name, such as `.glb`.
    std::shared_ptr<const std::string> bytes;
};

struct Metric {
    std::string name;
    double value = missing;
    std::string unit;
};

} // namespace shakedown
