#pragma once

#include "core/formula/expression.h"
#include "core/formula/operand.h"

namespace shakedown {

/// Gives values to the names in a formula.
class Scope {
public:
    virtual ~Scope() = default;

    /// Throws `FormulaError`, at `span`, for a name that has no value.
    virtual Operand lookUp(const std::string& name, TextSpan span) = 0;
    /// For a profile's axis, the distance of its rider (what moves along it) at each frame. Nothing for a time axis.
    virtual std::optional<Operand> riderOf(const Axis& axis) = 0;
    /// How many rows at the start of an axis the aggregates skip.
    [[nodiscard]] virtual std::size_t warmUpRows(const Axis& /*axis*/) const { return 0; }
};

/// Throws `FormulaError`. The result is never text.
Operand evaluateFormula(const Expression& expression, Scope& scope);

/// As `evaluateFormula`, for a part of a formula, which may be text.
Operand evaluatePart(const Expression& expression, Scope& scope);

/// Resamples `operand` at the rows of `axis`. A profile is sampled at its rider's position.
Operand resampled(Operand operand, const Axis& axis, Scope& scope);

} // namespace shakedown
