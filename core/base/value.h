#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace shakedown {

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

/// What one key, or one cell of a table, holds. `std::monostate` is YAML's null.
using Value = std::variant<std::monostate, bool, double, std::string, Numbers, Texts>;

/// The names that lead from a file's root to a value. A list's items are named by their index.
using KeyPath = std::vector<std::string>;

/// The one way that files change: `value` at `path`, or the key's removal when there is no value.
struct Edit {
    KeyPath path;
    std::optional<Value> value;
};

std::string dotted(const KeyPath& path);
/// As `==`, but a NaN equals itself, and so do empty lists of either kind.
bool sameValue(const Value& a, const Value& b);
bool sameValue(const std::optional<Value>& a, const std::optional<Value>& b);
/// As a person would type it: `0.14`, `true`, `grass`, `[1, 2]`.
std::string valueText(const Value& value);

} // namespace shakedown
