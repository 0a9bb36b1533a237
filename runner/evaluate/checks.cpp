#include "runner/evaluate/checks.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <tuple>

namespace shakedown {
namespace {

bool isComparison(const Expression& expression) {
    return expression.kind == Expression::Kind::Call && expression.text.find_first_of("<>=!") == 0;
}

/// The comparisons that a check's `and`, `or` and `not` join.
void collectComparisons(const Expression& expression, std::vector<const Expression*>& found) {
    if (isComparison(expression))
        found.push_back(&expression);
    else if (expression.text == "and" || expression.text == "or" || expression.text == "not")
        for (const Expression& argument : expression.arguments)
            collectComparisons(argument, found);
}

bool isLiteral(const Expression& expression) {
    return expression.kind != Expression::Kind::Name && std::ranges::all_of(expression.arguments, isLiteral);
}

/// Text such as "stall_bands is 9", for each side of each comparison that is not a literal.
std::string measuredValues(const std::string& formula, const Expression& whole, RunScope& scope) {
    std::vector<const Expression*> comparisons;
    collectComparisons(whole, comparisons);
    Texts parts;
    for (const Expression* comparison : comparisons) {
        for (const Expression& side : comparison->arguments) {
            if (isLiteral(side))
                continue;
            const Operand value = evaluatePart(side, scope);
            const std::string shown = value.text ? *value.text : quantityText(value.number, value.unit);
            std::string part = formula.substr(side.span.begin, side.span.end - side.span.begin) + " is " +
                               (!value.text && std::isnan(value.number) ? "missing" : shown);
            if (std::ranges::count(parts, part) == 0)
                parts.push_back(std::move(part));
        }
    }
    return joined(parts, ", ");
}

/// Sets each span's peak: the value of the first compared channel, in the row where it is furthest from its bound.
void findPeaks(const Expression& whole, const Axis& axis, const std::vector<Span>& spans, RunScope& scope,
               CheckResult& result) {
    std::vector<const Expression*> comparisons;
    collectComparisons(whole, comparisons);
    for (const Expression* comparison : comparisons) {
        Operand measured = evaluatePart(comparison->arguments[0], scope);
        Operand bound = evaluatePart(comparison->arguments[1], scope);
        if (!measured.axis)
            std::swap(measured, bound);
        if (!measured.axis || bound.text)
            continue;
        measured = resampled(std::move(measured), axis, scope);
        bound = resampled(std::move(bound), axis, scope);
        result.peakUnit = measured.unit;
        for (std::size_t i = 0; i < spans.size(); ++i) {
            double furthest = -1;
            for (std::size_t row = spans[i].first; row < spans[i].end; ++row)
                if (const double gap = std::abs(measured[row] - bound[row]); gap > furthest) {
                    furthest = gap;
                    result.spans[i].peak = measured[row];
                }
        }
        return;
    }
}

std::string spanText(const Band& span, const CheckResult& result) {
    const bool timed = result.extent == CheckResult::Extent::EveryFrame;
    const std::string unit = timed ? " s" : " m";
    const int decimals = timed ? 2 : 1;
    const std::string from = fixedText(span.from, decimals);
    const std::string to = fixedText(span.to, decimals);
    const std::string worst =
        std::isnan(span.peak) ? ""
                              : "; the compared value is " + quantityText(span.peak, result.peakUnit) + " at its worst";
    if (from == to)
        return "at " + from + unit + worst;
    return "from " + from + " to " + to + unit + " (" + fixedText(span.to - span.from, decimals) + unit + ")" + worst;
}

/// The channel of the rider whose group, such as `rival.`, appears in the formula, or else of the first rider.
Series riderNamedIn(const std::string& formula, const Run& run) {
    if (run.profiles.empty() || run.profiles.front().riders.empty())
        return {};
    for (const Profile::Rider& rider : run.profiles.front().riders)
        if (const std::string group = rider.channel.substr(0, rider.channel.rfind('.') + 1);
            !group.empty() && formula.find(group) != std::string::npos)
            return findSeries(run, rider.channel);
    return findSeries(run, run.profiles.front().riders.front().channel);
}

Texts channelsNamedIn(const std::string& formula, const Run& run) {
    static const QRegularExpression word(R"((?<![\w."])[A-Za-z_$][\w.$]*+(?!\())");
    Texts names;
    for (const QRegularExpressionMatch& match : word.globalMatch(QString::fromStdString(formula)))
        if (const std::string name = match.captured().toStdString();
            findSeries(run, name) && std::ranges::count(names, name) == 0)
            names.push_back(name);
    return names;
}

void judgeTable(const Records& records, const Operand& value, const RunScope& scope, CheckResult& result) {
    const std::size_t first = scope.warmUpRows(*value.axis);
    if (records.rows.size() == first) {
        result.passed = scope.mayBeEmpty(records);
        result.detail =
            "the table " + inQuotes(records.name) + " has no rows" + (first > 0 ? " after the warm-up" : "");
        if (result.passed)
            result.detail += ", and is allowed to be empty";
        else
            result.unjudged =
                "Make the run long enough to produce a row. If an empty table is a good result, add `may_be_empty: [" +
                records.name + "]` to the scene.";
        return;
    }
    std::vector<std::size_t> failing;
    for (std::size_t row = first; row < records.rows.size(); ++row)
        if (!isTrue(value[row]))
            failing.push_back(row);
    const std::string rows = counted(records.rows.size() - first, "row") + " of the table " + inQuotes(records.name);
    result.passed = failing.empty();
    if (result.passed) {
        result.detail = "holds in all " + rows;
        return;
    }
    const std::vector<Value>& cells = records.rows[failing.front()];
    Texts named;
    for (std::size_t i = 0; i < cells.size(); ++i)
        if (const Records::Field& field = records.fields[i];
            i < 2 || result.formula.find(records.name + "." + field.name) != std::string::npos)
            named.push_back(field.name + " " +
                            (std::holds_alternative<double>(cells[i])
                                 ? quantityText(std::get<double>(cells[i]), field.unit)
                                 : valueText(cells[i])));
    result.detail = "fails in " + std::to_string(failing.size()) + " of " + rows + ", first at " + joined(named, ", ");
    result.time = records.timed() ? std::optional(std::get<double>(cells.front())) : std::nullopt;
}

void judgeRows(const Expression& whole, const Operand& value, RunScope& scope, CheckResult& result) {
    const Axis& axis = *value.axis;
    const bool timed = !scope.riderOf(axis);
    result.extent = timed ? CheckResult::Extent::EveryFrame : CheckResult::Extent::AlongProfile;
    const std::size_t first = scope.warmUpRows(axis);
    const std::vector<Span> spans =
        spansWhere(axis, [&](std::size_t row) { return row >= first && !isTrue(value[row]); });
    result.passed = spans.empty() && axis.size() > first;
    if (spans.empty()) {
        result.detail = timed ? "holds in all " + counted(axis.size() - first, "frame") : "holds all along the profile";
        if (!result.passed) {
            result.detail = "there is no frame after the warm-up";
            result.unjudged = "Make `seconds` longer than `warm_up`.";
        }
        return;
    }
    double length = 0;
    for (const Span& span : spans) {
        result.spans.push_back({span.from, span.to});
        length += span.length();
    }
    findPeaks(whole, axis, spans, scope, result);
    result.detail = "fails in " + counted(spans.size(), timed ? "span" : "band") + ", " +
                    quantityText(length, axis.unit) + " in all";
    if (!spansWhere(axis, [&](std::size_t row) { return std::isnan(value[row]); }).empty())
        result.detail += "; some values are missing, so use known(x) or filled(x) if gaps are expected";
}

} // namespace

CheckResult judge(const Definition& check, RunScope& scope) {
    CheckResult result{check.name, check.formula};
    const std::optional<Operand>& value = scope.valueOf(check);
    if (!value) {
        result.detail = "its formula has an error";
        return result;
    }
    const Expression whole = parseFormula(check.formula);
    if (const Records* records = value->axis ? scope.recordsOf(*value->axis) : nullptr) {
        judgeTable(*records, *value, scope, result);
        return result;
    }
    if (value->axis) {
        judgeRows(whole, *value, scope, result);
        return result;
    }
    result.passed = isTrue(value->number);
    if (std::isnan(value->number))
        result.unjudged = "";
    result.detail = measuredValues(check.formula, whole, scope);
    if (result.detail.empty())
        result.detail = std::isnan(value->number) ? "its value is missing"
                                                  : "its value is " + roundedText(value->number) +
                                                        (result.passed ? "" : ", which counts as false");
    return result;
}

void reportFailure(const Definition& check, const CheckResult& result, Run& run) {
    Finding finding{"check", Severity::Failure,
                    check.name + (result.detail.starts_with("fails ") ? " " : " fails: ") + result.detail,
                    check.why.empty() ? "The scene requires " + check.formula + "." : check.why, check.remedy};
    finding.check = check.name;
    finding.time = result.time;
    if (result.unjudged) { // The scene's `why` would blame a cause that this run has not shown.
        finding.why = "This run did not measure what the check needs, and a check with nothing to judge fails.";
        finding.remedy = *result.unjudged;
    }
    if (result.spans.empty()) {
        run.findings.push_back(std::move(finding));
        return;
    }
    const bool timed = result.extent == CheckResult::Extent::EveryFrame;
    const std::string unit = timed ? "s" : "m";
    finding.channels = timed ? channelsNamedIn(check.formula, run) : Texts();
    Records table{"check " + check.name, {{"from", unit}, {"to", unit}, {"length", unit}, {"peak", result.peakUnit}}};
    for (const Band& span : result.spans) {
        table.rows.push_back({span.from, span.to, span.to - span.from, span.peak});
        if (!timed)
            run.profiles.front().bands.push_back(span);
        if (table.rows.size() > limits::findingsOfAKind)
            continue;
        finding.message = check.name + " fails " + spanText(span, result);
        finding.time = timed ? std::optional(span.from) : std::nullopt;
        finding.stretch = timed ? std::nullopt : std::optional(span);
        if (const Series rider = riderNamedIn(check.formula, run); timed && rider)
            finding.distance = rider.at(span.from);
        run.findings.push_back(finding);
    }
    run.records.push_back(std::move(table));
}

} // namespace shakedown
