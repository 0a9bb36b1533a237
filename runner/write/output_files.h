// The one way in which a command or the window writes a file that the user asked for.
#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/platform/staged_file.h"

namespace shakedown {

/// Thrown if a job would replace files that Shakedown did not write. The window catches this, and asks the user.
class ForeignFilesError : public InputError {
public:
    explicit ForeignFilesError(Texts files);

    [[nodiscard]] const Texts& files() const { return m_files; }

private:
    Texts m_files;
};

/// What one job may replace.
struct WriteRules {
    Texts inputs;       ///< The job reads these files, so it never replaces them.
    bool force = false; ///< The user allows the job to replace any file that is not an input.
    Texts allowed;      ///< The user allows the job to replace these files.

    /// Checks `files` before the work is done, as far as is possible without the new content. Skips empty names.
    void require(const Texts& files) const;
    /// Checks one file in the same way, and refuses a name that does not have one of `endings`.
    void require(const std::string& file, const Texts& endings) const;
    /// Like `require`, for files that are always written with Shakedown's mark, whatever their names.
    void requireMarked(const Texts& files) const;
    /// False only if the file has content, and the user has not agreed to lose it.
    [[nodiscard]] bool isFreeToReplace(const std::string& file) const;
};

/// The files of one job. None is replaced until all are completely written, and the rules allow every one.
class OutputFiles {
public:
    explicit OutputFiles(WriteRules rules) : m_rules(std::move(rules)) {}

    void add(const std::string& file, const ByteProducer& produce);
    void add(const std::string& file, std::string_view bytes);
    /// Records a file that already holds its new content. The file is not touched, but is refused if it is an input.
    void noteUpToDate(const std::string& file) const;
    /// Puts the files in place, and returns their names. Throws `ForeignFilesError`, or another `InputError`.
    Texts commit();
    /// Like `commit`, but the files then belong to the user, so no later job may replace them without asking.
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
