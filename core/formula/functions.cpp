#include "core/formula/functions.h"

namespace shakedown {

const std::vector<Function>& formulaFunctions() {
    static const std::vector<Function> all = [] {
        std::vector<Function> functions = aggregateFunctions();
        std::ranges::move(signalFunctions(), std::back_inserter(functions));
        std::ranges::move(rowFunctions(), std::back_inserter(functions));
        return functions;
    }();
    return all;
}

} // namespace shakedown
