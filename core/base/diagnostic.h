#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace shakedown {

/// A spot in a user's file. Lines count from 1; 0 means the file as a whole.
struct SourceLocation {
    std::string file;
    int line = 0;

    bool operator==(const SourceLocation&) const = default;
};

/// Something to tell the user about their input: an error, or a notice of what was guessed.
struct Diagnostic {
    SourceLocation place;
    std::string message;

    /// `file:line: message`, the form that editors and CI logs turn into links.
    [[nodiscard]] std::string text() const;
    bool operator==(const Diagnostic&) const = default;
};

/// Bad input. Readers throw it from any depth, and `attempt` turns it back into a value.
class InputError : public std::runtime_error {
public:
    explicit InputError(Diagnostic diagnostic);
    InputError(SourceLocation place, std::string message);

    [[nodiscard]] const Diagnostic& diagnostic() const { return m_diagnostic; }

private:
    Diagnostic m_diagnostic;
};

/// Runs `work`, and returns what was wrong with its input, if anything.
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
