#pragma once

#include "app/commands/command.h"
#include "app/commands/json.h"
#include "runner/batch/seeds.h"

// How a run is reported.
namespace shakedown {

Json findingJson(const Finding& finding);
std::string findingsText(const std::vector<Finding>& findings);

SeedSummary runForCommand(Setup setup, const Arguments& arguments);
/// Prints the report as JSON with `--json`, and otherwise as tables.
void printRunReport(const SeedSummary& summary, const Arguments& arguments);

} // namespace shakedown
