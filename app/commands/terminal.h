#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

// Output for people. A user's text never reaches the terminal as a control code.
namespace shakedown {

void say(const std::string& text);
/// Prints `diagnostic` to standard error.
void complain(const Diagnostic& diagnostic);
/// Formats an indented table, with each column as wide as its widest cell. Every row ends in a line break.
std::string alignedRows(const std::vector<Texts>& rows);
/// Draws a progress bar on standard error, if that is a terminal. The bar clears when `done` reaches `total`.
void showProgress(std::size_t done, std::size_t total);
void showCaptionedProgress(std::size_t done, std::size_t total, const std::string& caption);

} // namespace shakedown
