#pragma once

#include "core/tuning/tuning.h"

namespace shakedown {

/// What a scene says about one key of a user's own tuning file. Whatever it leaves out is inferred.
struct Declaration {
    std::string key;
    Place place;
    std::optional<Tunable::Type> type;
    std::optional<Value> defaultValue;
    Range limits;
    std::optional<double> step;
    std::optional<std::string> unit;
    std::optional<std::string> meaning;
    Texts choices;
};

/// Reads a tuning file over the defaults in `described`. A key that nothing describes is kept, with an inferred
/// description, unless it is a near miss of a described key: that is refused as a misspelling.
Tuning readTuning(std::string_view text, const std::string& file, const std::vector<Tunable>& described,
                  const std::vector<Declaration>& declared, std::vector<Diagnostic>& notices);

} // namespace shakedown
