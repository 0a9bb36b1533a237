#pragma once

#include "workbench/document.h"

// Functions that turn a user's action into a `Change`: a set of edits to files.
namespace shakedown {

Change tunableChange(const Setup& setup, const std::string& key, Value value, int gesture = 0);
/// Moves the unsaved values, and those of the active preset, into a new preset, and switches to it.
Change presetFromEdits(Document& document, const std::string& name);
/// The saved presets that have unsaved edits, which saving would overwrite.
Texts editedPresetsOf(const Document& document);
/// Moves the unsaved edits of the preset `name` into a copy of it, named `copy`.
Change presetCopyChange(const Document& document, const std::string& name, const std::string& copy);

/// Sets the ends of the tunable's slider. With none, it goes back to its own.
Change sliderChange(const Setup& setup, const std::string& key, const std::optional<Numbers>& ends);
Change plotsChange(const Setup& setup, const std::vector<Texts>& plots);
/// Replaces step number `index` of the probe, counted from 0. An index past the end adds, and a null `step` removes.
Change probeChange(const Document& document, std::size_t index, const ProbeStep* step);
/// Compares this run's channel `own` with the other runs' `theirs`. An empty `theirs` undoes that.
Change pairChange(const Setup& setup, const std::string& own, const std::string& theirs);
/// Sets a key of the shown place, or of the scene if it has no list of places. With no value, removes the key.
Change placeChange(const Setup& setup, const std::string& key, std::optional<Value> value);

/// Replaces `old` with `definition`; either may be null, to add or to remove.
Change definitionChange(const Setup& setup, const Definition* old, const Definition* definition);
/// Stores `drive` in the scene. If the drive has no tracks, the source goes back to its scripted driver.
Change driveChange(const Setup& setup, const Drive& drive);
/// Stars the tunable, or takes its star away.
Change starChange(const Setup& setup, const std::string& key);
/// Makes `file` the scene's road or tuning file.
Change fileChange(const Setup& setup, FileKind kind, const std::string& file);
/// Sets a top-level key of the scene. An empty `text` removes the key.
Change settingChange(const Setup& setup, const std::string& key, const std::string& text);
/// Sets a bookmark's note, or removes the bookmark if `note` is nullopt.
Change bookmarkChange(const Setup& setup, const std::string& key, std::optional<std::string> note);
Change comparedChange(const Setup& setup, const Texts& added, const std::string& removed);
Change logOptionsChange(const Setup& setup, const LogOptions& chosen);
/// Sets the text encoding used to read `file`, which is the scene or one of the files that the scene names.
Change encodingChange(const Document& document, const std::string& file, const std::string& encoding);
/// Sets the car's start, or removes the start if `start` is empty.
Change startChange(const Setup& setup, const Numbers& start);
/// Sets a list of points in the scene. `key` is `lap` or `seal_against`.
Change pointsChange(const Setup& setup, const std::string& key, const std::vector<glm::dvec3>& points);
/// Gives `role` to one exact material or node name. If `role` is nullopt, the other patterns decide the name's role.
Change roleChange(const Setup& setup, const std::string& name, std::optional<Role> role);
/// Replaces a role's patterns with `pattern`. Patterns that match one exact name are kept.
Change patternChange(const Setup& setup, Role role, const std::string& pattern);
Change rolesChange(const Setup& setup, const std::vector<RolePattern>& patterns);

Change addedExport(const Document& document, const std::string& file);
Change exportOnSaveChange(const Setup& setup, bool on);
/// Adds a finding's name or kind to the scene's `accept`, or takes it out.
Change acceptanceChange(const Setup& setup, const std::string& name, bool accepts);

} // namespace shakedown
