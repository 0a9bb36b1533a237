// The one way in which a command or the window writes a file that the user asked for.
#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/platform/staged_file.h"

namespace shakedown {

/// A job would replace files that Shakedown did not write. The window catches this, and asks.
class ForeignFilesError : public InputError {
public:
    explicit ForeignFilesError(Texts files);

    [[nodiscard]] const Texts& files() const { return m_files; }

private:
    Texts m_files;
};

/// What one job may replace.
struct WriteRules {
    Texts inputs;       ///< The job reads these, so it never replaces them.
    bool force = false; ///< The user allows it to replace any other file.
    Texts allowed;      ///< The user allows it to replace these.

    /// Refuses, before the work is done, what can be refused without the new content. An empty name is skipped.
    void require(const Texts& files) const;
    /// The same, for a file whose name must have one of `endings`.
    void require(const std::string& file, const Texts& endings) const;
    /// The same, for files that are always written with a mark, whatever their names.
    void requireMarked(const Texts& files) const;
    /// False only for a file that has content, which the user has not agreed to lose.
    [[nodiscard]] bool isFreeToReplace(const std::string& file) const;
};

/// The files of one job. None is replaced until all are whole on the disk, and the rules allow every one.
class OutputFiles {
public:
    explicit OutputFiles(WriteRules rules) : m_rules(std::move(rules)) {}

    void add(const std::string& file, const ByteProducer& produce);
    void add(const std::string& file, std::string_view bytes);
    /// For a file that holds its new content already. It is not touched, but it must be no input.
    void noteUpToDate(const std::string& file) const;
    /// Returns their names. Throws `ForeignFilesError`, or another `InputError`.
    Texts commit();
    /// The same, for files that are the user's own from now on, so that no later job may replace them unasked.
    Texts handOver();

private:
    WriteRules m_rules;
    std::list<StagedFile> m_staged;
    Texts m_names;
};

/// For a job that writes one file. `content` is its bytes, or a `ByteProducer`.
template <class Content>
void writeOutput(const WriteRules& rules, const std::string& file, const Content& content) {
    OutputFiles files(rules);
    files.add(file, content);
    files.commit();
}

} // namespace shakedown
