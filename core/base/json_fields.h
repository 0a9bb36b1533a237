#pragma once

#include "core/base/numbers.h"
#include "core/base/value.h"
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

namespace shakedown::fields {

// Converts plain structs to JSON and back, keeping every bit of a number. A struct lists its members once, in an
// overload of `fieldsOf(it, field)` in its own namespace, as `field(key, member)`. An enum is written by name if it has
// an overload of `namesOf`.

using Json = nlohmann::json;

template <class Number>
void fieldsOf(glm::vec<3, Number>& it, auto field) {
    field("x", it.x);
    field("y", it.y);
    field("z", it.z);
}
template <class First, class Second>
void fieldsOf(std::pair<First, Second>& it, auto field) {
    field("first", it.first);
    field("second", it.second);
}

template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T it) {
    namesOf(it);
};
template <class T>
concept MayBeAbsent = requires(T it) {
    it.reset();
};
template <class T>
concept List = requires(T it) {
    it.shrink_to_fit();
}
&&!std::same_as<T, std::string>;

template <class T>
Json toJson(const T& it) {
    if constexpr (std::floating_point<T>) { // JSON has no word for NaN or an infinity.
        return std::isfinite(it) ? Json(it) : Json{{"number", std::isnan(it) ? "nan" : (it > 0 ? "inf" : "-inf")}};
    } else if constexpr (NamedEnum<T>) {
        return namesOf(it).at(static_cast<std::size_t>(it));
    } else if constexpr (std::is_enum_v<T> || std::integral<T> || std::same_as<T, std::string>) {
        return it;
    } else if constexpr (std::same_as<T, std::monostate>) {
        return nullptr;
    } else if constexpr (std::same_as<T, Value>) {
        return std::visit([](const auto& held) { return toJson(held); }, it);
    } else if constexpr (MayBeAbsent<T>) {
        return it ? toJson(*it) : Json();
    } else if constexpr (List<T>) {
        Json list = Json::array();
        for (const auto& item : it)
            list.push_back(toJson<typename T::value_type>(item));
        return list;
    } else {
        Json object = Json::object();
        fieldsOf(const_cast<T&>(it), [&](const char* key, const auto& member) { object[key] = toJson(member); });
        return object;
    }
}

template <class T>
T fromJson(const Json& json);

inline Value valueFrom(const Json& json) {
    if (json.is_array())
        return !json.empty() && json.front().is_string() ? Value(fromJson<Texts>(json))
                                                         : Value(fromJson<Numbers>(json));
    if (json.is_string())
        return json.get<std::string>();
    if (json.is_boolean())
        return json.get<bool>();
    return json.is_null() ? Value() : Value(fromJson<double>(json));
}

inline double numberFrom(const Json& json) {
    if (!json.is_object())
        return json.get<double>();
    return json.at("number") == "nan" ? missing : (json.at("number") == "inf" ? unbounded : -unbounded);
}

template <class T>
T fromJson(const Json& json) {
    T it{};
    if constexpr (std::floating_point<T>) {
        it = static_cast<T>(numberFrom(json));
    } else if constexpr (NamedEnum<T>) {
        const Texts names = namesOf(it);
        it = static_cast<T>((std::ranges::find(names, json.get<std::string>()) - names.begin()) % std::ssize(names));
    } else if constexpr (std::is_enum_v<T> || std::integral<T> || std::same_as<T, std::string>) {
        it = json.get<T>();
    } else if constexpr (std::same_as<T, Value>) {
        it = valueFrom(json);
    } else if constexpr (requires { typename T::element_type; }) {
        using Held = std::remove_const_t<typename T::element_type>;
        it = json.is_null() ? nullptr : std::make_shared<const Held>(fromJson<Held>(json));
    } else if constexpr (MayBeAbsent<T>) {
        it = json.is_null() ? T() : fromJson<typename T::value_type>(json);
    } else if constexpr (List<T>) {
        for (const Json& item : json)
            it.push_back(fromJson<typename T::value_type>(item));
    } else {
        fieldsOf(it, [&]<class Member>(const char* key, Member& member) {
            if (json.contains(key))
                member = fromJson<Member>(json.at(key));
        });
    }
    return it;
}

} // namespace shakedown::fields
