#include "workbench/known_files.h"

#include "core/platform/installation.h"
#include "runner/load/loader.h"
#include "runner/setup/setup.h"

#include <QDir>
#include <QSettings>

namespace shakedown {

std::vector<ShippedScene> shippedScenes() {
    const QDir folder(QString::fromStdString(sharedFile("scenes")));
    std::vector<ShippedScene> scenes;
    if (sharedFile("scenes").empty())
        return scenes;
    for (const QFileInfo& entry : folder.entryInfoList({"*.yaml"}, QDir::Files, QDir::Name)) {
        const std::string file = entry.canonicalFilePath().toStdString();
        Scene scene;
        if (const auto problem = attempt([&] { scene = readSetup(readYamlText(file), file).scene; }))
            scene.note = problem->message;
        scenes.push_back({entry.canonicalFilePath(),
                          scene.title.empty() ? entry.baseName() : QString::fromStdString(scene.title),
                          QString::fromStdString(scene.note)});
    }
    return scenes;
}

QStringList recentFiles() {
    QStringList files = QSettings().value("recent").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void noteRecentFile(const QString& file) {
    QStringList files = recentFiles();
    files.removeAll(QFileInfo(file).absoluteFilePath());
    files.prepend(QFileInfo(file).absoluteFilePath());
    QSettings().setValue("recent", files.mid(0, 10));
}

} // namespace shakedown
