#pragma once

#include "core/tuning/tuning.h"

namespace shakedown {

/// What a scene says about one key of a user's own tuning file. Whatever it leaves out is inferred.
struct Declaration {
    std::string key;
    SourceLocation location;
    std::optional<Tunable::Type> type;
    std::optional<Value> defaultValue;
    Range limits;
    std::optional<double> step;
    std::optional<std::string> unit;
    std::optional<std::string> meaning;
    Texts choices;
};

/// Returns `tunable`, overridden by what `declaration` gives.
Tunable declaredOver(Tunable tunable, const Declaration& declaration);

struct TuningText {
    std::string file;
    std::string text;
};

/// Reads tuning files over the defaults in `described`. An undescribed key is kept, with an inferred description,
/// unless it is nearly a described key, when it is refused as a misspelling. If a constant of source code has the same
/// name in two files, its key starts with its file's name, as in `cart.SPEED`.
Tuning readTuning(const std::vector<TuningText>& files, const std::vector<Tunable>& described,
                  const std::vector<Declaration>& declared, std::vector<Diagnostic>& notices);
/// Reads a single tuning file in the same way.
Tuning readTuning(std::string_view text, const std::string& file, const std::vector<Tunable>& described,
                  const std::vector<Declaration>& declared, std::vector<Diagnostic>& notices);

} // namespace shakedown
