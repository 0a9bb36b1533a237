#pragma once

#include "workbench/document.h"

// The user's intentions, as edits to files.
namespace shakedown {

Change tunableChange(const Setup& setup, const std::string& key, Value value, int gesture = 0);
/// Moves the unsaved values, and those of the active preset, into a new preset, and switches to it.
Change presetFromEdits(Document& document, const std::string& name);
/// Replaces `old` with `definition`; either may be null, to add or to remove.
Change definitionChange(const Setup& setup, const Definition* old, const Definition* definition);
/// With no tracks, the source goes back to driving itself.
Change driveChange(const Setup& setup, const Drive& drive);
/// Makes `file` the scene's road or tuning file.
Change fileChange(const Setup& setup, FileKind kind, const std::string& file);
/// Sets one of the scene's own keys. An empty text removes it.
Change settingChange(const Setup& setup, const std::string& key, const std::string& text);
/// With no note, removes the bookmark.
Change bookmarkChange(const Setup& setup, const std::string& key, std::optional<std::string> note);
Change comparedChange(const Setup& setup, const Texts& added, const std::string& removed);
Change readingChange(const Setup& setup, const LogOptions& chosen);
/// Has one of the scene's files, or the scene itself, read in that encoding.
Change encodingChange(const Document& document, const std::string& file, const std::string& encoding);
/// With no numbers, removes the start.
Change startChange(const Setup& setup, const Numbers& start);
/// Of `lap` or `seal_against`.
Change pointsChange(const Setup& setup, const std::string& key, const std::vector<glm::dvec3>& points);
/// Gives a role to one whole name; with none, leaves it to the patterns.
Change roleChange(const Setup& setup, const std::string& name, std::optional<Role> role);
/// Replaces a role's patterns, but for those of whole names.
Change patternChange(const Setup& setup, Role role, const std::string& pattern);
Change rolesChange(const Setup& setup, const std::vector<RolePattern>& patterns);

Change addedExport(const Document& document, const std::string& file);
Change exportOnSaveChange(const Setup& setup, bool on);
/// Adds a finding's name or kind to the scene's `accept`, or takes it out.
Change acceptanceChange(const Setup& setup, const std::string& name, bool accepts);

} // namespace shakedown
