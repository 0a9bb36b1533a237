#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace shakedown {

/// Throws `InputError` if `file` is missing, is not a regular file, or is larger than `limit` bytes.
void requireReadable(const std::string& file, std::size_t limit);
std::string overLimitText(std::size_t limit);
/// Reads a whole file. Throws `InputError` if it is unreadable or larger than `limit` bytes.
std::string readBytes(const std::string& file, std::size_t limit);

/// Reads up to `most` bytes from the start of `file`. Empty if it is not a regular file.
std::string startOfFile(const std::string& file, std::size_t most);

/// Throws `InputError` if `file` is marked read-only, even for root: version control uses that mark as a lock.
void requireWritable(const std::string& file);

/// MD5 digest of the file's bytes. An unreadable file has the digest of an empty one.
std::string digestOfFile(const std::string& file);
/// Removes the files in `folder` that were last written more than `age` ago.
void removeOlderThan(const std::string& folder, std::chrono::days age);

/// Resolves `path`, which appears in the file `owner`, against the folder of `owner`.
std::string resolvedFrom(const std::string& owner, const std::string& path);
/// The path of `file` relative to the folder of `owner`. The inverse of `resolvedFrom`.
std::string relativeFrom(const std::string& owner, const std::string& file);
/// The file's extension in lower case, including the dot.
std::string extensionOf(const std::string& file);
std::string fileNameOf(const std::string& file);
/// A text that changes whenever the file is written, replaced or removed. The file's content is not read.
std::string stampOf(const std::string& file);
/// The absolute path that a write to `file` would reach, through every symbolic link and any folder yet to be made.
std::string realPathOf(const std::string& file);
/// Whether two paths name one file, through symbolic or hard links. It need not exist. An empty path matches nothing.
bool isSameFile(const std::string& a, const std::string& b);

} // namespace shakedown
