#pragma once

#include <functional>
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

using ByteWriter = std::function<void(std::string_view)>;
/// Replaces `file` with what `produce` writes, or leaves it as it was. Keeps its permissions, follows a symbolic
/// link, and makes missing folders.
void writeAtomically(const std::string& file, const std::function<void(const ByteWriter&)>& produce);
void writeAtomically(const std::string& file, std::string_view bytes);

/// The file that `path` names when it is written inside `owner`.
std::string resolvedFrom(const std::string& owner, const std::string& path);
/// How `file` is written inside `owner`.
std::string relativeFrom(const std::string& owner, const std::string& file);
/// In lower case, with its dot.
std::string extensionOf(const std::string& file);
std::string fileNameOf(const std::string& file);
/// Changes whenever the file is written, replaced or removed, and costs no read.
std::string stampOf(const std::string& file);
bool isSameFile(const std::string& a, const std::string& b);

} // namespace shakedown
