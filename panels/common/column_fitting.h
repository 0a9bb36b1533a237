#pragma once

#include <QTreeView>

namespace shakedown {

/// Keeps each column as wide as its heading and the cells in sight. The column `wide`, if it is not −1, takes the room
/// that is left; a text that it cuts short is whole in its tooltip.
void fitColumns(QTreeView& view, int wide);

} // namespace shakedown
