#include "runner/study/row.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "runner/protocol/message.h"

namespace shakedown::study {
namespace {

const Texts& statusNames() {
    static const Texts names{"ran", "not finite", "error"};
    return names;
}

struct AsJson {
    std::string operator()(std::monostate /*none*/) const { return "null"; }
    std::string operator()(bool on) const { return on ? "true" : "false"; }
    /// Negative zero is written as 0, which is how it would be read back.
    std::string operator()(double number) const { return std::isfinite(number) ? exactText(number + 0.0) : "null"; }
    std::string operator()(const std::string& text) const { return jsonQuoted(text); }
    std::string operator()(const Value& value) const { return std::visit(*this, value); }

    template <class Item>
    std::string operator()(const std::vector<Item>& items) const {
        std::string text = "[";
        for (const Item& item : items)
            text.append(text.size() > 1 ? "," : "").append((*this)(item));
        return text + "]";
    }

    template <class Item>
    std::string operator()(const Texts& names, const std::vector<Item>& items) const {
        std::string text = "{";
        for (std::size_t i = 0; i < items.size(); ++i)
            text.append(i > 0 ? "," : "").append(jsonQuoted(names[i])).append(":").append((*this)(items[i]));
        return text + "}";
    }
};

} // namespace

std::optional<std::size_t> Names::indexOf(const std::string& name) const {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::string Names::unitOf(const std::string& name) const {
    const auto index = indexOf(name);
    return index ? units[*index] : "";
}

std::string Case::text() const {
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i)
        text += keys->names[i] + "=" + valueText(values[i]) + ", ";
    return text + "seed " + std::to_string(seed);
}

double Row::metric(const std::string& name) const {
    const auto index = metrics.empty() ? std::nullopt : metricNames->indexOf(name);
    return index ? metrics[*index] : missing;
}

const std::string& nameOf(Row::Status status) {
    return statusNames().at(static_cast<std::size_t>(status));
}

std::string lineOf(const Row& row, bool forPart) {
    const AsJson json;
    std::string line = "{\"run\":" + std::to_string(row.number) + ",\"values\":" + json(row.keys->names, row.values) +
                       ",\"seed\":" + std::to_string(row.seed);
    if (!forPart)
        line += ",\"metrics\":" + json(row.metricNames->names, row.metrics) + ",\"passed\":" + json(row.passed());
    else if (!row.metrics.empty()) // Lists, since an object has no order.
        line += ",\"names\":" + json(row.metricNames->names) + ",\"units\":" + json(row.metricNames->units) +
                ",\"metrics\":" + json(row.metrics);
    return line + ",\"failed\":" + json(row.failed) + ",\"status\":" + json(nameOf(row.status)) +
           ",\"detail\":" + json(row.detail) + ",\"hash\":" + json(row.hash) + "}";
}

Row RowParser::parse(std::string_view line) {
    const game::Message json = game::parseMessage(line);
    if (!json.at("seed").is_number_unsigned() || !json.at("run").is_number_unsigned())
        throw game::BadMessage("its `seed` or `run` is not a whole number");
    Row row{{m_keys, {}, json.at("seed").get<std::uint64_t>()}, json.at("run").get<std::size_t>()};
    for (const std::string& key : m_keys->names)
        row.values.push_back(game::valueOf(json.at("values").at(key)));
    row.metrics = game::numbersIn(json, "metrics");
    row.failed = json.at("failed").get<Texts>();
    row.detail = json.at("detail").get<std::string>();
    row.hash = game::textIn(json, "hash");

    Names names{json.value("names", Texts()), json.value("units", Texts())};
    const auto status = std::ranges::find(statusNames(), game::textIn(json, "status"));
    if (status == statusNames().end() || names.names.size() != row.metrics.size() ||
        names.units.size() != row.metrics.size())
        throw game::BadMessage("its status is unknown, or its metrics do not match their names");
    row.status = static_cast<Row::Status>(status - statusNames().begin());
    if (!m_lastMetrics || *m_lastMetrics != names)
        m_lastMetrics = std::make_shared<const Names>(std::move(names));
    row.metricNames = m_lastMetrics;
    return row;
}

void Spread::add(double value) {
    if (std::isnan(value))
        return;
    if (count++ == 0)
        mean = least = most = value;
    const double before = value - mean;
    mean += before / static_cast<double>(count);
    m_squares += before * (value - mean);
    least = std::min(least, value);
    most = std::max(most, value);
}

double Spread::deviation() const {
    return count < 2 ? 0 : std::sqrt(m_squares / static_cast<double>(count - 1));
}

double Spread::error() const {
    return count < 2 ? 0 : deviation() / std::sqrt(static_cast<double>(count));
}

Spread spreadOf(const std::vector<Row>& rows, const std::string& metric) {
    Spread spread;
    for (const Row& row : rows)
        spread.add(row.metric(metric));
    return spread;
}

void requireMetric(const std::vector<Row>& rows, const std::string& metric, const SourceLocation& location) {
    const auto ran = std::ranges::find_if(rows, [](const Row& row) { return row.status != Row::Status::Error; });
    if (ran == rows.end())
        throw InputError(location, "the run with " + rows.front().text() + " failed: " + rows.front().detail);
    if (std::ranges::none_of(rows, [&](const Row& row) { return row.metricNames->indexOf(metric).has_value(); }))
        refuseUnknownName(location, "metric", metric, ran->metricNames->names, std::identity());
}

} // namespace shakedown::study
