#pragma once

#include "core/base/job.h"
#include "runner/setup.h"

namespace shakedown {

enum ExitCode { Done = 0, AnswerIsNo = 1, BadInput = 2 };

/// Everything that any command can be given.
struct Arguments {
    Texts files;
    Texts pairs; ///< The `KEY=VALUE` words of `set`.
    std::optional<FileKind> as;
    Overrides overrides;
    std::size_t seeds = 1;
    int jobs = 1;
    bool json = false;
    bool cost = false;
    std::string out;
    std::string junit;
    Texts targets;
    bool checkOnly = false;
    double at = -unbounded;
    std::string size;
    std::string theme;
    std::string camera;
    std::string with;
    bool asRecorded = false;
    std::string map;
    std::string seal;
    std::string html;
    std::string labels;
    Texts probes;
    std::string launch;
    bool launches = false;
    bool quick = false;
};

struct Command {
    /// The flags that it takes. command_line.cpp defines each once.
    enum class Flag {
        OptionalFile,
        OneFile,
        Files,
        Pairs,
        Reading,
        Preset,
        Overrides,
        Batch,
        Json,
        FramesOut,
        Junit,
        Export,
        Picture,
        Comparing,
        Replaying,
        Auditing,
        Baking
    };

    std::string name; ///< Empty for the editor.
    std::string summary;
    std::string example;
    std::vector<Flag> flags;
    /// May throw `InputError`.
    ExitCode (*run)(const Arguments&) = nullptr;
};

Command editorCommand();
Command runCommand();
Command checkCommand();
Command inspectCommand();
Command setCommand();
Command exportCommand();
Command shotCommand();
Command compareCommand();
Command replayCommand();
Command auditCommand();
Command bakeCommand();

/// To standard error.
void printNotices(const std::vector<Diagnostic>& notices);
/// One that shows a progress bar, unless the output is JSON.
Job jobFor(const Arguments& arguments);

/// Opens `file` as the arguments say, and prints what was guessed to standard error.
Setup loadForCommand(const std::string& file, const Arguments& arguments);

} // namespace shakedown
