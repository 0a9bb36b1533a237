#pragma once

#include "core/tuning/tuning.h"

namespace shakedown {

enum class ExportFormat { Json, TypeScript, JavaScript, CppHeader };

/// Chooses the format by the file's extension. Refuses an unknown extension, at `location`.
ExportFormat exportFormatOf(const std::string& file, const SourceLocation& location);

/// The same tuning always gives the same bytes.
std::string exportText(const Tuning& tuning, ExportFormat format);

/// A warning for each value that `format` cannot represent exactly.
std::vector<Diagnostic> exportLosses(const Tuning& tuning, ExportFormat format);

// The writers behind `exportText`.
std::string scriptExportText(const Tuning& tuning, ExportFormat format);
std::string headerExportText(const Tuning& tuning);

} // namespace shakedown
