#pragma once

#include "core/tuning/tuning.h"

namespace shakedown {

/// What a scene says about one key of a user's own tuning file. Whatever it leaves out is inferred.
struct Declaration {
    std::string key;
    SourceLocation place;
    std::optional<Tunable::Type> type;
    std::optional<Value> defaultValue;
    Range limits;
    std::optional<double> step;
    std::optional<std::string> unit;
    std::optional<std::string> meaning;
    Texts choices;
};

/// `tunable` with what `declaration` says laid over it.
Tunable declaredOver(Tunable tunable, const Declaration& declaration);

struct TuningText {
    std::string file;
    std::string text;
};

/// Reads tuning files over the defaults in `described`. A key that nothing describes is kept, with an inferred
/// description, unless it is a near miss of a described key: that is refused as a misspelling. A constant of source
/// code whose name is in another file too gets its own file's name in front, as in `cart.SPEED`.
Tuning readTuning(const std::vector<TuningText>& files, const std::vector<Tunable>& described,
                  const std::vector<Declaration>& declared, std::vector<Diagnostic>& notices);
/// Of one file.
Tuning readTuning(std::string_view text, const std::string& file, const std::vector<Tunable>& described,
                  const std::vector<Declaration>& declared, std::vector<Diagnostic>& notices);

} // namespace shakedown
