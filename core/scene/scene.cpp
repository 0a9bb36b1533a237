#include "core/scene/scene.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "core/scene/file_settings.h"
#include "core/scene/place_settings.h"
#include "core/tuning/field_reader.h"
#include "core/yaml/parse.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace shakedown {
namespace {

class SceneReader : FieldReader {
public:
    SceneReader(std::string_view text, const std::string& file) : FieldReader(text, file) {
        m_scene.file = file;
        m_scene.sourceKeys.kind = YamlNode::Kind::Map;
        m_scene.encodings.sceneFile = file;
    }

    Scene read(const YamlNode& root, const Texts& sourceKeys) {
        Texts known = sourceKeys;
        std::ranges::copy(commonSceneKeys(), std::back_inserter(known));
        for (const YamlNode& entry : entries(root, known)) {
            if (std::ranges::count(sourceKeys, entry.key) > 0)
                m_scene.sourceKeys.children.push_back(entry);
            else if (!readSetting(entry) && !readTelemetrySetting(entry) &&
                     !readTrackSetting(*this, entry, m_scene.track) &&
                     !readPlaceSetting(*this, entry, m_scene.ownPlace))
                readSection(entry);
        }
        for (const Definition& check : m_scene.definitions)
            if (!check.across.empty() && std::ranges::count(m_scene.sweeps, check.across, &SweepSettings::name) == 0)
                refuseUnknownName(check.location, "sweep", check.across, m_scene.sweeps, &SweepSettings::name);
        if (const YamlNode* drive = root.child("drive"))
            m_scene.chooseDrive(drive->text);
        return std::move(m_scene);
    }

private:
    bool readSetting(const YamlNode& entry) {
        const std::string& key = entry.key;
        if (key == "drive")
            m_scene.driveFile = path(entry);
        else if (key == "tuning")
            readTuningFiles(entry);
        else if (key == "road")
            m_scene.road = path(entry);
        else if (key == "mesh")
            m_scene.mesh = path(entry);
        else if (key == "up")
            m_scene.up = upAxis(entry);
        else if (key == "route")
            m_scene.route = text(entry);
        else if (key == "encoding")
            m_scene.encodings = readEncodings(*this, entry);
        else if (key == "title")
            m_scene.title = text(entry);
        else if (key == "note")
            m_scene.note = trimmed(text(entry));
        else if (key == "rate") {
            m_scene.rate = integer(entry, {1, limits::highestRate});
            m_scene.rateLocation = locationOf(entry);
        } else if (key == "seed")
            m_scene.seed = static_cast<std::uint64_t>(integer(entry, {0, 0x1p53}));
        else if (key == "inputs_end")
            m_scene.drive.end = number(entry, {0, unbounded});
        else if (key == "hands_off")
            m_scene.drive.handsOff = spans(entry);
        else if (key == "warm_up")
            m_scene.warmUp = number(entry, {0, unbounded});
        else if (key == "escape")
            m_scene.escape = escape(entry);
        else if (key == "export_on_save")
            m_scene.exportOnSave = toggle(entry);
        else if (key == "seconds") {
            m_scene.seconds = number(entry, {0, unbounded});
            m_scene.secondsLocation = locationOf(entry);
        } else
            return false;
        return true;
    }

    bool readTelemetrySetting(const YamlNode& entry) {
        const std::string& key = entry.key;
        if (key == "reading")
            readLogOptions(entry);
        else if (key == "moving")
            m_scene.moving = {texts(entry), locationOf(entry)};
        else if (key == "path")
            m_scene.path = {texts(entry), locationOf(entry)};
        else if (key == "compare")
            for (const YamlNode* run : items(entry))
                m_scene.compare.runs.push_back(path(*run));
        else if (key == "align")
            m_scene.compare.align = LocatedText{formula(entry), locationOf(entry)};
        else if (key == "tolerance")
            readTolerance(entry);
        else if (key == "bookmarks")
            readBookmarks(entry);
        else if (key == "views")
            readViews(entry);
        else
            return false;
        if (key == "path" && !m_scene.path.names.empty() && m_scene.path.names.size() != 3)
            refuse(entry, "'path' takes three channels, as in [x, y, z], or none");
        return true;
    }

    void readTuningFiles(const YamlNode& entry) {
        if (entry.kind != YamlNode::Kind::List)
            return m_scene.tuning.push_back(path(entry));
        if (entry.children.size() > limits::tuningFiles)
            refuse(entry, "a scene has at most " + counted(limits::tuningFiles, "tuning file"));
        for (const YamlNode& item : entry.children) {
            if (std::ranges::count(m_scene.tuning, path(item).text, &LocatedText::text) > 0)
                refuse(item, "this file is listed twice; remove one");
            m_scene.tuning.push_back(path(item));
        }
    }

    void readLogOptions(const YamlNode& section) {
        Texts keys;
        std::ranges::transform(logOptionChoices(), std::back_inserter(keys), &Tunable::key);
        for (const YamlNode& entry : entries(section, keys)) {
            const Tunable& about = *std::ranges::find(logOptionChoices(), entry.key, &Tunable::key);
            const Value value =
                about.type == Tunable::Type::TextList ? Value(texts(entry)) : typedValue(about, text(entry));
            if (const auto objection = objectionTo(about, value))
                refuse(entry, *objection);
            if (entry.key == "encoding")
                requireKnownEncoding(text(entry), locationOf(entry));
            m_scene.logOptions.set(entry.key, value);
        }
    }

    void readTolerance(const YamlNode& node) {
        m_scene.compare.location = locationOf(node);
        if (node.kind != YamlNode::Kind::Map)
            return m_scene.compare.tolerances.set("", text(node), locationOf(node));
        for (const YamlNode& entry : entries(node))
            m_scene.compare.tolerances.set(entry.key == "others" ? "" : entry.key, text(entry), locationOf(entry));
    }

    void readViews(const YamlNode& section) {
        m_scene.views.location = locationOf(section);
        for (const YamlNode& entry : entries(section, {"xy", "spectrum", "histogram", "table"})) {
            if (entry.key == "table")
                m_scene.views.table = text(entry);
            else if (texts(entry).size() == (entry.key == "xy" ? 2 : 1))
                m_scene.views.channels[entry.key] = texts(entry);
            else
                refuse(entry, entry.key == "xy" ? "'xy' takes two channels, as in [x, y]"
                                                : inQuotes(entry.key) + " takes one channel");
        }
    }

    void readBookmarks(const YamlNode& section) {
        for (const YamlNode& entry : entries(section)) {
            const auto time =
                parseNumber(trimmed(entry.key.substr(0, entry.key.size() - (entry.key.ends_with('s') ? 1 : 0))));
            if (!time || entry.isCollection())
                refuse(entry, "a bookmark is a time and a note, as in `12.5 s: the cart stalls`");
            m_scene.bookmarks.push_back({*time, entry.text, entry.key});
        }
        std::ranges::stable_sort(m_scene.bookmarks, {}, &Bookmark::time);
    }

    void readSection(const YamlNode& section) {
        if (section.key == "values") {
            m_scene.values = overlay(section, {section.key});
        } else if (section.key == "places") {
            m_scene.places = readPlaces(*this, section);
        } else if (section.key == "sweeps") {
            m_scene.sweeps = readSweeps(*this, section);
        } else if (section.key == "fits") {
            m_scene.fits = readFits(*this, section);
        } else if (section.key == "probe") {
            m_scene.probe = readProbe(*this, section);
            m_scene.hasProbe = true;
        } else if (section.key == "export") {
            for (const YamlNode* target : items(section))
                m_scene.exports.push_back(path(*target));
        } else if (section.key == "accept") {
            for (const YamlNode* name : items(section))
                m_scene.accepted.push_back({std::string(trimmed(text(*name))), locationOf(*name)});
        } else if (section.key == "starred") {
            m_scene.starred = texts(section);
        } else if (section.key == "may_be_empty") {
            m_scene.mayBeEmpty = texts(section);
        } else if (section.key == "plots") {
            m_scene.plotsLocation = locationOf(section);
            for (const YamlNode* plot : items(section))
                m_scene.plots.push_back(texts(*plot));
        } else {
            for (const YamlNode& entry : entries(section))
                readEntry(section, entry);
        }
    }

    void readEntry(const YamlNode& section, const YamlNode& entry) {
        using enum Definition::Kind;
        if (section.key == "presets")
            m_scene.presets.push_back({entry.key, overlay(entry, {section.key, entry.key})});
        if (section.key == "pair")
            m_scene.compare.pairs[entry.key] = text(entry);
        if (section.key == "sliders")
            m_scene.sliders.push_back(slider(entry));
        if (section.key == "tunables")
            m_scene.tunables.push_back(declaration(entry));
        if (section.key == "drives")
            m_scene.drives[entry.key] = namedDrive(entry);
        if (section.key == "inputs") {
            m_scene.drive.tracks.push_back(inputTrack(entry));
            m_scene.inputsLocation = locationOf(section);
        }
        for (const Definition::Kind kind : {Channel, Metric, Check})
            if (section.key == sectionOf(kind))
                m_scene.definitions.push_back(definition(kind, entry));
    }

    [[nodiscard]] LocatedText path(const YamlNode& node) const {
        return {resolvedFrom(m_scene.file, text(node)), locationOf(node)};
    }

    [[nodiscard]] Texts texts(const YamlNode& node) const {
        Texts result;
        for (const YamlNode* item : items(node))
            result.push_back(text(*item));
        return result;
    }

    [[nodiscard]] std::vector<Assignment> overlay(const YamlNode& node, const KeyPath& prefix) const {
        return entries(node).empty() ? std::vector<Assignment>{} : assignmentsIn(node, prefix, m_scene.file);
    }

    [[nodiscard]] Definition definition(Definition::Kind kind, const YamlNode& node) const {
        Definition result{
            .kind = kind, .name = node.key, .path = {sectionOf(kind), node.key}, .location = locationOf(node)};
        if (node.kind != YamlNode::Kind::Map) {
            result.formula = formula(node);
            return result;
        }
        const bool isCheck = kind == Definition::Kind::Check;
        for (const YamlNode& field :
             entries(node, isCheck ? Texts{"formula", "why", "remedy", "across"} : Texts{"formula", "unit"})) {
            if (field.key == "formula") {
                result.formula = formula(field);
                result.path.push_back(field.key);
                result.location = locationOf(field);
            } else if (field.key == "unit" || field.key == "across") {
                (field.key == "unit" ? result.unit : result.across) = text(field);
            } else {
                (field.key == "why" ? result.why : result.remedy) = trimmed(text(field));
            }
        }
        if (result.formula.empty())
            refuse(node, inQuotes(node.key) + " has no formula; add `formula:` to it");
        return result;
    }

    [[nodiscard]] Declaration declaration(const YamlNode& node) const {
        Declaration result{.key = node.key, .location = locationOf(node)};
        for (const YamlNode& field :
             entries(node, {"type", "default", "min", "max", "step", "unit", "meaning", "choices"})) {
            if (field.key == "type")
                result.type = static_cast<Tunable::Type>(
                    choice(field, {"number", "integer", "switch", "choice", "text", "numbers", "texts"}));
            else if (field.key == "default")
                result.defaultValue = field.value();
            else if (field.key == "min" || field.key == "max")
                (field.key == "min" ? result.limits.low : result.limits.high) = number(field);
            else if (field.key == "step")
                result.step = number(field, {1e-12, unbounded});
            else if (field.key == "choices")
                result.choices = texts(field);
            else
                (field.key == "unit" ? result.unit : result.meaning) = text(field);
        }
        if (result.limits.width() <= 0)
            refuse(node, "the `min` of " + inQuotes(node.key) + " must be less than its `max`");
        if (result.type == Tunable::Type::Choice && result.choices.empty())
            refuse(node, inQuotes(node.key) + " is a choice; list its `choices`");
        return result;
    }

    [[nodiscard]] InputTrack inputTrack(const YamlNode& node) const {
        const Numbers pairs = numbers(node);
        if (pairs.size() % 2 != 0)
            refuse(node, inQuotes(node.key) + " must list a time and a value for each change, but one is left over");
        InputTrack track{node.key, {}};
        for (std::size_t i = 0; i < pairs.size(); i += 2) {
            if (pairs[i] < (i == 0 ? 0 : pairs[i - 2]))
                refuse(node, "the times of " + inQuotes(node.key) + " go backwards at " + exactText(pairs[i]) + " s");
            track.changes.push_back({pairs[i], pairs[i + 1]});
        }
        return track;
    }

    [[nodiscard]] Assignment slider(const YamlNode& node) const {
        const Numbers ends = numbers(node);
        if (ends.size() != 2 || !(ends[0] < ends[1]) || !std::isfinite(ends[1] - ends[0]))
            refuse(node, "the slider of " + inQuotes(node.key) + " takes its two ends, the lower first, as in [0, 10]");
        return {.key = node.key, .value = ends, .location = locationOf(node)};
    }

    [[nodiscard]] Numbers spans(const YamlNode& node) const {
        Numbers times = numbers(node);
        if (times.size() % 2 != 0 || !std::ranges::is_sorted(times))
            refuse(node, "`hands_off` lists a start and an end for each span, in order, as in [0, 12.5]");
        return times;
    }

    [[nodiscard]] Escape escape(const YamlNode& node) const {
        Escape escape;
        for (const YamlNode& field : entries(node, {"at", "distance"}))
            (field.key == "at" ? escape.at : escape.distance) = number(field, {0, unbounded});
        if (escape.distance == 0)
            refuse(node, "`escape` needs a distance, as in `escape: {at: 12, distance: 80}`");
        return escape;
    }

    [[nodiscard]] Drive namedDrive(const YamlNode& node) const {
        Drive drive;
        for (const YamlNode& field : entries(node, {"inputs", "inputs_end", "hands_off"})) {
            if (field.key == "inputs_end")
                drive.end = number(field, {0, unbounded});
            else if (field.key == "hands_off")
                drive.handsOff = spans(field);
            else
                for (const YamlNode& track : entries(field))
                    drive.tracks.push_back(inputTrack(track));
        }
        return drive;
    }

    Scene m_scene;
};

} // namespace

bool Scene::chooseDrive(const std::string& name) {
    if (!drives.contains(name))
        return false;
    drive = drives.at(name);
    driveName = name;
    driveFile.reset();
    inputsLocation = {file};
    return true;
}

const LocatedText* Scene::openTuning() const {
    const auto found = std::ranges::find_if_not(tuning, isSourceCode, &LocatedText::text);
    return found == tuning.end() ? nullptr : &*found;
}

std::string sectionOf(Definition::Kind kind) {
    return std::array{"channels", "metrics", "checks"}.at(static_cast<std::size_t>(kind));
}

std::string plottedChannel(const std::string& name) {
    return name.substr(0, name.size() - (name.ends_with(rightAxisMark) ? rightAxisMark.size() : 0));
}

Value pathsFrom(const std::string& owner, const std::vector<LocatedText>& files) {
    Texts paths;
    for (const LocatedText& file : files)
        paths.push_back(relativeFrom(owner, file.text));
    return paths.size() == 1 ? Value(paths.front()) : Value(paths);
}

const Texts& commonSceneKeys() {
    static const Texts keys{"tuning",         "road",      "up",         "title",      "note",         "seconds",
                            "rate",           "seed",      "tunables",   "values",     "presets",      "channels",
                            "metrics",        "checks",    "inputs",     "inputs_end", "plots",        "export",
                            "export_on_save", "reading",   "moving",     "path",       "compare",      "align",
                            "tolerance",      "bookmarks", "probe",      "warm_up",    "views",        "mesh",
                            "scale",          "start",     "roles",      "lap",        "seal_against", "sealed_file",
                            "capture",        "town",      "transform",  "heading",    "floor",        "places",
                            "drive",          "sweeps",    "fits",       "accept",     "may_be_empty", "encoding",
                            "route",          "crs",       "height_map", "drives",     "starred",      "escape",
                            "sliders",        "pair",      "hands_off"};
    return keys;
}

Scene readScene(std::string_view text, const std::string& file, const Texts& sourceKeys) {
    return SceneReader(text, file).read(parseYaml(text, file), sourceKeys);
}

std::vector<Edit> driveEdits(const Drive& drive, const KeyPath& parent) {
    std::vector<Edit> edits;
    for (const InputTrack& track : drive.tracks) {
        Numbers pairs;
        for (const InputTrack::Change& change : track.changes)
            pairs.insert(pairs.end(), {change.time, change.value});
        edits.push_back({{"inputs", track.name}, pairs});
    }
    if (drive.tracks.empty())
        edits.push_back({{"inputs"}, std::nullopt});
    edits.push_back({{"inputs_end"}, drive.tracks.empty() ? std::nullopt : drive.end});
    edits.push_back({{"hands_off"}, drive.handsOff.empty() ? std::nullopt : std::optional<Value>(drive.handsOff)});
    for (Edit& edit : edits)
        edit.path.insert(edit.path.begin(), parent.begin(), parent.end());
    return edits;
}

} // namespace shakedown
