#pragma once

#include "core/base/diagnostic.h"
#include "core/tuning/tunable.h"

#include <unordered_map>

namespace shakedown {

struct YamlNode;

/// A value as some file, or the command line, gives it.
struct Assignment {
    std::string key;
    std::optional<Value> value; ///< None for an empty map.
    std::string written;        ///< A scalar's text, as it was written.
    KeyPath path;               ///< Key path from the root of the file.
    SourceLocation location;
};

/// Every value under `node`, which is at `prefix` in `file`. `a: {b: 1}` and `a.b: 1` give the same key.
std::vector<Assignment> assignmentsIn(const YamlNode& node, const KeyPath& prefix, const std::string& file);

/// A tunable with its present value.
struct Setting {
    /// Where the value came from. Each layer overrides those before it.
    enum class Layer { Default, TuningFile, Scene, Preset, CommandLine };

    Tunable about;
    Value value;
    Layer layer = Layer::Default;
    std::string written;
    KeyPath path; ///< Where in its layer's file the value is written.
    SourceLocation location;
    KeyPath nesting;          ///< The setting's key path in an export.
    std::vector<bool> inList; ///< Which items of `nesting` are list indices; empty if none is.
    /// True for a literal in the logic of source code, such as an argument. It is not exported, unlike a declared
    /// constant.
    bool isInline = false;
    int relevance = 0; ///< For source code, how strongly the code around it suggests that it affects motion.
};

/// A constant of source code that is worked out from others, and so cannot be changed.
struct ComputedConstant {
    std::string key;
    std::string expression;
    SourceLocation location;

    bool operator==(const ComputedConstant&) const = default;
};

/// The constants of a run: descriptions with checked values.
class Tuning {
public:
    Tuning() = default;
    /// Every tunable at its default.
    explicit Tuning(const std::vector<Tunable>& tunables);

    /// Adds a setting whose key is new.
    void add(Setting setting);
    /// Replaces the setting that has the same key.
    void replace(Setting setting) { m_settings[m_indices.at(setting.about.key)] = std::move(setting); }
    void addComputed(ComputedConstant constant) { m_computed.push_back(std::move(constant)); }
    /// Replaces the description of the setting with key `about.key`. Refuses it if the present value does not fit.
    void redescribe(Tunable about);
    /// Refuses an unknown key, naming its nearest match, and a value that its description does not allow.
    void assign(const Assignment& assignment, Setting::Layer layer);
    /// The assignment that `KEY=VALUE` means. `list.2=5` changes one item of a list.
    [[nodiscard]] Assignment parseAssignment(std::string_view text, const SourceLocation& location) const;

    [[nodiscard]] const std::vector<Setting>& settings() const { return m_settings; }
    [[nodiscard]] const Setting* find(const std::string& key) const;
    /// The key must exist.
    [[nodiscard]] const Setting& at(const std::string& key) const { return m_settings[m_indices.at(key)]; }
    [[nodiscard]] Texts keys() const;
    [[nodiscard]] const std::vector<ComputedConstant>& computed() const { return m_computed; }
    /// Location of whichever setting comes from the later layer. If the two conflict, that one is more likely wrong.
    [[nodiscard]] SourceLocation laterOf(const std::string& first, const std::string& second) const {
        return at(at(first).layer > at(second).layer ? first : second).location;
    }

private:
    [[noreturn]] void refuseUnknown(const std::string& key, const SourceLocation& location) const;

    std::vector<Setting> m_settings;
    std::vector<ComputedConstant> m_computed;
    std::unordered_map<std::string, std::size_t> m_indices;
};

} // namespace shakedown
