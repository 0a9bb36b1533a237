#include "app/commands/command.h"
#include "app/commands/json.h"
#include "app/window/application.h"
#include "app/window/main_window.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/platform/temporary_folder.h"
#include "panels/common/lazy_panel.h"
#include "panels/common/pictures.h"
#include "panels/common/theme.h"
#include "panels/tunables/tunables_panel.h"
#include "panels/viewport/viewport_panel.h"
#include "runner/evaluate/pipeline.h"

#include <QSettings>

namespace shakedown {
namespace {

QSize sizeOf(const std::string& text) {
    const Texts sides = split(lowered(text.empty() ? "1600x900" : text), 'x');
    const double width = parseNumber(sides.front()).value_or(0);
    const double height = parseNumber(sides.back()).value_or(0);
    if (sides.size() != 2 || !Range{320, 7680}.contains(width) || !Range{240, 4320}.contains(height))
        throw InputError({"shakedown shot"},
                         "--size is WIDTHxHEIGHT, from 320x240 to 7680x4320, not " + inQuotes(text));
    return {static_cast<int>(width), static_cast<int>(height)};
}

QImage photograph(const Opening& opening, const Arguments& arguments, QSize size, std::shared_ptr<const Run> linked) {
    applyTheme(arguments.theme == "light" ? lightTheme() : darkTheme());
    MainWindow window;
    window.setAttribute(Qt::WA_DontShowOnScreen); // No window manager can then change its size.
    // A size too small for the panels gets a larger window of the same shape, scaled down.
    window.resize(QSize(1024, 600).boundedTo(size) == QSize(1024, 600)
                      ? size
                      : size.scaled(1024, 600, Qt::KeepAspectRatioByExpanding));
    window.show();
    Workbench& workbench = window.workbench();
    workbench.links().standIn(std::move(linked));
    workbench.setDocument(std::make_unique<Document>(opening, arguments.overrides));
    workbench.runs().finishReplays();
    if (const auto& problem = workbench.runs().problem())
        throw InputError(*problem);
    if (std::isfinite(arguments.at))
        workbench.cursor().seek(arguments.at);
    auto* viewport = window.findChild<ViewportPanel*>();
    for (QAction* camera : viewport->cameraActions())
        if (lowered(camera->iconText().toStdString()) == arguments.camera)
            camera->trigger();
    window.findChild<TunablesPanel*>()->makeRows();
    QCoreApplication::processEvents();
    while (!viewport->settled())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    for (int round = 0; round < 3; ++round) { // Panels start their work when they are first painted.
        window.grab();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents();
        for (LazyPanel* panel : window.findChildren<LazyPanel*>())
            panel->job().finish();
    }
    return window.grab().toImage().scaled(size * window.devicePixelRatioF(), Qt::IgnoreAspectRatio,
                                          Qt::SmoothTransformation);
}

ExitCode takeShot(const Arguments& arguments) {
    const QSize size = sizeOf(arguments.size);
    if (extensionOf(arguments.out) != ".png")
        throw InputError({arguments.out}, "a shot is a PNG; end the name in .png");
    const Setup setup = loadForCommand(arguments.files.front(), arguments);
    const Opening& opening = setup.opening;
    const WriteRules rules = writeRulesFor(setup, arguments);
    rules.require({arguments.out});
    const std::shared_ptr<const Run> linked = setup.traits().isLive ? simulate(setup, true) : nullptr;
    if (!hasDisplay()) // Everything except the 3D view can be drawn without a display.
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const Application application;
    const TemporaryFolder settings; // Temporary settings, so that the shot neither uses nor changes the user's layout.
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, QString::fromStdString(settings.path()));

    const QImage picture = photograph(opening, arguments, size, linked);
    writeOutput(rules, arguments.out, pngOf(picture));
    if (arguments.json)
        printJson(
            {{"file", opening.file}, {"out", arguments.out}, {"width", picture.width()}, {"height", picture.height()}});
    return Done;
}

} // namespace

Command shotCommand() {
    using enum Command::Flag;
    return {"shot",
            "Save a picture of the whole window",
            "shakedown shot scenes/hill.yaml --preset uncapped --at 37 --out hill.png",
            {OneFile, Picture, Force, FileOptions, Overrides, Json},
            takeShot};
}

} // namespace shakedown
