#include "core/recording/parts.h"

#include "core/base/json_fields.h"
#include "core/recording/packing.h"

namespace shakedown {

// Each `fieldsOf` lists a part's JSON keys once, for both writing and reading, as `field(key, member)`.
void fieldsOf(Range& it, auto field) {
    field("low", it.low);
    field("high", it.high);
}
void fieldsOf(Tunable& it, auto field) {
    field("key", it.key);
    field("type", it.type);
    field("default", it.defaultValue);
    field("limits", it.limits);
    field("slider", it.slider);
    field("step", it.step);
    field("unit", it.unit);
    field("meaning", it.meaning);
    field("choices", it.choices);
    field("inferred", it.inferred);
}
void fieldsOf(Setting& it, auto field) {
    field("about", it.about);
    field("value", it.value);
    field("from", it.layer);
    field("written", it.written);
    field("nesting", it.nesting);
    field("in_list", it.inList);
}
void fieldsOf(InputTrack::Change& it, auto field) {
    field("time", it.time);
    field("value", it.value);
}
void fieldsOf(InputTrack& it, auto field) {
    field("name", it.name);
    field("changes", it.changes);
}
void fieldsOf(Drive& it, auto field) {
    field("tracks", it.tracks);
    field("end", it.end);
    field("hands_off", it.handsOff);
}
void fieldsOf(RoadPoints& it, auto field) {
    field("points", it.points);
    field("distances", it.distances);
    field("width", it.width);
    field("closed", it.closed);
}
void fieldsOf(Provenance& it, auto field) {
    field("simulation", it.simulation);
    field("scene_file", it.sceneFile);
    field("tuning_file", it.tuningFile);
    field("scene", it.sceneText);
    field("tuning", it.tuningText);
    field("preset", it.preset);
    field("seed", it.seed);
    field("rate", it.rate);
    field("settings", it.settings);
    field("road", it.road);
}
void fieldsOf(RecordingState& it, auto field) {
    field("hash", it.hash);
    field("readouts", it.readouts);
    field("complete", it.complete);
    field("stopped_at_non_finite", it.stoppedAtNonFinite);
}
void fieldsOf(Axis& it, auto field) {
    field("name", it.name);
    field("unit", it.unit);
    field("ticks_per_unit", it.ticksPerUnit);
    field("alias", it.alias);
    field("origin", it.origin);
}
void fieldsOf(ChannelInfo& it, auto field) {
    field("name", it.name);
    field("unit", it.unit);
    field("meaning", it.meaning);
    field("colour", it.colour);
    field("states", it.states);
    field("measurement", it.isMeasurement);
    field("may_rest", it.mayRest);
    field("scatter", it.isScatter);
}
void fieldsOf(Band& it, auto field) {
    field("from", it.from);
    field("to", it.to);
    field("peak", it.peak);
    field("severity", it.severity);
}
void fieldsOf(Path& it, auto field) {
    field("points", it.points);
    field("spacing", it.spacing);
    field("half_width", it.halfWidth);
}
void fieldsOf(Profile::Threshold& it, auto field) {
    field("channel", it.channel);
    field("label", it.label);
    field("level", it.level);
    field("severity", it.severity);
}
void fieldsOf(Profile::Rider& it, auto field) {
    field("label", it.label);
    field("channel", it.channel);
}
void fieldsOf(Profile& it, auto field) {
    field("name", it.name);
    field("path", it.path);
    field("shown", it.shown);
    field("thresholds", it.thresholds);
    field("riders", it.riders);
    field("bands", it.bands);
}
void fieldsOf(Records::Field& it, auto field) {
    field("name", it.name);
    field("unit", it.unit);
    field("choices", it.choices);
}
void fieldsOf(Records& it, auto field) {
    field("name", it.name);
    field("fields", it.fields);
    field("needs_rows", it.needsRows);
}
void fieldsOf(Finding& it, auto field) {
    field("kind", it.kind);
    field("severity", it.severity);
    field("message", it.message);
    field("why", it.why);
    field("remedy", it.remedy);
    field("time", it.time);
    field("stretch", it.stretch);
    field("distance", it.distance);
    field("channels", it.channels);
    field("check", it.check);
    field("where", it.where);
    field("invalidates_frames", it.invalidatesFrames);
    field("body", it.body);
    field("source_file", it.source.file);
    field("source_line", it.source.line);
    field("constants", it.constants);
}
void fieldsOf(Metric& it, auto field) {
    field("name", it.name);
    field("value", it.value);
    field("unit", it.unit);
}

inline Texts namesOf(Severity /*kind*/) {
    return {"warning", "failure"};
}
inline Texts namesOf(Setting::Layer /*kind*/) {
    return {"default", "tuning", "scene", "preset", "command line"};
}
inline Texts namesOf(Tunable::Type /*kind*/) {
    Texts names;
    for (int type = 0; type <= static_cast<int>(Tunable::Type::EmptyGroup); ++type)
        names.emplace_back(typeName(static_cast<Tunable::Type>(type)));
    return names;
}

template <class Part>
std::string partText(const Part& part) {
    return fields::toJson(part).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <class Part>
Part partFrom(std::string_view text) {
    try {
        return fields::fromJson<Part>(nlohmann::json::parse(text));
    } catch (const nlohmann::json::exception& error) {
        throw Damage(error.what());
    }
}

#define SHAKEDOWN_PART(Part)                                                                                           \
    template std::string partText<Part>(const Part&);                                                                  \
    template Part partFrom<Part>(std::string_view)

SHAKEDOWN_PART(Provenance);
SHAKEDOWN_PART(RecordingState);
SHAKEDOWN_PART(Drive);
SHAKEDOWN_PART(double);
SHAKEDOWN_PART(Axis);
SHAKEDOWN_PART(ChannelInfo);
SHAKEDOWN_PART(Profile);
SHAKEDOWN_PART(Records);
SHAKEDOWN_PART(std::vector<Value>);
SHAKEDOWN_PART(Finding);
SHAKEDOWN_PART(Metric);

} // namespace shakedown
