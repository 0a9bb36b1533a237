#pragma once

#include "core/formula/operand.h"

#include <functional>
#include <stdexcept>

namespace shakedown {

using Operands = std::vector<Operand>;

/// A function or operator of the formula language.
struct Function {
    std::string name;
    /// A letter for each argument: `s` for one that must change by row, `n` for one number, `a` for either.
    /// Those after `|` may be left out, and `*` repeats the last.
    std::string signature;
    std::string usage; ///< Empty for an operator.
    std::string meaning;
    /// Arguments that change by row arrive on one axis. Throws `std::domain_error` for a value that it cannot take.
    std::function<Operand(const Operands&)> apply;
    bool skipsWarmUp = false;
};

const std::vector<Function>& formulaFunctions();

// Its three parts.
std::vector<Function> rowFunctions();
std::vector<Function> aggregateFunctions();
std::vector<Function> signalFunctions();

} // namespace shakedown
