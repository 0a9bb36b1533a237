#include "core/base/files.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <QFile>
#include <QSaveFile>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace shakedown {

namespace fs = std::filesystem;

namespace {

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
           "; split it or thin it out";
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
    std::error_code ignored;
    std::string start(std::filesystem::is_regular_file(file, ignored) ? most : 0, '\0');
    if (!start.empty())
        start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
    return start;
}

void requireWritable(const std::string& file) {
    constexpr auto anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code ignored;
    const fs::file_status status = fs::status(file, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status))
        throw InputError({file}, "this is a folder or a device; name an ordinary file");
    if (fs::exists(status) && (status.permissions() & anyWrite) == fs::perms::none)
        throw InputError({file}, "the file is read-only, so it was left as it is; make it writable and try again");
}

void writeAtomically(const std::string& file, const std::function<void(const ByteWriter&)>& produce) {
    requireWritable(file);
    std::error_code ignored; // A folder that cannot be made is reported by the open that follows.
    fs::create_directories(fs::path(file).parent_path(), ignored);
    QSaveFile output(QString::fromStdString(file));
    if (output.open(QIODevice::WriteOnly)) {
        produce([&](std::string_view bytes) { output.write(bytes.data(), static_cast<qint64>(bytes.size())); });
        if (output.commit())
            return;
    }
    throw InputError({file}, "cannot be written, and was left as it is: " + output.errorString().toStdString());
}

void writeAtomically(const std::string& file, std::string_view bytes) {
    writeAtomically(file, [&](const ByteWriter& write) { write(bytes); });
}

std::string resolvedFrom(const std::string& owner, const std::string& path) {
    std::string portable = path;
    std::ranges::replace(portable, '\\', '/');
    // Folding `..` away is only right where no symbolic link lies on the way.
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
    return file + " " + std::to_string(fs::file_size(file, ignored)) + " " +
           std::to_string(fs::last_write_time(file, ignored).time_since_epoch().count());
}

bool isSameFile(const std::string& a, const std::string& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

} // namespace shakedown
