#include "core/base/files.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <QCryptographicHash>
#include <QFile>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace shakedown {

namespace fs = std::filesystem;

namespace {

/// Resolves `path` from the folder `real`. `weakly_canonical` would stop following links at the first missing part.
fs::path followedFrom(fs::path real, const fs::path& path, int& linksLeft) {
    for (const fs::path& part : path) {
        std::error_code isNoLink;
        const fs::path link = fs::read_symlink(real / part, isNoLink);
        if (part == "..")
            real = real.parent_path();
        else if (!isNoLink && linksLeft-- > 0)
            real = followedFrom(real, link, linksLeft);
        else if (part != "." && !part.empty())
            real /= part;
    }
    return real;
}

fs::path realFolderOf(const std::string& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file, ignored).parent_path(), ignored);
}

} // namespace

void requireReadable(const std::string& file, std::size_t limit) {
    std::error_code failed;
    const fs::file_status status = fs::status(file, failed);
    if (status.type() == fs::file_type::not_found)
        throw InputError({file}, "there is no such file; check the path");
    if (fs::exists(status) && !fs::is_regular_file(status))
        throw InputError({file}, "this is a folder or a device; name an ordinary file");
    if (const std::uintmax_t size = fs::file_size(file, failed); !failed && size > limit)
        throw InputError({file}, overLimitText(limit));
}

std::string overLimitText(std::size_t limit) {
    const std::size_t mebibytes = limit / limits::mebibyte;
    return "the file is over the limit of " +
           (mebibytes % 1024 == 0 ? std::to_string(mebibytes / 1024) + " GiB" : std::to_string(mebibytes) + " MiB") +
           "; split it or remove some of its data";
}

std::string readBytes(const std::string& file, std::size_t limit) {
    requireReadable(file, limit);
    QFile input(QString::fromStdString(file));
    if (!input.open(QIODevice::ReadOnly))
        throw InputError({file}, "cannot be read: " + input.errorString().toStdString());
    std::string bytes(input.size(), '\0');
    const qint64 count = input.read(bytes.data(), std::ssize(bytes));
    if (count < 0)
        throw InputError({file}, "cannot be read: " + input.errorString().toStdString());
    bytes.resize(count);
    return bytes;
}

std::string startOfFile(const std::string& file, std::size_t most) {
    std::error_code failed;
    const std::uintmax_t size = fs::file_size(file, failed);
    std::string start(failed ? 0 : std::min<std::uintmax_t>(most, size), '\0');
    if (!start.empty())
        start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
    return start;
}

void requireWritable(const std::string& file) {
    constexpr auto anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code failed;
    const fs::file_status status = fs::status(fs::exists(file, failed) ? file : realPathOf(file), failed);
    if (file.ends_with('/') || failed == std::errc::too_many_symbolic_link_levels ||
        (fs::exists(status) && !fs::is_regular_file(status)))
        throw InputError({file}, "this is a folder or a device; name an ordinary file");
    if (fs::exists(status) && (status.permissions() & anyWrite) == fs::perms::none)
        throw InputError({file}, "the file is read-only, so it was left as it is; make it writable and try again");
}

std::string digestOfFile(const std::string& file) {
    QFile input(QString::fromStdString(file));
    QCryptographicHash digest(QCryptographicHash::Md5);
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored) && input.open(QIODevice::ReadOnly))
        digest.addData(&input);
    return digest.result().toStdString();
}

void removeOlderThan(const std::string& folder, std::chrono::days age) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
        if (entry.last_write_time(ignored) < fs::file_time_type::clock::now() - age)
            fs::remove(entry, ignored);
}

std::string resolvedFrom(const std::string& owner, const std::string& path) {
    std::string portable = path;
    std::ranges::replace(portable, '\\', '/');
    // Removing `..` from a path is only correct if the path crosses no symbolic link.
    const fs::path whole = fs::path(owner).parent_path() / portable;
    const fs::path folded = whole.lexically_normal();
    return (realFolderOf(whole) == realFolderOf(folded) ? folded : whole).string();
}

std::string relativeFrom(const std::string& owner, const std::string& file) {
    return (realFolderOf(file) / fileNameOf(file)).lexically_proximate(realFolderOf(owner)).generic_string();
}

std::string extensionOf(const std::string& file) {
    return lowered(fs::path(file).extension().string());
}

std::string fileNameOf(const std::string& file) {
    return fs::path(file).filename().string();
}

std::string stampOf(const std::string& file) {
    std::error_code ignored;
    return realPathOf(file) + " " + std::to_string(fs::file_size(file, ignored)) + " " +
           std::to_string(fs::last_write_time(file, ignored).time_since_epoch().count());
}

std::string realPathOf(const std::string& file) {
    std::error_code ignored;
    int linksLeft = 40; // Linux's own limit.
    return followedFrom("/", fs::absolute(file, ignored), linksLeft);
}

bool isSameFile(const std::string& a, const std::string& b) {
    if (a.empty() || b.empty())
        return false;
    const std::string realA = realPathOf(a);
    const std::string realB = realPathOf(b);
    std::error_code ignored;
    return realA == realB || fs::equivalent(realA, realB, ignored);
}

} // namespace shakedown
