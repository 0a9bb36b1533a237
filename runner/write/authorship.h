// Tells the files that Shakedown wrote from files that it must not replace. docs/reference/outputs.md has the rules.
#pragma once

#include <string>

namespace shakedown {

/// The mark in a JUnit report's first comment, an HTML report's `generator`, and a PDF's creator.
constexpr auto authorMark = "Written by Shakedown";

/// Whether the content of `file` shows that Shakedown wrote it.
bool bearsOurMark(const std::string& file);

/// True if Shakedown always marks files with this extension. Such a file can be judged before its replacement exists.
bool isAlwaysMarked(const std::string& file);

/// Whether `file`, which has no mark, is what Shakedown last wrote there, or is an earlier form of `replacement`.
bool isEarlierOutput(const std::string& file, const std::string& replacement);

/// Whether the JSON in `file` and the JSON text `other` have most of their keys in common.
bool sharesMostKeys(const std::string& file, const std::string& other);

/// Records the path and hash of a file that has just been written, unless it has a mark. A failure is ignored.
void rememberOutput(const std::string& file);

} // namespace shakedown
