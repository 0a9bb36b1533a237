#pragma once

#include "analysis/launches/tally.h"
#include "app/commands/command.h"

// The first and last steps of `audit`, which `merge` also uses.
namespace shakedown {

void requireAuditTargets(const Arguments& arguments, const Setup& setup);
/// Runs the static audit, writes the files that the arguments ask for, and prints the report.
ExitCode reportAudit(const Arguments& arguments, Setup setup,
                     std::vector<std::shared_ptr<const launches::Tally>> tallies);

} // namespace shakedown
