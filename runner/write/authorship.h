// Telling the files that Shakedown wrote from those that it must not replace. docs/reference/outputs.md has the rules.
#pragma once

#include <string>

namespace shakedown {

/// Starts a JUnit report, as a comment, and is a report's `generator` or a PDF's creator.
constexpr auto authorMark = "Written by Shakedown";

/// Whether `file` says by itself that Shakedown wrote it.
bool bearsOurMark(const std::string& file);

/// True if a file of this name is Shakedown's only when it bears a mark, so that it can be judged before there is
/// anything to put in its place.
bool isAlwaysMarked(const std::string& file);

/// Whether `file`, which has no mark, is what Shakedown last wrote there, or is an earlier form of `replacement`.
bool isEarlierOutput(const std::string& file, const std::string& replacement);

/// Whether the JSON in `file` and the JSON text `other` have most of their keys in common.
bool sharesMostKeys(const std::string& file, const std::string& other);

/// Notes the path and hash of a file that has just been written, unless it bears a mark. A failure is ignored.
void rememberOutput(const std::string& file);

} // namespace shakedown
