#pragma once

#include "core/base/job.h"
#include "runner/batch/part.h"
#include "runner/load/loader.h"
#include "runner/setup/setup.h"
#include "runner/write/output_files.h"

namespace shakedown {

enum ExitCode { Done = 0, AnswerIsNo = 1, BadInput = 2, Interrupted = 130 };

/// Command-line settings for a study. They override those of a sweep or fit named in the scene.
struct StudyArguments {
    std::string name;
    Texts vary;
    std::optional<std::size_t> seeds;
    std::optional<std::size_t> sample;
    Texts metrics;
    Texts onlyChecks;
    Texts skippedChecks;
    std::optional<double> threshold; ///< In percent.
    Texts targets;
    Texts match;
    std::string log;
    std::optional<std::size_t> tries;
    bool writes = false;
};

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
    std::optional<double> budget; ///< s
    std::optional<std::size_t> plays;
    bool launches = false;
    bool quick = false;
    StudyArguments study;
    parts::Shard shard;
    bool fresh = false;
    bool force = false;
    bool runsCode = false;
};

struct Command {
    /// The groups of flags that a command can take. Each is defined once, in flags.cpp or study_flags.cpp.
    enum class Flag {
        OptionalFile,
        OneFile,
        Files,
        Pairs,
        FileOptions,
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
        Baking,
        Studying,
        ChoosingChecks,
        Sharding,
        Sweeping,
        Ranking,
        Fitting,
        Merging,
        Exploring,
        Repairing,
        Force,
        RunCode,
        Folder,
        Form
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
Command sweepCommand();
Command rangeCommand();
Command rankCommand();
Command fitCommand();
Command exploreCommand();
Command repairCommand();
Command mergeCommand();
Command newCommand();
Command referenceCommand();

/// Quotes `word` for a shell, if needed.
std::string shellWord(const std::string& word);

/// Prints each notice to standard error.
void printNotices(const std::vector<Diagnostic>& notices);
/// A `Job` that shows a progress bar, unless the output is JSON.
Job jobFor(const Arguments& arguments);

/// The rules for which files a command on `setup` may replace. The FILE arguments count as inputs too.
WriteRules writeRulesFor(const Setup& setup, const Arguments& arguments);
/// The notice that a scene's code was not run, for commands that run it only with `--run`.
Diagnostic notRunNotice(const SceneCode& code, const std::string& consequence);
/// Opens `file` as the arguments say, and prints what was guessed to standard error.
Setup loadForCommand(const std::string& file, const Arguments& arguments);

} // namespace shakedown
