#pragma once

#include "core/tuning/tuning.h"

namespace shakedown {

enum class ExportFormat { Json, TypeScript, JavaScript, CppHeader };

/// By the file's extension. Refuses any other, at `place`.
ExportFormat exportFormatOf(const std::string& file, const SourceLocation& place);

/// The same tuning always gives the same bytes.
std::string exportText(const Tuning& tuning, ExportFormat format);

/// What `format` cannot hold as it is.
std::vector<Diagnostic> exportLosses(const Tuning& tuning, ExportFormat format);

// The writers behind `exportText`.
std::string scriptExportText(const Tuning& tuning, ExportFormat format);
std::string headerExportText(const Tuning& tuning);

} // namespace shakedown
