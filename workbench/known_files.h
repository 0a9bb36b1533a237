#pragma once

#include <QStringList>

#include <vector>

// The files that the editor can offer without asking.
namespace shakedown {

struct ShippedScene {
    QString file;
    QString title;
    QString note;
};

/// From `share/shakedown/scenes`, beside the program in a build or above it in an installation.
std::vector<ShippedScene> shippedScenes();

/// The latest first, without those that have gone.
QStringList recentFiles();
void noteRecentFile(const QString& file);

} // namespace shakedown
