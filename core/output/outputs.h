#pragma once

#include "core/base/numbers.h"
#include "core/geometry/path.h"
#include "core/telemetry/table.h"

// The kinds of output that a source gives besides channels and drawings. Views know nothing else.
namespace shakedown {

enum class Severity { Warning, Failure };

/// A marked stretch of a profile, or of time. One with no length marks a point.
struct Band {
    double from = 0;
    double to = 0;
    double peak = missing; ///< The worst value in it.
    Severity severity = Severity::Failure;
};

/// Those that reach into a view, with any that are less than `resolution` apart joined, as a check may fail a million
/// times.
std::vector<Band> bandsInSight(const std::vector<Band>& bands, double from, double to, double resolution);

/// Numbers along a distance.
struct Profile {
    /// A level to read one of the profile's channels against.
    struct Threshold {
        std::string channel;
        std::string label;
        double level = 0;
        Severity severity = Severity::Failure;
    };
    /// Something that travels along the profile.
    struct Rider {
        std::string label;
        std::string channel; ///< Gives its distance at each frame.
    };

    std::string name;
    Table table;
    std::shared_ptr<const Path> path; ///< Where it lies in the world, if anywhere.
    Texts shown;                      ///< The channels that a view starts with.
    std::vector<Threshold> thresholds;
    std::vector<Rider> riders; ///< Formulas that mix frames with the profile read it under the first.
    std::vector<Band> bands;
    /// For a section: its ends on the map. Its shown channels then share one plot.
    std::vector<glm::vec3> cut;
};

/// Rows with named fields. If the first field is `time`, they are events, and the timeline marks them.
struct Records {
    struct Field {
        std::string name;
        std::string unit;
        Texts choices; ///< If its texts can only be these.
    };

    std::string name;
    std::vector<Field> fields;
    std::vector<std::vector<Value>> rows;
    std::string chooser; ///< A tunable that shows a row, given its number from 1.
    /// A check on its rows fails if there are none. False for a table of faults, and for one that is empty by design.
    bool needsRows = true;

    [[nodiscard]] bool timed() const { return !fields.empty() && fields.front().name == "time"; }
};

/// A place on a map.
struct Spot {
    glm::vec3 at{};
    float size = 0;                             ///< m
    Numbers inFile;                             ///< The same place, in the coordinates that the user knows.
    std::vector<glm::vec3> route;               ///< That leads to it.
    std::string label;                          ///< A few letters, if a map is to give it a badge.
    std::vector<std::array<glm::vec3, 2>> edge; ///< Lines that show its whole extent.
};

/// Something wrong, with a time or a place, a reason and a remedy.
struct Finding {
    std::string kind;
    Severity severity = Severity::Warning;
    std::string message;
    std::string why;
    std::string remedy;
    std::optional<double> time;     ///< s
    std::optional<Band> stretch;    ///< Along the first profile.
    std::optional<double> distance; ///< For one that has a time instead: where on that profile it happens.
    std::string check;              ///< The check that it comes from. One that a source names fails unasked.
    Texts channels;                 ///< Those that it is about, if it is about any.
    std::optional<Spot> spot;
    std::optional<std::pair<std::string, double>> shows; ///< A tunable, and the value that brings it into view.
    std::string where; ///< Tells it from others of its kind, if its spot, stretch or time does not. See `findingName`.
    /// True if the frames are not what a check means to judge: its `channels` if it names any, or else all of them.
    bool invalidatesFrames = false;
    std::string acceptedAs; ///< The entry under the scene's `accept` that covers it; empty if none does.

    [[nodiscard]] bool fails() const { return severity == Severity::Failure && acceptedAs.empty(); }
};

/// A baked file for the game.
struct Artefact {
    std::string ending; ///< Of its name, such as `.glb`.
    std::shared_ptr<const std::string> bytes;
};

struct Metric {
    std::string name;
    double value = missing;
    std::string unit;
};

} // namespace shakedown
