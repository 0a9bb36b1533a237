#pragma once

#include <QStringList>

#include <vector>

// Lists of files that the editor offers to open: shipped scenes and recent files.
namespace shakedown {

struct ShippedScene {
    QString file;
    QString title;
    QString note;
};

/// The scenes in `share/shakedown/scenes`, which is beside the program in a build, or above it in an installation.
std::vector<ShippedScene> shippedScenes();

/// Recently opened files that still exist, newest first.
QStringList recentFiles();
void noteRecentFile(const QString& file);

} // namespace shakedown
