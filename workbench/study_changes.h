#pragma once

#include "runner/study/row.h"
#include "workbench/document.h"

namespace shakedown {

/// Makes a run's values and preset the document's, in one step. Its seed is taken only if nothing else was varied.
/// Throws `InputError` if the document no longer has such a key or preset.
Change adoptionOf(const Setup& setup, const study::Case& chosen, const QString& label);

/// Each puts it in the scene under its name, in place of any that has that name.
Change namingOf(const Setup& setup, const SweepSettings& sweep);
Change namingOf(const Setup& setup, const FitSettings& fit);

} // namespace shakedown
