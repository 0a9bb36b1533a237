#include "runner/formulas/run_scope.h"

#include "analysis/compare/alignment.h"
#include "core/base/limits.h"
#include "core/base/portable_math.h"
#include "core/base/spelling.h"
#include "core/base/text.h"

namespace shakedown {

namespace {

/// A cell as a number. A text gives its index in `states`, and is added there if it is new.
double numberOfCell(const Value& cell, Texts& states) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
        const auto index = std::ranges::find(states, *text) - states.begin();
        if (index == std::ssize(states))
            states.push_back(*text);
        return static_cast<double>(index);
    }
    if (const auto* on = std::get_if<bool>(&cell))
        return *on ? 1 : 0;
    return std::holds_alternative<double>(cell) ? finiteOrMissing(std::get<double>(cell)) : missing;
}

} // namespace

const std::optional<Operand>& RunScope::valueOf(const Definition& definition) {
    if (const auto known = m_values.find(&definition); known != m_values.end())
        return known->second;
    std::optional<Operand> value;
    m_open.push_back(&definition);
    try {
        const Expression expression = parseFormula(definition.formula);
        Operand result = evaluateFormula(expression, *this);
        if (definition.kind == Definition::Kind::Metric && result.axis)
            throw FormulaError(expression.span, "a metric is one number, but this formula gives one for each row; wrap "
                                                "it in max(), mean() or the like");
        if (definition.kind == Definition::Kind::Channel && !result.axis) {
            if (m_run.tables.empty())
                throw FormulaError(expression.span, "there are no frames for a channel; make this a metric");
            result = resampled(std::move(result), m_run.tables.front().axis, *this);
        }
        if (!definition.unit.empty())
            result.unit = definition.unit;
        value = std::move(result);
    } catch (const FormulaError& error) {
        m_problems.push_back({definition, error.span(), error.what()});
    }
    m_open.pop_back();
    return m_values[&definition] = std::move(value);
}

Operand RunScope::lookUp(const std::string& name, TextSpan span) {
    const auto& definitions = m_setup.scene.definitions;
    const auto defined = std::ranges::find_if(definitions, [&](const Definition& definition) {
        return definition.name == name && definition.kind != Definition::Kind::Check;
    });
    // Inside its own formula, a name means the value that the definition hides: `speed: speed * 3.6`.
    const bool isOwnName = defined != definitions.end() && !m_open.empty() && m_open.back() == &*defined;
    if (defined != definitions.end() && !isOwnName)
        return fromDefinition(*defined, span);
    std::optional<Operand> value = fromRun(name);
    value = value ? value : fromTuning(name, span);
    value = value ? value : fromRecords(name);
    value = value ? value : fromReference(name, span);
    const bool isFound = value.has_value();
    value = value ? value : fromFindings(name, span);
    if (value && (!isFound || isInTime(value->axis)))
        noteFramesRead({name});
    if (value)
        return *value;
    if (isOwnName)
        return fromDefinition(*defined, span);
    if (name == "true" || name == "false")
        return {.number = name == "true" ? 1.0 : 0.0, .truth = true};
    if (name == "pi")
        return {.number = portable::pi};
    Texts known = names();
    std::ranges::transform(known, known.begin(), nameInFormula);
    throw FormulaError(span, "there is no channel, metric or tunable " + inQuotes(name) +
                                 didYouMean(nameInFormula(name), known));
}

Operand RunScope::fromDefinition(const Definition& definition, TextSpan span) {
    if (const auto start = std::ranges::find(m_open, &definition); start != m_open.end()) {
        Texts cycle;
        std::transform(start, m_open.end(), std::back_inserter(cycle), std::mem_fn(&Definition::name));
        throw FormulaError(span, "these formulas form a cycle: " + joined(cycle, " → ") + " → " + definition.name +
                                     "; break it");
    }
    if (std::ssize(m_open) > limits::formulaDepth)
        throw FormulaError(span, "more than " + std::to_string(limits::formulaDepth) +
                                     " formulas depend on one another in a chain");
    if (const auto& value = valueOf(definition)) {
        noteFramesRead(framesReadBy(definition));
        return *value;
    }
    throw FormulaError(span, inQuotes(definition.name) + " has an error of its own; fix that first");
}

bool RunScope::isInTime(const Axis* axis) const {
    const Records* records = axis ? recordsOf(*axis) : nullptr;
    return (records && records->timed()) ||
           std::ranges::any_of(m_run.tables, [&](const Table& table) { return &table.axis == axis; });
}

void RunScope::noteFramesRead(const std::set<std::string>& names) {
    if (!m_open.empty())
        m_framesRead[m_open.back()].insert(names.begin(), names.end());
}

std::set<std::string> RunScope::framesReadBy(const Definition& definition) const {
    const auto found = m_framesRead.find(&definition);
    return found == m_framesRead.end() ? std::set<std::string>() : found->second;
}

bool RunScope::mayBeEmpty(const Records& records) const {
    return !records.needsRows || std::ranges::count(m_setup.scene.mayBeEmpty, records.name) > 0;
}

std::vector<const Table*> RunScope::tables() const {
    std::vector<const Table*> all;
    for (const Table& table : m_run.tables)
        all.push_back(&table);
    for (const Profile& profile : m_run.profiles)
        all.push_back(&profile.table);
    return all;
}

std::optional<Operand> RunScope::fromRun(const std::string& name) const {
    const bool isLog = m_setup.traits().isStored &&
                       (!m_setup.source->provenance() || m_setup.source->provenance()->simulation.empty());
    for (const Table* table : tables()) {
        const Axis& axis = table->axis;
        if (const Channel* channel = table->find(name))
            return Operand{missing,      &axis, channel->values, channel->info.unit, channel->info.states,
                           std::nullopt, isLog};
        if (name == axis.name || (name == axis.alias && !name.empty()))
            return Operand{missing, &axis, columnOf(axis.size(), [&](std::size_t row) { return axis.at(row); }),
                           axis.unit};
    }
    const auto metric = std::ranges::find(m_run.metrics, name, &Metric::name);
    if (metric == m_run.metrics.end())
        return std::nullopt;
    return Operand{.number = finiteOrMissing(metric->value), .unit = metric->unit};
}

std::optional<Operand> RunScope::fromRecords(const std::string& name) {
    for (const Records& records : m_run.records) {
        const auto field = std::ranges::find(
            records.fields, name, [&](const Records::Field& each) { return records.name + "." + each.name; });
        if (field == records.fields.end())
            continue;
        // Each table's row axis has its own unit, so a formula cannot combine the rows of two tables.
        const Axis& axis =
            m_rowAxes.try_emplace(&records, evenAxis("row", "rows of " + records.name, 1, records.rows.size()))
                .first->second;
        Operand result{
            .axis = &axis, .unit = field->unit, .states = field->choices, .openStates = field->choices.empty()};
        result.column = columnOf(axis.size(), [&](std::size_t row) {
            return numberOfCell(records.rows[row][field - records.fields.begin()], result.states);
        });
        if (records.rows.empty() && result.states.empty()) // An empty column may be meant to hold text.
            result.states = {""};
        return result;
    }
    return std::nullopt;
}

const Records* RunScope::recordsOf(const Axis& axis) const {
    const auto found = std::ranges::find(m_rowAxes, &axis, [](const auto& entry) { return &entry.second; });
    return found == m_rowAxes.end() ? nullptr : found->first;
}

std::optional<Operand> RunScope::fromTuning(const std::string& name, TextSpan span) const {
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    const Setting* setting = m_setup.tuning.find(name);
    if (!setting) { // `list.2` is one item of a list.
        const Setting* list = m_setup.tuning.find(name.substr(0, dot));
        const auto* numbers = list ? std::get_if<Numbers>(&list->value) : nullptr;
        const double index = numbers ? parseNumber(name.substr(dot + 1)).value_or(-1) : -1;
        if (index < 0 || index >= static_cast<double>(numbers->size()))
            return std::nullopt;
        return Operand{.number = finiteOrMissing((*numbers)[static_cast<std::size_t>(index)]),
                       .unit = list->about.unit};
    }
    if (const auto* number = std::get_if<double>(&setting->value))
        return Operand{.number = finiteOrMissing(*number), .unit = setting->about.unit};
    if (const auto* on = std::get_if<bool>(&setting->value))
        return Operand{.number = *on ? 1.0 : 0.0, .truth = true};
    if (const auto* text = std::get_if<std::string>(&setting->value))
        return Operand{.states = setting->about.choices, .text = *text};
    if (std::holds_alternative<std::monostate>(setting->value))
        return Operand{};
    throw FormulaError(span, inQuotes(name) + " is a list; name one of its numbers, as in " + name + ".0");
}

std::map<std::string, const Reference*> RunScope::references() const {
    std::map<std::string, const Reference*> all;
    for (const Reference& reference : m_references)
        if (!reference.isPinned())
            all.emplace(all.empty() ? "ref." : "ref" + std::to_string(all.size() + 1) + ".", &reference);
    return all;
}

/// A compared run's channel is resampled at this run's rows. `ref.time` is the compared run's clock before alignment.
std::optional<Operand> RunScope::fromReference(const std::string& name, TextSpan span) const {
    for (const auto& [lead, reference] : references()) {
        if (!name.starts_with(lead))
            continue;
        if (reference->problem)
            throw FormulaError(span, reference->problem->text());
        const std::string inner = name.substr(lead.size());
        const Axis& own = reference->ownClock;
        const Channel clock{{own.name, own.unit},
                            inner == own.name ? columnOf(own.size(), [&](std::size_t row) { return own.at(row); })
                                              : Column()};
        const Series theirs =
            inner == own.name ? Series{&reference->run.tables.front().axis, &clock} : findSeries(reference->run, inner);
        if (const Axis& ours = m_run.tables.front().axis; theirs)
            return Operand{missing, &ours, resampledOnto(ours, *theirs.axis, *theirs.channel),
                           theirs.channel->info.unit, theirs.channel->info.states};
        if (const auto metric = std::ranges::find(reference->run.metrics, inner, &Metric::name);
            metric != reference->run.metrics.end())
            return Operand{.number = finiteOrMissing(metric->value), .unit = metric->unit};
    }
    return std::nullopt;
}

void RunScope::setFindings(const std::vector<Finding>& findings) {
    m_findingCounts.emplace();
    for (const std::string& kind : automaticKinds())
        (*m_findingCounts)["findings." + kind] =
            static_cast<double>(std::ranges::count(findings, kind, &Finding::kind));
}

std::optional<Operand> RunScope::fromFindings(const std::string& name, TextSpan span) const {
    if (!m_findingCounts && name.starts_with("findings."))
        throw FormulaError(span,
                           "findings are counted after the channels are worked out; use this in a metric or a check");
    return m_findingCounts && m_findingCounts->contains(name)
               ? std::optional(Operand{.number = m_findingCounts->at(name)})
               : std::nullopt;
}

std::optional<Operand> RunScope::riderOf(const Axis& axis) {
    for (const Profile& profile : m_run.profiles)
        if (&profile.table.axis == &axis)
            return profile.riders.empty() ? Operand{} : fromRun(profile.riders.front().channel);
    return std::nullopt;
}

std::size_t RunScope::warmUpRows(const Axis& axis) const {
    const bool timed = std::ranges::any_of(m_run.tables, [&](const Table& table) { return &table.axis == &axis; });
    const double warmUp = m_setup.scene.warmUp;
    if (const Records* records = recordsOf(axis); records && records->timed() && warmUp > 0)
        return std::ranges::find_if(records->rows,
                                    [&](const std::vector<Value>& row) {
                                        return std::get<double>(row.front()) >= m_run.start() + warmUp;
                                    }) -
               records->rows.begin();
    return timed && warmUp > 0 ? axis.rowsBetween(-unbounded, m_run.start() + warmUp * (1 - 1e-12)).end : 0;
}

Texts RunScope::names() const {
    Texts all;
    for (const Definition& definition : m_setup.scene.definitions)
        if (definition.kind != Definition::Kind::Check)
            all.push_back(definition.name);
    for (const Table* table : tables()) {
        all.push_back(table->axis.name);
        for (const Channel& channel : table->channels)
            all.push_back(channel.info.name);
    }
    std::ranges::transform(m_run.metrics, std::back_inserter(all), &Metric::name);
    for (const Records& records : m_run.records)
        for (const Records::Field& field : records.fields)
            all.push_back(records.name + "." + field.name);
    std::ranges::move(m_setup.tuning.keys(), std::back_inserter(all));
    for (const auto& [lead, reference] : references())
        for (const std::string& name : channelNamesOf(reference->run))
            all.push_back(lead + name);
    for (const std::string& kind : automaticKinds())
        all.push_back("findings." + kind);
    return all;
}

Diagnostic FormulaProblem::diagnostic() const {
    const std::string_view formula = definition.formula;
    const std::size_t lead = characterCount(formula.substr(0, span.begin));
    const std::size_t width =
        std::max<std::size_t>(1, characterCount(formula.substr(span.begin, span.end - span.begin)));
    return {definition.location, "in " + inQuotes(definition.name) + ": " + message + "\n    " + onOneLine(formula) +
                                     "\n    " + std::string(lead, ' ') + std::string(width, '^')};
}

const Texts& automaticKinds() {
    static const Texts kinds{"frozen",
                             "non_finite",
                             "time_jump",
                             "time_backwards",
                             "incomplete",
                             "diverged",
                             "dropped",
                             "bad_message",
                             "exception",
                             "nondeterministic",
                             "push_along_constraint",
                             "effective_mass",
                             "unconverged",
                             "snag",
                             "flicker",
                             "tunnelling",
                             "explosion",
                             "frame_rate",
                             "creep",
                             "jitter",
                             "joint_stretch",
                             "collider_mismatch",
                             "fell_out",
                             "stuck"};
    return kinds;
}

} // namespace shakedown
