#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace shakedown {

/// Refuses a file that is missing, is not an ordinary one, or is larger than `limit` bytes.
void requireReadable(const std::string& file, std::size_t limit);
std::string overLimitText(std::size_t limit);
/// A whole file.
std::string readBytes(const std::string& file, std::size_t limit);

/// At most so many of its first bytes; none if it is not an ordinary file.
std::string startOfFile(const std::string& file, std::size_t most);

/// Refuses a file that exists and is marked read-only, even for root: version control uses the mark as a lock.
void requireWritable(const std::string& file);

/// The hash of its bytes, or of none if it cannot be read.
std::string digestOfFile(const std::string& file);
/// Removes the files in `folder` that have not been written for that long.
void removeOlderThan(const std::string& folder, std::chrono::days age);

/// The file that `path` names when it is written inside `owner`.
std::string resolvedFrom(const std::string& owner, const std::string& path);
/// How `file` is written inside `owner`.
std::string relativeFrom(const std::string& owner, const std::string& file);
/// In lower case, with its dot.
std::string extensionOf(const std::string& file);
std::string fileNameOf(const std::string& file);
/// Changes whenever the file is written, replaced or removed, and costs no read.
std::string stampOf(const std::string& file);
/// The absolute path that a write to `file` would reach, through every symbolic link and any folder yet to be made.
std::string realPathOf(const std::string& file);
/// By any spelling, and through symbolic or hard links. Neither need exist. An empty name is no file.
bool isSameFile(const std::string& a, const std::string& b);

} // namespace shakedown
