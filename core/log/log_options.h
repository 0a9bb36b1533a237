#pragma once

#include "core/tuning/tunable.h"

#include <map>

namespace shakedown {

/// The options for reading a log: the keys of a scene's `reading`, of `--read`, and of the preview.
const std::vector<Tunable>& logOptionChoices();

/// Parses `text`, as typed by the user, into a value of the option `about`. List items are separated by commas.
Value logOptionValue(const Tunable& about, std::string_view text);

/// Values for some of the `logOptionChoices`: either those that the user fixed, or those that a reader finally used.
class LogOptions {
public:
    void set(const std::string& key, Value value) { m_values[key] = std::move(value); }
    void unset(const std::string& key) { m_values.erase(key); }
    /// Copies in the values of `other`, replacing any with the same key.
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
