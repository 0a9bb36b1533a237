#include "app/window/application.h"
#include "runner/study/worker.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

int main(int argc, char** argv) {
    if (shakedown::serveIfWorker(argc, argv))
        return 0;
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const shakedown::Application application;
    return shakedown::testing::runSuites(QStringList(argv, argv + argc));
}
