#include "app/commands/command.h"
#include "app/commands/frames_inspection.h"
#include "app/commands/json.h"
#include "app/commands/mesh_inspection.h"
#include "app/commands/terminal.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "core/export/export_tree.h"
#include "runner/evaluate/pipeline.h"
#include "runner/formulas/derived.h"
#include "runner/write/baking.h"

namespace shakedown {
namespace {

/// The settings to list: for a bare tuning file, the keys in the file; for a scene, every setting that it uses.
std::vector<const Setting*> listedSettings(const Setup& setup) {
    std::vector<const Setting*> listed;
    for (const Setting& setting : setup.tuning.settings())
        if (setting.about.type != Tunable::Type::EmptyGroup &&
            (setup.opening.kind != FileKind::Tuning || setting.layer != Setting::Layer::Default))
            listed.push_back(&setting);
    if (setup.traits().hasOwnWindow)
        std::ranges::stable_sort(listed, std::greater(), &Setting::relevance);
    return listed;
}

std::vector<ChannelInfo> channelsOf(Setup setup) {
    if ((setup.hasFrames() && !setup.simulation()) || (setup.mesh && !setup.scene.track.start))
        return {};

    const bool isPage = setup.traits().hasOwnWindow;
    if (!isPage) // A page's channels are what moves in the whole run, and a module may send some late.
        setup.scene.seconds = setup.traits().isUserCode ? std::min(setup.scene.seconds, 1.0) : 0;
    const Run run = setup.scene.compare.runs.empty() && !setup.traits().isUserCode
                        ? runOnce(std::move(setup)).run
                        : withFormulas(setup, *simulate(setup, false));
    if (run.refusal && isPage)
        throw InputError(*run.refusal);
    std::vector<ChannelInfo> channels;
    for (const Table& table : run.tables)
        std::ranges::transform(table.channels, std::back_inserter(channels), &Channel::info);
    for (const Profile& profile : run.profiles) {
        for (const Channel& channel : profile.table.channels)
            channels.emplace_back(channel.info).meaning += " (along the " + profile.name + ")";
    }
    return channels;
}

Extent<double> heightsOf(const RoadPoints& road) {
    Extent<double> heights;
    for (const glm::dvec3& point : road.points)
        heights.add(point.y);
    return heights;
}

Json tunableJson(const Tunable& about) {
    return {{"key", about.key},
            {"type", typeName(about.type)},
            {"default", jsonOf(about.defaultValue)},
            {"min", jsonOf(about.limits.low)},
            {"max", jsonOf(about.limits.high)},
            {"slider", about.step > 0 ? jsonOf(Numbers{about.slider.low, about.slider.high}) : Json()},
            {"step", about.step > 0 ? jsonOf(about.step) : Json()},
            {"choices", about.choices},
            {"unit", about.unit},
            {"meaning", about.meaning},
            {"inferred", about.inferred}};
}

Json inspectionJson(const Setup& setup) {
    Json json{{"file", setup.opening.file}, {"kind", kindName(setup.opening.kind)}, {"notices", jsonOf(setup.notices)}};
    if (setup.road) {
        const Extent<double> heights = heightsOf(*setup.road);
        json.update({{"points", setup.road->points.size()},
                     {"length", setup.road->length()},
                     {"closed", setup.road->closed},
                     {"lowest", heights.low},
                     {"highest", heights.high}});
    }
    if (setup.mesh)
        json.update(meshJson(*setup.mesh));
    if (setup.opening.kind == FileKind::Road || setup.opening.kind == FileKind::Mesh ||
        setup.opening.kind == FileKind::Log || setup.opening.kind == FileKind::Capture)
        return json;
    Json values = Json::object();
    Json tunables = Json::array();
    for (const Setting* setting : listedSettings(setup)) {
        const auto huge = hugeIntegerOf(*setting);
        // Appended directly: the keys are unique, and an ordered object would search for each.
        values.get_ref<Json::object_t&>().emplace_back(setting->about.key,
                                                       huge ? Json::parse(*huge) : jsonOf(setting->value));
        tunables.push_back(tunableJson(setting->about));
        if (const Setting* filed = setup.fileTuning->find(setting->about.key);
            filed && isSourceCode(filed->location.file))
            tunables.back()["source"] = filed->location.file + ":" + std::to_string(filed->location.line);
    }
    json["values"] = std::move(values);
    json["tunables"] = std::move(tunables);
    json["computed"] = Json::object();
    for (const ComputedConstant& constant : setup.tuning.computed())
        json["computed"][constant.key] = constant.expression;
    if (setup.opening.kind != FileKind::Scene && setup.opening.kind != FileKind::Page)
        return json;
    json.update(
        {{"simulation", setup.traits().name.empty() || setup.traits().isLive ? Json() : Json(setup.traits().name)},
         {"presets", Json::array()},
         {"channels", Json::array()}});
    std::ranges::transform(setup.scene.presets, std::back_inserter(json["presets"]), &Preset::name);
    for (const ChannelInfo& channel : channelsOf(setup))
        json["channels"].push_back(
            {{"name", channel.name}, {"unit", channel.unit}, {"meaning", channel.meaning}, {"states", channel.states}});
    return json;
}

std::string section(const std::string& title, const std::vector<Texts>& rows) {
    return rows.empty() ? "" : "\n" + title + "\n" + alignedRows(rows);
}

std::string sceneText(const Setup& setup) {
    std::vector<Texts> presets;
    for (const Preset& preset : setup.scene.presets) {
        Texts values;
        for (const Assignment& value : preset.values)
            values.push_back(value.key + "=" + valueText(value.value.value_or(Value{})));
        presets.push_back({preset.name, joined(values, " ")});
    }
    std::vector<Texts> formulas;
    for (const Definition& definition : setup.scene.definitions)
        formulas.push_back({sectionOf(definition.kind), definition.name, definition.formula});
    std::vector<Texts> channels;
    for (const ChannelInfo& channel : channelsOf(setup))
        channels.push_back({channel.name, channel.unit, channel.meaning});
    std::vector<Texts> probed;
    const bool listsInputs = setup.simulation() && !setup.traits().hasOwnWindow; // Every page has the same inputs.
    for (const InputInfo& input : listsInputs ? setup.simulation()->inputs() : std::vector<InputInfo>())
        probed.push_back({"input", input.name, exactText(input.least) + " to " + exactText(input.most), input.meaning});
    for (const Tunable& variable : setup.simulation() ? setup.simulation()->variables() : std::vector<Tunable>())
        probed.push_back({"force, hold", variable.key,
                          variable.choices.empty() ? variable.unit : joined(variable.choices, ", "), variable.meaning});
    for (const std::string& action : setup.simulation() ? setup.simulation()->actions() : Texts())
        probed.push_back({"action", action});
    return section("Presets", presets) + section("Formulas", formulas) + section("Channels", channels) +
           section("For probes", probed);
}

std::string inspectionText(const Setup& setup, const std::string& frames) {
    std::string text = setup.opening.file + ": a " + kindName(setup.opening.kind) + " file\n";
    if (setup.road) {
        const Extent<double> heights = heightsOf(*setup.road);
        text += section("Road",
                        {{"points", std::to_string(setup.road->points.size())},
                         {"length", fixedText(setup.road->length(), 1) + " m horizontally" +
                                        (setup.road->closed ? ", closed" : "")},
                         {"height", "from " + fixedText(heights.low, 1) + " to " + fixedText(heights.high, 1) + " m"}});
    }
    text += setup.mesh ? meshText(*setup.mesh) : "";
    std::vector<Texts> values;
    for (const Setting* setting : listedSettings(setup)) {
        const Tunable& about = setting->about;
        values.push_back({about.key, valueText(setting->value) + " " + about.unit, std::string(typeName(about.type)),
                          about.meaning});
    }
    std::vector<Texts> computed;
    for (const ComputedConstant& constant : setup.tuning.computed())
        computed.push_back({constant.key, onOneLine(constant.expression)});
    return text + frames + section("Values", values) + section("Computed, so not editable", computed) +
           (setup.opening.kind == FileKind::Scene || setup.opening.kind == FileKind::Page ? sceneText(setup) : "");
}

/// Reads and evaluates a log. If it is compared with a game that is not run, formulas that name the game are skipped.
Outcome readStored(Setup setup, const Arguments& arguments, Texts& wouldRun) {
    setup.overrides.mayRun = [&](const SceneCode& code) {
        if (!arguments.runsCode) {
            wouldRun.push_back(code.text);
            printNotices({notRunNotice(code, "nothing is compared with it")});
        }
        return arguments.runsCode;
    };
    Outcome outcome = Pipeline().run(std::make_shared<const Setup>(std::move(setup)), jobFor(arguments));
    if (wouldRun.empty())
        requireValid(outcome);
    printNotices(outcome.run.notices);
    return outcome;
}

void inspectFile(const std::string& file, const Arguments& arguments) {
    Setup setup = loadForCommand(file, arguments);
    Texts wouldRun;
    if (const auto code = setup.source->code(); code && !arguments.runsCode) {
        wouldRun.push_back(code->text);
        printNotices({setup.notices.emplace_back(notRunNotice(
            *code, setup.traits().hasOwnWindow ? "its channels are not listed"
                                               : "its game's tunables, channels and inputs are not listed"))});
    }
    const std::optional<Outcome> stored =
        setup.traits().isStored ? std::optional(readStored(setup, arguments, wouldRun)) : std::nullopt;
    const auto capture =
        setup.opening.kind == FileKind::Capture ? placeSimulationOf(setup).capture(setup.request()) : nullptr;
    if (capture)
        printNotices(capture->notices);
    if (!arguments.json) {
        say(capture ? file + ": capture\n" + captureText(*capture)
                    : inspectionText(setup, stored ? framesText(*stored) : ""));
        return;
    }
    Json json = inspectionJson(setup);
    json.update(stored ? framesJson(*stored) : (capture ? captureJson(*capture) : Json::object()));
    if (!wouldRun.empty())
        json["would_run"] = wouldRun;
    printJson(json);
}

ExitCode inspectFiles(const Arguments& given) {
    Arguments arguments = given;
    arguments.overrides.skipsCode = !arguments.runsCode;
    for (const std::string& file : arguments.files)
        inspectFile(file, arguments);
    return Done;
}

} // namespace

Command inspectCommand() {
    using enum Command::Flag;
    return {"inspect",
            "Show what a file contains, and what was guessed in reading it",
            "shakedown inspect tuning/hill.yaml --json",
            {Files, FileOptions, Overrides, RunCode, Json},
            inspectFiles};
}

} // namespace shakedown
