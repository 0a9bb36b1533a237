#pragma once

#include "core/formula/operand.h"

#include <functional>
#include <stdexcept>

namespace shakedown {

using Operands = std::vector<Operand>;

/// A function or operator of the formula language.
struct Function {
    std::string name;
    /// A letter for each argument: `s` for a series (a value per row), `n` for one number, `a` for either. Arguments
    /// after `|` are optional, and `*` repeats the last one.
    std::string signature;
    std::string usage; ///< Empty for an operator.
    std::string meaning;
    /// Series arguments arrive resampled to one axis. Throws `std::domain_error` for an invalid argument.
    std::function<Operand(const Operands&)> apply;
    bool skipsWarmUp = false;
};

const std::vector<Function>& formulaFunctions();

// The three groups that make up `formulaFunctions`.
std::vector<Function> rowFunctions();
std::vector<Function> aggregateFunctions();
std::vector<Function> signalFunctions();

} // namespace shakedown
