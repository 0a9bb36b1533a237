#pragma once

#include "core/tuning/tunable.h"

#include <map>

namespace shakedown {

/// The choices that go into reading a log: the keys of a scene's `reading`, of `--read`, and of the preview.
const std::vector<Tunable>& readingChoices();

/// What a person means by typing `text` for one of them. A list is parted by commas.
Value readingValue(const Tunable& about, std::string_view text);

/// Values for some of those choices: the ones that a user has fixed, or the ones that a reader ended up with.
class LogOptions {
public:
    void set(const std::string& key, Value value) { m_values[key] = std::move(value); }
    void unset(const std::string& key) { m_values.erase(key); }
    /// The values of `other` replace ours.
    void overlay(const LogOptions& other);

    [[nodiscard]] std::optional<Value> value(const std::string& key) const;
    [[nodiscard]] std::optional<std::string> text(const std::string& key) const;
    [[nodiscard]] std::optional<double> number(const std::string& key) const;
    /// Whether the list under `key` has `name` in it.
    [[nodiscard]] bool lists(const std::string& key, const std::string& name) const;
    [[nodiscard]] const std::map<std::string, Value>& values() const { return m_values; }

    bool operator==(const LogOptions&) const = default;

private:
    std::map<std::string, Value> m_values;
};

/// The end of a message that says how to overrule a guess.
std::string toOverrule(const std::string& key, const std::string& example);

} // namespace shakedown
