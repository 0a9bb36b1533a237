#pragma once

#include "app/commands/command.h"
#include "runner/batch.h"

// What `run` and `check` share.
namespace shakedown {

SeedSummary runForCommand(const std::string& file, const Arguments& arguments);
/// As JSON, or as tables for people.
void printRunReport(const SeedSummary& summary, const Arguments& arguments);

} // namespace shakedown
