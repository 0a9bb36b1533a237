#include "app/commands/flags.h"

#include "app/commands/command_line.h"
#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "runner/load/loader.h"

namespace shakedown {
namespace {

/// Splits `text` at the index `equals`. If that is `npos`, the key is empty.
std::pair<std::string, std::string> keyAndValue(const std::string& text, std::size_t equals) {
    return equals == std::string::npos ? std::pair("", text)
                                       : std::pair(text.substr(0, equals), text.substr(equals + 1));
}

void chooseEncoding(const std::string& encoding, const SourceLocation& flag, Overrides& overrides) {
    requireKnownEncoding(encoding, flag);
    overrides.encoding = encoding;
}

void addEncodingFlag(CLI::App& app, Arguments& a) {
    const auto read = [&a](const std::string& name) { chooseEncoding(name, {"--encoding"}, a.overrides); };
    app.add_option_function<std::string>("--encoding", read,
                                         "The code page of text that is not UTF-8, such as windows-1252")
        ->type_name("NAME");
}

void addHeightMapFlags(CLI::App& app, Arguments& a) {
    constexpr std::array<std::pair<const char*, const char*>, 3> about{
        {{"WIDTH,DEPTH", "The size of the height map, from its first pixel to its last"},
         {"LOW,HIGH", "The heights of a black pixel and of a white pixel"},
         {"A,B", "The horizontal coordinates of the top left pixel; 0,0 if not given"}}};
    for (std::size_t i = 0; i < about.size(); ++i) {
        const HeightMapSettings::Field field = HeightMapSettings::fields.at(i);
        const std::string flag = std::string("--map-") + field.key;
        const auto read = [&a, field, flag](const std::string& text) {
            for (const std::string& part : split(text, ','))
                (a.overrides.world.heightMap.*field.numbers).push_back(parseNumber(trimmed(part)).value_or(missing));
            a.overrides.world.heightMap.requireValid({flag});
        };
        app.add_option_function<std::string>(flag, read, about.at(i).second)
            ->type_name(about.at(i).first)
            ->group("For a PNG height map");
    }
}

void chooseLogOptions(const std::string& text, Overrides& overrides) {
    const auto [key, written] = keyAndValue(text, text.find('='));
    const auto about = std::ranges::find(logOptionChoices(), key, &Tunable::key);
    if (about == logOptionChoices().end()) {
        Texts keys;
        std::ranges::transform(logOptionChoices(), std::back_inserter(keys), &Tunable::key);
        throw InputError({"--read"},
                         inQuotes(text) + " is not KEY=VALUE with one of these keys: " + joined(keys, ", "));
    }
    const Value value = logOptionValue(*about, written);
    if (const auto objection = objectionTo(*about, value))
        throw InputError({"--read"}, *objection);
    if (key == "encoding")
        chooseEncoding(written, {"--read"}, overrides);
    else
        overrides.logOptions.set(key, value);
}

void addLogFlags(CLI::App& app, Arguments& a) {
    const auto readKind = [&a](const std::string& name) {
        a.as = static_cast<FileKind>(std::ranges::find(kindNames(), name) - kindNames().begin());
    };
    app.add_option_function<std::string>("--as", readKind,
                                         "Read FILE as this kind of file, and do not guess from its content")
        ->check(CLI::IsMember(kindNames()));
    const auto readChoices = [&a](const Texts& choices) {
        for (const std::string& choice : choices)
            chooseLogOptions(choice, a.overrides);
    };
    repeatable(
        app.add_option_function<Texts>("--read", readChoices,
                                       "Set how a log is read, in place of a guess, such as time_unit=ms; repeatable"),
        "KEY=VALUE");
    addEncodingFlag(app, a);
}

void addComparingFlags(CLI::App& app, Arguments& a) {
    const auto readTolerances = [&a](const Texts& amounts) {
        for (const std::string& amount : amounts)
            a.overrides.compare.tolerances.push_back(keyAndValue(amount, amount.rfind('=')));
    };
    repeatable(app.add_option_function<Texts>(
                   "--tolerance", readTolerances,
                   "The difference to allow, such as 0.01, or 0.5% of the range; 0 if not given; repeatable"),
               "[CHANNEL=]AMOUNT");
    const auto readAlign = [&a](const std::string& text) {
        a.overrides.compare.align = LocatedText{text, {"--align"}};
    };
    app.add_option_function<std::string>(
           "--align", readAlign, "Align the runs by time, start, an event, a condition, or a channel such as distance")
        ->type_name("BY");
    repeatable(app.add_option("--channel", a.overrides.compare.channels, "Compare only this channel; repeatable"),
               "NAME");
    app.add_option("--out", a.out, "Write each channel's difference")->type_name("DIFF.csv|.jsonl");
}

void addPresetFlag(CLI::App& app, Arguments& a) {
    app.add_option("--preset", a.overrides.preset, "Apply one of the scene's presets on top of the tuning")
        ->type_name("NAME");
}

void addTrackFlags(CLI::App& app, Arguments& a) {
    const auto readStart = [&a](const std::string& text) { a.overrides.world.start = startIn(text, {"--start"}); };
    app.add_option_function<std::string>("--start", readStart, "Where the car starts, in the mesh's own coordinates")
        ->type_name("X,Y,Z")
        ->group("For a mesh");
    addNumber(app, "--scale", a.overrides.world.scale, Tunable::Type::Number, TrackSettings::scales,
              "Metres per unit of the mesh; 0.01 for centimetres");
    app.get_option("--scale")->type_name("METRES")->group("For a mesh");
    app.add_option("--lap", a.overrides.world.lapFile,
                   "A file with rows of x, y and z along the lap; found from the road's shape if not given")
        ->type_name("LAP.csv")
        ->group("For a mesh");
    app.add_option("--floor", a.overrides.world.floor,
                   "The game's own collision floor: a mesh, a height field or a plane's height")
        ->type_name("FILE|HEIGHT")
        ->group("For a capture");
    app.add_option("--crs", a.overrides.world.crs, "The capture's coordinate system, in place of the one in its file")
        ->type_name("EPSG:CODE")
        ->group("For a capture");
    addHeightMapFlags(app, a);
    app.add_option("--launch", a.launch,
                   "Simulate only the launch (a car thrown at a wall) with this number from `audit --launches`, "
                   "instead of a lap")
        ->type_name("NUMBER")
        ->group("For a mesh");
    const auto readEscapes = [&a](const Texts& points) {
        for (const std::string& point : points)
            a.overrides.world.escapes.push_back(startOf(startIn(point, {"--seal-against"}), {}));
    };
    repeatable(
        app.add_option_function<Texts>(
            "--seal-against", readEscapes,
            "A point where a car flew out; the seal's invisible walls are made high enough to block it; repeatable"),
        "X,Y,Z")
        ->group("For a mesh");
    for (const auto& [flag, role, help] :
         {std::tuple("--road", Role::Road,
                     "Marks the road. RE is a regular expression, matched against the names of materials and nodes; "
                     "repeatable, as are the next five flags"),
          {"--outside", Role::Outside, "Regular expression for the names of ground outside the track"},
          {"--ignore", Role::Ignored, "Regular expression for the names of parts that are not solid"},
          {"--fence", Role::Fence, "Regular expression for the names of fences; sealing adds a wall behind them"},
          {"--barrier", Role::Barrier,
           "Regular expression for the names of tyre walls and rails, which sealing raises"},
          {"--garage", Role::Garage,
           "Regular expression for the names of hollow buildings; sealing puts a box around them"}}) {
        const auto readPatterns = [&a, location = SourceLocation{flag}, given = role](const Texts& patterns) {
            for (const std::string& pattern : patterns)
                a.overrides.world.roles.push_back({given, pattern, location});
        };
        repeatable(app.add_option_function<Texts>(flag, readPatterns, help), "RE")->group("For a mesh");
    }
}

void addGameFlags(CLI::App& app, Arguments& a) {
    app.add_flag("--listen", a.overrides.link.listens,
                 "Wait for a running game to link, and use it in place of the scene's source")
        ->group("For a game");
    addNumber(app, "--port", a.overrides.link.port, Tunable::Type::Integer, {1, 65'535},
              "The port to listen on; 7420 if not given");
    app.get_option("--port")->group("For a game");
    repeatable(
        app.add_option("--origin", a.overrides.link.origins, "Also accept links from pages at this origin; repeatable"),
        "URL")
        ->group("For a game");
    app.add_option("--drive", a.overrides.driveFile,
                   "Replay the inputs and seed of this recording, or the scene's drive of this name")
        ->type_name("RUN.shake")
        ->group("For a game");
    const auto readDisplayRate = [&a](const std::string& rate) {
        a.overrides.assignments.insert(a.overrides.assignments.begin(), "display_rate=" + rate);
    };
    app.add_option_function<std::string>("--display-rate", readDisplayRate, "The refresh rate at which a page is run")
        ->type_name("HZ")
        ->group("For a game");
}

void addRunFlags(CLI::App& app, Arguments& a) {
    addPresetFlag(app, a);
    repeatable(app.add_option("--set", a.overrides.assignments, "Override one tunable; repeatable"), "KEY=VALUE");
    repeatable(app.add_option("--moving", a.overrides.moving, "A channel whose value must keep changing; repeatable"),
               "CHANNEL");
    addNumber(app, "--seed", a.overrides.seed, Tunable::Type::Integer, {0, 0x1p53},
              "The seed, in place of the scene's");
    addNumber(app, "--seconds", a.overrides.seconds, Tunable::Type::Number, {},
              "The maximum length of the run, in seconds");
    const auto readUp = [&a](const std::string& axis) { a.overrides.up = upAxisNamed(axis); };
    app.add_option_function<std::string>("--up", readUp,
                                         "Which axis is up: y or z, or for a capture any axis, with either sign")
        ->check(CLI::IsMember(upAxisNames()));
    app.add_option("--route", a.overrides.world.route, "The name or number of a GPX file's track or route, or all")
        ->type_name("NAME");
}

void addPictureFlags(CLI::App& app, Arguments& a) {
    app.add_option("--out", a.out, "The picture to write")->type_name("OUT.png")->required();
    addNumber(app, "--at", a.at, Tunable::Type::Number, {}, "The time to show, in seconds; the start if not given");
    app.add_option("--size", a.size, "The size of the window, in pixels; 1600x900 if not given")->type_name("WxH");
    app.add_option("--theme", a.theme, "The colour theme; dark if not given")->check(CLI::IsMember({"dark", "light"}));
    app.add_option("--camera", a.camera, "The camera of the 3D view; the same as in the editor if not given")
        ->check(CLI::IsMember({"chase", "orbit", "top"}));
}

void addAuditFlags(CLI::App& app, Arguments& a) {
    app.add_option("--map", a.map, "Save the map; with --seal, it shows the track before and after sealing")
        ->type_name("OUT.png");
    app.add_option("--seal", a.seal, "Write a sealed mesh and OUT.net.json, and report on the sealed mesh")
        ->type_name("OUT.glb");
    app.add_flag("--launches", a.launches, "Also throw a car at every wall; with --seal, before and after sealing");
    app.add_flag("--quick", a.quick, "Run only a sample of the launches: one in every launch.sample");
    addNumber(app, "--jobs", a.jobs, Tunable::Type::Integer, {1, 1024},
              "How many launches run at once; one per core if not given");
    app.add_option("--out", a.out, "Write a row for each launch, or a part for `merge`")
        ->type_name("OUT.csv|.jsonl|.part");
    app.add_option("--html", a.html, "Write a report with the map and the worst places")->type_name("OUT.html");
}

} // namespace

void addFlag(CLI::App& app, Command::Flag flag, Arguments& a) {
    using enum Command::Flag;
    constexpr auto fileHelp =
        "A scene, a page, a log, a recording, a tuning file, a road, a mesh or a capture (a 3D scan)";
    const auto addFile = [&a](const std::string& file) { a.files = {file}; };
    switch (flag) {
    case OptionalFile:
    case OneFile:
        app.add_option_function<std::string>("FILE", addFile, fileHelp)->type_name("")->required(flag == OneFile);
        break;
    case Files:
        app.add_option("FILE", a.files, fileHelp)->type_name("")->required();
        break;
    case Folder:
        app.add_option_function<std::string>("DIR", addFile, "The folder for the new project; it may already exist")
            ->type_name("")
            ->required();
        break;
    case Form:
        app.add_option_function<std::string>("FORM", addFile, "The format to print")
            ->check(CLI::IsMember({"markdown", "man", "bash"}))
            ->required();
        break;
    case Pairs:
        app.add_option("CHANGE", a.pairs, "A dotted key and its new value")->type_name("KEY=VALUE")->required();
        break;
    case FileOptions:
        addLogFlags(app, a);
        break;
    case Preset:
        addPresetFlag(app, a);
        break;
    case Overrides:
        addGameFlags(app, a);
        addTrackFlags(app, a);
        addRunFlags(app, a);
        break;
    case Batch:
        addNumber(app, "--seeds", a.seeds, Tunable::Type::Integer, {1, limits::seeds},
                  "Run this many seeds, upward from the first");
        addNumber(app, "--jobs", a.jobs, Tunable::Type::Integer, {1, 1024},
                  "How many seeds run at once; one per core if not given");
        break;
    case Json:
        app.add_flag("--json", a.json, "Print one JSON object for each FILE, and nothing else");
        break;
    case Force:
        app.add_flag("--force", a.force, "Replace an output's file even if Shakedown did not write it");
        break;
    case RunCode:
        app.add_flag("--run", a.runsCode, "Run the scene's game, to learn what it declares");
        break;
    case FramesOut:
        app.add_option("--out", a.out, "Record the run, or write a replay for the browser, or its frames")
            ->type_name("RUN.shake|.html|.csv|.jsonl");
        app.add_flag("--cost", a.cost, "Print the time of a step by stage, and the work counters");
        break;
    case Junit:
        app.add_option("--junit", a.junit, "Write a JUnit report too")->type_name("OUT.xml");
        break;
    case Export:
        repeatable(
            app.add_option("--to", a.targets, "The file to write, in place of the scene's `export:`; repeatable"),
            "OUT.json|.ts|.js|.h");
        app.add_flag("--check", a.checkOnly, "Write nothing, and exit with 1 if an export is stale or missing");
        break;
    case Picture:
        addPictureFlags(app, a);
        break;
    case Auditing:
        addAuditFlags(app, a);
        break;
    case Baking:
        repeatable(app.add_option("--out", a.targets, "Write the floor, and read it back to check it; repeatable"),
                   "OUT.json|.glb");
        app.add_option("--labels", a.labels, "Write a line for each point: 0 for ground, and 1 for anything else")
            ->type_name("OUT.txt");
        repeatable(
            app.add_option(
                "--probe", a.probes,
                "Print the heights of the ground and of the top surface at these horizontal coordinates; repeatable"),
            "A,B");
        app.add_option("--map", a.map, "Save every layer of the map")->type_name("OUT.png");
        break;
    case Comparing:
        addComparingFlags(app, a);
        break;
    case Replaying:
        app.add_option("--with", a.with, "The scene or tuning file with today's constants, if it has moved")
            ->type_name("FILE")
            ->excludes(app.add_flag("--as-recorded", a.asRecorded,
                                    "Use the recorded constants, to test the simulation itself"));
        break;
    default:
        addStudyFlag(app, flag, a);
    }
}

Overrides overridesIn(const Texts& flags) {
    CLI::App app;
    Arguments arguments;
    addTrackFlags(app, arguments);
    addRunFlags(app, arguments);
    addEncodingFlag(app, arguments);
    try {
        app.parse(Texts(flags.rbegin(), flags.rend()));
    } catch (const CLI::ParseError& error) {
        throw InputError({"shakedown merge"}, std::string("a part's flags cannot be used: ") + error.what());
    }
    return arguments.overrides;
}

} // namespace shakedown
