#include "core/base/diagnostic.h"

namespace shakedown {

std::string Diagnostic::text() const {
    std::string whole = advice.empty() ? message : message + "; " + advice;
    if (location.file.empty())
        return whole;
    return location.file + (location.line > 0 ? ":" + std::to_string(location.line) : "") + ": " + whole;
}

InputError::InputError(Diagnostic diagnostic)
    : std::runtime_error(diagnostic.text()), m_diagnostic(std::move(diagnostic)) {}

InputError::InputError(SourceLocation location, std::string message)
    : InputError(Diagnostic{std::move(location), std::move(message)}) {}

} // namespace shakedown
