#include "app/commands/command_line.h"
#include "runner/study/worker.h"

int main(int argc, char** argv) {
    if (shakedown::serveIfWorker(argc, argv))
        return 0;
    return shakedown::runCommandLine(argc, argv);
}
