#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace shakedown {

/// A location in a user's file. Lines count from 1; line 0 means the whole file.
struct SourceLocation {
    std::string file;
    int line = 0;

    bool operator==(const SourceLocation&) const = default;
};

/// Something to tell the user about their input: an error, or a notice of what was guessed.
struct Diagnostic {
    SourceLocation location;
    std::string message;
    std::string advice; ///< For a notice: how to overrule the guess. The window shows it only on request.

    /// `file:line: message; advice`, the form that editors and CI logs turn into links.
    [[nodiscard]] std::string text() const;
    bool operator==(const Diagnostic&) const = default;
};

/// An error in the user's input. Readers throw it from any depth, and `attempt` converts it to a return value.
class InputError : public std::runtime_error {
public:
    explicit InputError(Diagnostic diagnostic);
    InputError(SourceLocation location, std::string message);

    [[nodiscard]] const Diagnostic& diagnostic() const { return m_diagnostic; }

private:
    Diagnostic m_diagnostic;
};

/// Runs `work`. Returns a diagnostic if it threw `InputError` or ran out of memory.
template <class Work>
[[nodiscard]] std::optional<Diagnostic> attempt(Work&& work) {
    try {
        std::forward<Work>(work)();
    } catch (const InputError& error) {
        return error.diagnostic();
    } catch (const std::bad_alloc&) {
        return Diagnostic{{"shakedown"}, "there is not enough memory for this; free some, or use a smaller file"};
    }
    return std::nullopt;
}

} // namespace shakedown
