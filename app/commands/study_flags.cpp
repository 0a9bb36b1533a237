#include "app/commands/flags.h"
#include "core/base/limits.h"
#include "runner/explore/exploration.h"
#include "runner/explore/repair.h"

namespace shakedown {
namespace {

void addSharedStudyFlags(CLI::App& app, Arguments& a) {
    repeatable(app.add_option("--vary", a.study.vary,
                              "A tunable to vary; without VALUES, over its slider's range; repeatable"),
               "KEY[=VALUES]");
    addNumber(app, "--seeds", a.study.seeds, Tunable::Type::Integer, {1, limits::seeds},
              "Run each case on this many seeds, upward from the first");
    addNumber(app, "--jobs", a.jobs, Tunable::Type::Integer, {1, 1024},
              "How many runs to do at once; one per core if not given");
}

void addFitFlags(CLI::App& app, StudyArguments& a) {
    repeatable(
        app.add_option(
            "--target", a.targets,
            "The value that a metric must reach, within 1% or a tolerance as in 1.24~0.01 or 1.24~2%; repeatable"),
        "METRIC=VALUE");
    repeatable(app.add_option("--match", a.match, "Make this channel match the same channel in the log; repeatable"),
               "CHANNEL[~RMS]");
    app.add_option("--log", a.log, "The log to match; the scene's first `compare` if not given")->type_name("FILE");
    app.add_option("--name", a.name, "Start from one of the scene's `fits`")->type_name("NAME");
    addNumber(app, "--tries", a.tries, Tunable::Type::Integer, {1, limits::sweepRuns},
              "The maximum number of sets of values to try");
    app.add_flag("--write", a.writes, "If the fit succeeds, save the values as `set` would");
}

void addSweepFlags(CLI::App& app, Arguments& a) {
    app.add_option("--name", a.study.name, "Start from one of the scene's `sweeps`")->type_name("NAME");
    addNumber(app, "--sample", a.study.sample, Tunable::Type::Integer, {1, limits::sweepRuns},
              "Take this many quasi-random points, in place of the grid");
    repeatable(app.add_option("--metric", a.study.metrics, "Show this metric in the table; repeatable"), "NAME");
    app.add_option("--out", a.out, "Write a row for each run, or a part for `merge`")
        ->type_name("OUT.csv|.json|.jsonl|.part");
}

void addMergeFlags(CLI::App& app, Arguments& a) {
    app.add_option("PART", a.files, "The .part files of all shards of one sweep, or of one launch audit")
        ->type_name("")
        ->required();
    app.add_option("--out", a.out, "Write a row for each run or launch")->type_name("OUT.csv|.json|.jsonl");
    repeatable(app.add_option("--metric", a.study.metrics, "Show this metric in a sweep's table; repeatable"), "NAME");
    app.add_option("--with", a.with, "The track's scene or mesh, if it has moved or runs code")
        ->type_name("FILE")
        ->group("For launches");
    app.add_option("--map", a.map, "Save the map")->type_name("OUT.png")->group("For launches");
    app.add_option("--html", a.html, "Write the report")->type_name("OUT.html")->group("For launches");
    app.add_option("--junit", a.junit, "Write a JUnit report")->type_name("OUT.xml")->group("For launches");
}

void addShardFlag(CLI::App& app, Arguments& a) {
    const auto readShard = [&a](const std::string& text) { a.shard = parts::Shard::from(text, {"--shard"}); };
    app.add_option_function<std::string>("--shard", readShard,
                                         "Split the job into N shards, and run only shard I, counted from 1")
        ->type_name("I/N");
}

void addBudgetFlags(CLI::App& app, Arguments& a, const std::string& usual) {
    addNumber(app, "--budget", a.budget, Tunable::Type::Number, {1, 7 * 24 * 3600},
              "How long to search, on the clock; " + usual + " s if not given");
    addNumber(app, "--jobs", a.jobs, Tunable::Type::Integer, {1, 1024},
              "How many plays run at once; one per core if not given");
}

void addExploreFlags(CLI::App& app, Arguments& a) {
    addBudgetFlags(app, a, exactText(explore::usualExploreSeconds));
    addNumber(app, "--plays", a.plays, Tunable::Type::Integer, {1, limits::sweepRuns},
              "Make this many plays, however long they take; the result is then the same each time")
        ->excludes("--budget");
    app.add_option("--out", a.out, "Write a scene for each finding, which `check` fails on")->type_name("DIR");
    app.add_option("--html", a.html, "Write a report with the map and the findings")->type_name("OUT.html");
    addShardFlag(app, a);
}

} // namespace

void addStudyFlag(CLI::App& app, Command::Flag flag, Arguments& a) {
    using enum Command::Flag;
    if (flag == Studying) {
        addSharedStudyFlags(app, a);
    } else if (flag == ChoosingChecks) {
        repeatable(app.add_option("--check", a.study.onlyChecks, "Use only this check; repeatable"), "NAME");
        repeatable(app.add_option("--skip-check", a.study.skippedChecks, "Ignore this check; repeatable"), "NAME");
    } else if (flag == Sharding) {
        addShardFlag(app, a);
        app.add_flag("--fresh", a.fresh, "Start over, and do not resume");
    } else if (flag == Ranking) {
        repeatable(app.add_option("--metric", a.study.metrics, "The metric to rank by"), "NAME")->required();
        addNumber(app, "--threshold", a.study.threshold, Tunable::Type::Number, {0, 100},
                  "Warn about a tunable that moves the metric by less than this percentage; 5 if not given")
            ->type_name("PERCENT");
    } else if (flag == Exploring) {
        addExploreFlags(app, a);
    } else if (flag == Repairing) {
        addBudgetFlags(app, a, exactText(explore::usualRepairSeconds));
        app.add_flag("--write", a.study.writes, "Save the best repair, as `set` would");
    } else if (flag == Fitting) {
        addFitFlags(app, a.study);
    } else {
        flag == Sweeping ? addSweepFlags(app, a) : addMergeFlags(app, a);
    }
}

} // namespace shakedown
