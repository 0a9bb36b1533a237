#pragma once

#include "workbench/workbench.h"

class QMenu;

namespace shakedown {

struct CodePage {
    const char* encoding;
    const char* usedFor;
};
/// The code pages in which Windows and spreadsheets commonly save text.
const std::vector<CodePage>& commonCodePages();

/// Adds an action for each code page, which shows the file's first unreadable words as that page decodes them. A last
/// action asks for any other encoding.
void addEncodingActions(QMenu& menu, Workbench& workbench, const std::string& file);

} // namespace shakedown
