#include "core/base/diagnostic.h"

namespace shakedown {

std::string Diagnostic::text() const {
    std::string whole = advice.empty() ? message : message + "; " + advice;
    if (place.file.empty())
        return whole;
    return place.file + (place.line > 0 ? ":" + std::to_string(place.line) : "") + ": " + whole;
}

InputError::InputError(Diagnostic diagnostic)
    : std::runtime_error(diagnostic.text()), m_diagnostic(std::move(diagnostic)) {}

InputError::InputError(SourceLocation location, std::string message)
    : InputError(Diagnostic{std::move(location), std::move(message)}) {}

} // namespace shakedown
