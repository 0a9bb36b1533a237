#pragma once

#include "runner/explore/repair.h"
#include "runner/study/row.h"
#include "workbench/document.h"

namespace shakedown {

/// Copies a case's values and preset into the document, as one undo step. The seed is copied only if nothing else was
/// varied. Throws `InputError` if the document no longer has one of the keys, or the preset.
Change adoptionOf(const Setup& setup, const study::Case& chosen, const QString& label);

/// Stores a sweep or a fit in the scene under its name, replacing any with the same name.
Change namingOf(const Setup& setup, const SweepSettings& sweep);
Change namingOf(const Setup& setup, const FitSettings& fit);
/// The offer's values, as one step of undo.
Change changeFor(const Setup& setup, const explore::Offer& offer);

} // namespace shakedown
