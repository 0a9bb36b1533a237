#pragma once

#include "core/platform/descriptor.h"

#include <functional>
#include <list>
#include <string>

namespace shakedown {

using ByteWriter = std::function<void(std::string_view)>;
/// Makes the content of a file, a piece at a time.
using ByteProducer = std::function<void(const ByteWriter&)>;

/// A file's new content, written in full to a draft in the same folder until `commit` replaces the file. Any failure
/// throws `InputError`, and leaves the file unchanged.
///
/// It follows symbolic links, makes missing folders, and keeps the file's owner, mode, attributes and hard links.
class StagedFile {
public:
    StagedFile(std::string file, const ByteProducer& produce);
    /// Takes `draft`, a finished file in the same folder, as the content. The draft is removed only by `commit`.
    StagedFile(std::string file, std::string draft);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    [[nodiscard]] const std::string& file() const { return m_file; }
    /// Where the new content can be read, until `commit`.
    [[nodiscard]] const std::string& draft() const { return m_draft; }
    /// True if `commit` must overwrite the file instead of renaming the draft: the file has other hard links, or an
    /// owner that we cannot give to a new file. Unlike a rename, overwriting can still fail.
    [[nodiscard]] bool overwritesInPlace() const { return m_inPlace; }
    void commit();

private:
    explicit StagedFile(std::string file);
    void copyMetadataTo(const Descriptor& draft);
    void overwriteInPlace();
    /// Throws with the reason in `errno`, unless the call succeeded.
    void require(bool succeeded) const;

    std::string m_file;
    std::string m_target; ///< The file's real path.
    std::string m_draft;
    bool m_ownsDraft = false;
    bool m_inPlace = false;
};

/// Commits files that belong together. Those overwritten in place go first, because they can still fail.
void commitTogether(std::list<StagedFile>& files);

/// Stages and commits one file. It is for Shakedown's own state; what the user asks for goes through `OutputFiles`.
void replaceFile(const std::string& file, std::string_view bytes);

/// Creates an empty file and its folder. False if the name is already taken.
bool claimFileName(const std::string& file);

} // namespace shakedown
