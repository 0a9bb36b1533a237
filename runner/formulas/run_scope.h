#pragma once

#include "core/formula/evaluate.h"
#include "core/formula/expression.h"
#include "runner/formulas/reference.h"

#include <map>
#include <set>

namespace shakedown {

/// A formula that could not be evaluated.
struct FormulaProblem {
    Definition definition;
    TextSpan span;
    std::string message;

    /// The error message, with the formula on a second line and the fault underlined on a third.
    [[nodiscard]] Diagnostic diagnostic() const;
};

/// The kinds of finding that need no formula, which formulas can count as `findings.KIND`.
const Texts& automaticKinds();

/// The names that a scene's formulas can use: its own definitions, then the run's channels, profiles and metrics, then
/// the tunables. The scene's names come first, so a name that a source gains later cannot break the scene.
class RunScope final : public Scope {
public:
    /// Each of `references` that is not pinned gives names that start `ref.`, `ref2.` and so on.
    RunScope(const Setup& setup, const Run& run, std::span<const Reference> references = {})
        : m_setup(setup), m_run(run), m_references(references) {}
    /// Sets the findings that `findings.KIND` counts in formulas evaluated after this call.
    void setFindings(const std::vector<Finding>& findings);
    [[nodiscard]] Texts names() const;

    /// The definition's value, evaluated once and cached. None if the formula is broken; `problems` then says why.
    const std::optional<Operand>& valueOf(const Definition& definition);
    [[nodiscard]] const std::vector<FormulaProblem>& problems() const { return m_problems; }
    /// The channels, events and counts of findings that an evaluated definition depends on, at any depth. Empty if it
    /// uses only tunables, profiles or maps.
    [[nodiscard]] std::set<std::string> framesReadBy(const Definition& definition) const;
    /// Whether a check on the rows of this table passes when there are none.
    [[nodiscard]] bool mayBeEmpty(const Records& records) const;

    Operand lookUp(const std::string& name, TextSpan span) override;
    std::optional<Operand> riderOf(const Axis& axis) override;
    [[nodiscard]] std::size_t warmUpRows(const Axis& axis) const override;
    /// The table, such as the events, whose rows `axis` counts; null for frames and profiles.
    [[nodiscard]] const Records* recordsOf(const Axis& axis) const;

private:
    [[nodiscard]] std::vector<const Table*> tables() const;
    [[nodiscard]] std::optional<Operand> fromRun(const std::string& name) const;
    [[nodiscard]] std::optional<Operand> fromTuning(const std::string& name, TextSpan span) const;
    [[nodiscard]] std::optional<Operand> fromReference(const std::string& name, TextSpan span) const;
    [[nodiscard]] std::optional<Operand> fromFindings(const std::string& name, TextSpan span) const;
    std::optional<Operand> fromRecords(const std::string& name);
    Operand fromDefinition(const Definition& definition, TextSpan span);
    void noteFramesRead(const std::set<std::string>& names);
    [[nodiscard]] bool isInTime(const Axis* axis) const;
    /// The compared runs that are not pinned, by prefix: `ref.`, `ref2.` and so on.
    [[nodiscard]] std::map<std::string, const Reference*> references() const;

    const Setup& m_setup;
    const Run& m_run;
    std::span<const Reference> m_references;
    std::optional<std::map<std::string, double>> m_findingCounts;
    std::map<const Definition*, std::optional<Operand>> m_values;
    std::map<const Definition*, std::set<std::string>> m_framesRead;
    std::vector<const Definition*> m_open; ///< The definitions being evaluated, outermost first.
    std::vector<FormulaProblem> m_problems;
    std::map<const Records*, Axis> m_rowAxes;
};

} // namespace shakedown
