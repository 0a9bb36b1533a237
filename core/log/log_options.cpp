#include "core/log/log_options.h"

#include "core/base/text.h"

#include <algorithm>

namespace shakedown {
namespace {

Tunable logOptionChoice(std::string key, std::string meaning, Texts choices) {
    return {.key = std::move(key),
            .type = Tunable::Type::Choice,
            .meaning = std::move(meaning),
            .choices = std::move(choices)};
}

Tunable lineChoice(std::string key, std::string meaning, double least) {
    return {
        .key = std::move(key), .type = Tunable::Type::Integer, .limits = {least, 1e6}, .meaning = std::move(meaning)};
}

template <class Held>
std::optional<Held> heldIn(const std::optional<Value>& value) {
    return value && std::holds_alternative<Held>(*value) ? std::optional(std::get<Held>(*value)) : std::nullopt;
}

} // namespace

const std::vector<Tunable>& logOptionChoices() {
    using enum Tunable::Type;
    static const std::vector<Tunable> choices{
        logOptionChoice("format", "Format of the log file", {"csv", "jsonl", "json", "labels"}),
        {.key = "encoding", .type = Text, .meaning = "Text encoding of the file, if it is not UTF-8"},
        logOptionChoice("separator", "Character that separates the columns",
                        {"comma", "semicolon", "tab", "bar", "space", "none"}),
        logOptionChoice("decimal", "Decimal mark used in numbers", {"point", "comma"}),
        lineChoice("names_line", "Number of the line with the column names; 0 for none", 0),
        lineChoice("units_line", "Number of the line with the columns' units; 0 for none", 0),
        lineChoice("data_line", "Number of the first line of data", 1),
        {.key = "time", .type = Text, .meaning = "Name of the time column, or none"},
        logOptionChoice(
            "time_unit", "Unit or format of the time column",
            {"s", "ms", "us", "ns", "min", "h", "day", "100ns", "frame", "clock", "date", "day-first", "month-first"}),
        {.key = "frame_rate",
         .limits = {1e-6, 1e9},
         .meaning = "Frames per second, for a log that counts frames or has no time column"},
        {.key = "text", .type = TextList, .meaning = "Columns to read as text states, not as numbers"},
        {.key = "numbers", .type = TextList, .meaning = "Columns to read as numbers"},
    };
    return choices;
}

Value logOptionValue(const Tunable& about, std::string_view text) {
    if (about.type != Tunable::Type::TextList)
        return typedValue(about, text);
    Texts names = split(text, ',');
    for (std::string& name : names)
        name = std::string(trimmed(name));
    std::erase(names, "");
    return names;
}

void LogOptions::overlay(const LogOptions& other) {
    for (const auto& [key, value] : other.m_values)
        set(key, value);
}

std::optional<Value> LogOptions::value(const std::string& key) const {
    const auto found = m_values.find(key);
    return found == m_values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> LogOptions::text(const std::string& key) const {
    return heldIn<std::string>(value(key));
}

std::optional<double> LogOptions::number(const std::string& key) const {
    return heldIn<double>(value(key));
}

bool LogOptions::lists(const std::string& key, const std::string& name) const {
    return std::ranges::count(heldIn<Texts>(value(key)).value_or(Texts{}), name) > 0;
}

std::string toOverrule(const std::string& key, const std::string& example) {
    return "give `" + key + ": " + example + "` under `reading:`, or --read " + key + "=" + example;
}

} // namespace shakedown
