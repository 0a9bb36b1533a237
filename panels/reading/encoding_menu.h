#pragma once

#include "workbench/workbench.h"

class QMenu;

namespace shakedown {

struct CodePage {
    const char* encoding;
    const char* usedFor;
};
/// Those that Windows and spreadsheets save in.
const std::vector<CodePage>& commonCodePages();

/// Adds an action for each code page, which shows how the file's first unreadable words look in it, and one that asks
/// for any other.
void addEncodingActions(QMenu& menu, Workbench& workbench, const std::string& file);

} // namespace shakedown
