#include "runner/study/worker.h"
#include "tests/support/suite.h"

int main(int argc, char** argv) {
    if (shakedown::serveIfWorker(argc, argv))
        return 0;
    if (qEnvironmentVariableIsEmpty("RC_PARAMS")) // Property tests draw the same cases every time.
        qputenv("RC_PARAMS", "seed=1 max_success=400");
    const QCoreApplication application(argc, argv);
    return shakedown::testing::runSuites(QCoreApplication::arguments());
}
