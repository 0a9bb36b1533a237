#include "core/recording/parts.h"

#include "core/recording/packing.h"

#include <nlohmann/json.hpp>

namespace shakedown {
namespace {

using PartJson = nlohmann::json;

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
}
template <class Number>
void fieldsOf(glm::vec<3, Number>& it, auto field) {
    field("x", it.x);
    field("y", it.y);
    field("z", it.z);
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
}
void fieldsOf(Metric& it, auto field) {
    field("name", it.name);
    field("value", it.value);
    field("unit", it.unit);
}

Texts namesOf(Severity /*kind*/) {
    return {"warning", "failure"};
}
Texts namesOf(Setting::Layer /*kind*/) {
    return {"default", "tuning", "scene", "preset", "command line"};
}
Texts namesOf(Tunable::Type /*kind*/) {
    Texts names;
    for (int type = 0; type <= static_cast<int>(Tunable::Type::EmptyGroup); ++type)
        names.emplace_back(typeName(static_cast<Tunable::Type>(type)));
    return names;
}

template <class T>
concept MayBeAbsent = requires(T it) {
    it.reset();
};
template <class T>
concept ListOfParts = requires(T it) {
    it.shrink_to_fit();
}
&&!std::same_as<T, std::string>;

template <class T>
PartJson toJson(const T& it) {
    if constexpr (std::floating_point<T>) { // JSON has no word for NaN or an infinity.
        return std::isfinite(it) ? PartJson(it)
                                 : PartJson{{"number", std::isnan(it) ? "nan" : (it > 0 ? "inf" : "-inf")}};
    } else if constexpr (std::is_enum_v<T>) {
        return namesOf(it).at(static_cast<std::size_t>(it));
    } else if constexpr (std::integral<T> || std::same_as<T, std::string>) {
        return it;
    } else if constexpr (std::same_as<T, std::monostate>) {
        return nullptr;
    } else if constexpr (std::same_as<T, Value>) {
        return std::visit([](const auto& held) { return toJson(held); }, it);
    } else if constexpr (MayBeAbsent<T>) {
        return it ? toJson(*it) : PartJson();
    } else if constexpr (ListOfParts<T>) {
        PartJson list = PartJson::array();
        for (const auto& item : it)
            list.push_back(toJson<typename T::value_type>(item));
        return list;
    } else {
        PartJson object = PartJson::object();
        fieldsOf(const_cast<T&>(it), [&](const char* key, const auto& member) { object[key] = toJson(member); });
        return object;
    }
}

template <class T>
T fromJson(const PartJson& json);

Value valueFrom(const PartJson& json) {
    if (json.is_array())
        return !json.empty() && json.front().is_string() ? Value(fromJson<Texts>(json))
                                                         : Value(fromJson<Numbers>(json));
    if (json.is_string())
        return json.get<std::string>();
    if (json.is_boolean())
        return json.get<bool>();
    return json.is_null() ? Value() : Value(fromJson<double>(json));
}

double numberFrom(const PartJson& json) {
    if (!json.is_object())
        return json.get<double>();
    return json.at("number") == "nan" ? missing : (json.at("number") == "inf" ? unbounded : -unbounded);
}

template <class T>
T fromJson(const PartJson& json) {
    T it{};
    if constexpr (std::floating_point<T>) {
        it = static_cast<T>(numberFrom(json));
    } else if constexpr (std::is_enum_v<T>) {
        const Texts names = namesOf(it);
        it = static_cast<T>((std::ranges::find(names, json.get<std::string>()) - names.begin()) % std::ssize(names));
    } else if constexpr (std::integral<T> || std::same_as<T, std::string>) {
        it = json.get<T>();
    } else if constexpr (std::same_as<T, Value>) {
        it = valueFrom(json);
    } else if constexpr (std::same_as<T, std::shared_ptr<const Path>>) {
        it = json.is_null() ? nullptr : std::make_shared<const Path>(fromJson<Path>(json));
    } else if constexpr (MayBeAbsent<T>) {
        it = json.is_null() ? T() : fromJson<typename T::value_type>(json);
    } else if constexpr (ListOfParts<T>) {
        for (const PartJson& item : json)
            it.push_back(fromJson<typename T::value_type>(item));
    } else {
        fieldsOf(it, [&]<class Member>(const char* key, Member& member) {
            if (json.contains(key))
                member = fromJson<Member>(json.at(key));
        });
    }
    return it;
}

} // namespace

template <class Part>
std::string partText(const Part& part) {
    return toJson(part).dump(-1, ' ', false, PartJson::error_handler_t::replace);
}

template <class Part>
Part partFrom(std::string_view text) {
    try {
        return fromJson<Part>(PartJson::parse(text));
    } catch (const PartJson::exception& error) {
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
