#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace shakedown {

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

/// The value of one key, or of one table cell. `std::monostate` is YAML's null.
using Value = std::variant<std::monostate, bool, double, std::string, Numbers, Texts>;

/// The names that lead from a file's root to a value. A list's items are named by their index.
using KeyPath = std::vector<std::string>;

/// Every change to a file is an `Edit`: it sets the key at `path` to `value`, or removes the key if there is no value.
struct Edit {
    KeyPath path;
    std::optional<Value> value;
    /// The value is `Texts`, each of which is the YAML of one item of a list, such as `{at: 2, for: 1}`.
    bool isYaml = false;
};

std::string dotted(const KeyPath& path);
/// Like `==`, but NaN equals NaN, and an empty `Numbers` equals an empty `Texts`.
bool sameValue(const Value& a, const Value& b);
bool sameValue(const std::optional<Value>& a, const std::optional<Value>& b);
/// Formats `value` as a person would type it: `0.14`, `true`, `grass`, `[1, 2]`.
std::string valueText(const Value& value);

} // namespace shakedown
