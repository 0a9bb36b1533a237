#include "core/platform/staged_file.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"

#include <QUuid>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <filesystem>

namespace shakedown {
namespace {

constexpr std::size_t writeBufferBytes = 65'536;

std::string folderOf(const std::string& file) {
    return std::filesystem::path(file).parent_path();
}

void makeFolderFor(const std::string& file) {
    std::error_code ignored; // A folder that cannot be made is reported by the open that follows.
    std::filesystem::create_directories(folderOf(file), ignored);
}

/// Overwrites `to` with the bytes of the file `from`, and syncs it. False, with `errno` set, on failure.
bool copyOver(const std::string& from, const Descriptor& to) {
    const Descriptor source(open(from.c_str(), O_RDONLY | O_CLOEXEC));
    if (!source || lseek(to.number(), 0, SEEK_SET) != 0)
        return false;
    std::string buffer(writeBufferBytes, '\0');
    off_t size = 0;
    for (ssize_t count = 0; (count = read(source.number(), buffer.data(), buffer.size())) != 0; size += count)
        if (count < 0 || !to.writeAll({buffer.data(), static_cast<std::size_t>(count)}))
            return false;
    return ftruncate(to.number(), size) == 0 && fsync(to.number()) == 0;
}

/// Copies extended attributes, including access control lists. Skips any that we may not set.
void copyAttributes(const std::string& from, const Descriptor& to) {
    constexpr std::size_t mostBytes = 65'536; // Linux's limit, both for the list and for one value.
    std::string names(mostBytes, '\0');
    std::string value(mostBytes, '\0');
    names.resize(std::max<ssize_t>(listxattr(from.c_str(), names.data(), names.size()), 0));
    for (std::size_t at = 0; at < names.size(); at = names.find('\0', at) + 1)
        if (const ssize_t size = getxattr(from.c_str(), &names[at], value.data(), value.size()); size >= 0)
            fsetxattr(to.number(), &names[at], value.data(), size, 0);
}

} // namespace

StagedFile::StagedFile(std::string file) : m_file(std::move(file)), m_target(realPathOf(m_file)) {
    requireWritable(m_file);
}

StagedFile::StagedFile(std::string file, const ByteProducer& produce) : StagedFile(std::move(file)) {
    makeFolderFor(m_target);
    m_draft = folderOf(m_target) + "/.shakedown-" + QUuid::createUuid().toString(QUuid::Id128).toStdString();
    m_ownsDraft = true;
    // An unnamed file leaves nothing behind if we are killed. Network and FAT file systems do not support them.
    Descriptor draft(open(folderOf(m_target).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
    const bool isUnnamed = static_cast<bool>(draft);
    if (!isUnnamed)
        draft = Descriptor(open(m_draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
    require(static_cast<bool>(draft));
    copyMetadataTo(draft);

    std::string buffer;
    produce([&](std::string_view bytes) {
        if (buffer.size() + bytes.size() < writeBufferBytes) {
            buffer += bytes;
            return;
        }
        require(draft.writeAll(buffer) && draft.writeAll(bytes));
        buffer.clear();
    });
    require(draft.writeAll(buffer) && fsync(draft.number()) == 0);
    const std::string opened = "/proc/self/fd/" + std::to_string(draft.number());
    require(!isUnnamed || linkat(AT_FDCWD, opened.c_str(), AT_FDCWD, m_draft.c_str(), AT_SYMLINK_FOLLOW) == 0);
}

StagedFile::StagedFile(std::string file, std::string draft) : StagedFile(std::move(file)) {
    m_draft = std::move(draft);
    const Descriptor finished(open(m_draft.c_str(), O_WRONLY | O_CLOEXEC));
    require(static_cast<bool>(finished));
    copyMetadataTo(finished);
    require(fsync(finished.number()) == 0);
}

StagedFile::~StagedFile() {
    if (m_ownsDraft)
        unlink(m_draft.c_str());
}

void StagedFile::require(bool succeeded) const {
    if (!succeeded)
        throw InputError({m_file},
                         "cannot be written, and was left as it is: " + std::generic_category().message(errno));
}

void StagedFile::copyMetadataTo(const Descriptor& draft) {
    struct stat old {};
    if (stat(m_target.c_str(), &old) != 0)
        return;
    require(faccessat(AT_FDCWD, m_target.c_str(), W_OK, AT_EACCESS) == 0);
    m_inPlace = fchown(draft.number(), old.st_uid, old.st_gid) != 0 || old.st_nlink > 1;
    fchmod(draft.number(), old.st_mode & ALLPERMS); // May fail: FAT has no modes.
    copyAttributes(m_target, draft);
}

void StagedFile::overwriteInPlace() {
    const Descriptor target(open(m_target.c_str(), O_WRONLY | O_CLOEXEC));
    require(static_cast<bool>(target));
    // If we are killed in the middle, both this copy and the draft are left in the folder.
    StagedFile backup(m_file, [&](const ByteWriter& write) { write(readBytes(m_target, SIZE_MAX)); });
    if (copyOver(m_draft, target))
        return;
    const int cause = errno;
    if (!copyOver(backup.m_draft, target) && rename(backup.m_draft.c_str(), m_target.c_str()) != 0) {
        backup.m_ownsDraft = false;
        throw InputError({m_file}, "cannot be written: " + std::generic_category().message(cause) +
                                       "; what it held is now in " + backup.m_draft);
    }
    errno = cause;
    require(false);
}

void StagedFile::commit() {
    if (m_inPlace) {
        overwriteInPlace();
        unlink(m_draft.c_str());
        return;
    }
    require(rename(m_draft.c_str(), m_target.c_str()) == 0);
    // Some file systems cannot sync a folder. A power cut may then bring back the old file, whole.
    fsync(Descriptor(open(folderOf(m_target).c_str(), O_RDONLY | O_CLOEXEC)).number());
}

void commitTogether(std::list<StagedFile>& files) {
    for (const bool inPlace : {true, false})
        for (StagedFile& file : files)
            if (file.overwritesInPlace() == inPlace)
                file.commit();
}

void replaceFile(const std::string& file, std::string_view bytes) {
    StagedFile(file, [&](const ByteWriter& write) { write(bytes); }).commit();
}

bool claimFileName(const std::string& file) {
    makeFolderFor(file);
    const Descriptor made(open(file.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
    if (!made && errno != EEXIST)
        throw InputError({file}, std::generic_category().message(errno));
    return static_cast<bool>(made);
}

} // namespace shakedown
