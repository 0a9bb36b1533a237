#include "core/scene/probe.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/yaml/scalar.h"

namespace shakedown {
namespace {

/// A click is given to a page as an action: `click SELECTOR` or `click X,Y`.
std::string clickAction(const FieldReader& fields, const YamlNode& field) {
    if (field.kind != YamlNode::Kind::List)
        return std::string(clickPrefix) + fields.text(field);
    const Numbers point = fields.numbers(field);
    if (point.size() != 2)
        fields.refuse(field, "`click` takes a CSS selector in quotes, as in '#start', or a point [x, y]");
    return std::string(clickPrefix) + exactText(point[0]) + "," + exactText(point[1]);
}

void readProbeField(const FieldReader& fields, const YamlNode& field, ProbeStep& step) {
    const std::map<std::string, std::vector<Assignment>*> parts{
        {"set", &step.set}, {"input", &step.input}, {"force", &step.force}, {"hold", &step.hold}};
    if (parts.contains(field.key) && !fields.entries(field).empty())
        std::ranges::move(assignmentsIn(field, {}, step.location.file), std::back_inserter(*parts.at(field.key)));
    else if (field.key == "keys")
        for (const YamlNode* key : fields.items(field))
            step.input.push_back({.key = fields.text(*key), .value = 1.0, .location = fields.locationOf(*key)});
    else if (field.key == "click")
        step.actions.push_back(clickAction(fields, field));
    else if (field.key == "action")
        for (const YamlNode* action : fields.items(field))
            step.actions.push_back(fields.text(*action));
    else if (field.key == "preset")
        step.preset = fields.text(field);
    else if (field.key == "at")
        step.at = fields.number(field, {0, unbounded});
    else if (field.key == "for")
        step.lasts = fields.number(field, {0, unbounded});
    else if (field.key == "repeat")
        step.repeats = fields.toggle(field);
    else if (field.key == "when" || field.key == "until")
        (field.key == "when" ? step.when : step.until) = fields.formula(field);
}

ProbeStep readProbeStep(const FieldReader& fields, const YamlNode& node) {
    if (node.kind != YamlNode::Kind::Map)
        fields.refuse(node, "a step of a probe says when and what, as in `- {at: 2, set: {cart.drag: 0}}`");
    ProbeStep step{fields.locationOf(node)};
    for (const YamlNode& field : fields.entries(node, {"at", "when", "repeat", "for", "until", "preset", "set", "input",
                                                       "force", "hold", "action", "keys", "click"}))
        readProbeField(fields, field, step);

    const bool lasting = !step.set.empty() || !step.input.empty() || !step.hold.empty();
    if (!lasting && step.force.empty() && step.actions.empty())
        fields.refuse(node, "this step does nothing; give it `set`, `input`, `force`, `hold` or `action`, or on a page "
                            "`keys` or `click`");
    if (!lasting && (step.lasts || !step.until.empty()))
        fields.refuse(node, step.force.empty() ? "an `action` is done once; to keep something going, use `input`"
                                               : "`force` acts in one frame; to keep a value for longer, use `hold`");
    if (step.lasts && !step.until.empty())
        fields.refuse(node, "a step cannot have both `for` and `until`; remove one");
    if (step.repeats && step.when.empty())
        fields.refuse(node, "`repeat` needs a `when`, whose formula becomes true more than once");
    return step;
}

} // namespace

std::string probeStepText(const ProbeStep& step) {
    Texts fields;
    const auto add = [&](bool isGiven, const std::string& key, const Value& value) {
        if (isGiven)
            fields.push_back(key + ": " + scalarToken(value, "", true));
    };
    add(step.at > 0 || step.when.empty(), "at", step.at);
    add(!step.when.empty(), "when", step.when);
    add(step.repeats, "repeat", true);
    add(step.lasts.has_value(), "for", step.lasts.value_or(0));
    add(!step.until.empty(), "until", step.until);
    add(!step.preset.empty(), "preset", step.preset);
    for (const auto& [verb, assignments] :
         {std::pair("set", &step.set), {"input", &step.input}, {"force", &step.force}, {"hold", &step.hold}}) {
        Texts pairs;
        for (const Assignment& given : *assignments)
            pairs.push_back(scalarToken(given.key, "", true) + ": " +
                            scalarToken(given.value.value_or(Value()), "", true));
        if (!pairs.empty())
            fields.push_back(verb + std::string(": {") + joined(pairs, ", ") + "}");
    }
    add(!step.actions.empty(), "action", step.actions.size() == 1 ? Value(step.actions.front()) : Value(step.actions));
    return "{" + joined(fields, ", ") + "}";
}

std::string descriptionOf(const ProbeStep& step) {
    Texts parts;
    for (const auto& [verb, assignments] : {std::pair("set ", &step.set), std::pair("input ", &step.input),
                                            std::pair("force ", &step.force), std::pair("hold ", &step.hold)}) {
        Texts pairs;
        for (const Assignment& assignment : *assignments)
            pairs.push_back(assignment.key + " = " + valueText(assignment.value.value_or(Value())));
        if (!pairs.empty())
            parts.push_back(verb + joined(pairs, ", "));
    }
    for (const std::string& action : step.actions)
        parts.push_back("action " + action);
    return joined(parts, "; ");
}

std::vector<ProbeStep> readProbe(const FieldReader& fields, const YamlNode& section) {
    std::vector<ProbeStep> steps;
    for (const YamlNode* node : fields.items(section))
        steps.push_back(readProbeStep(fields, *node));
    if (steps.size() > limits::probeSteps)
        fields.refuse(section, "a probe has at most " + counted(limits::probeSteps, "step") +
                                   "; a longer drive goes under `inputs`");
    return steps;
}

} // namespace shakedown
