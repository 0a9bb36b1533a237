#include "runner/study/sweep_export.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/export/frames_export.h"

namespace shakedown::study {
namespace {

std::vector<Records::Field> csvFields(const Names& keys, const Names& metrics) {
    const Texts own{"run", "seed", "passed", "failed", "status", "detail", "hash"};
    std::vector<Records::Field> fields{{own[0]}};
    for (const std::string& key : keys.names)
        fields.push_back({(std::ranges::count(own, key) > 0 ? "value." : "") + key});
    fields.push_back({own[1]});
    for (const std::string& name : metrics.names)
        fields.push_back({(std::ranges::count(own, name) > 0 || keys.indexOf(name) ? "metric." : "") + name});
    std::transform(own.begin() + 2, own.end(), std::back_inserter(fields),
                   [](const std::string& name) { return Records::Field{name}; });
    return fields;
}

std::vector<Value> csvCells(const Row& row, const Names& metrics) {
    std::vector<Value> cells{static_cast<double>(row.number)};
    cells.insert(cells.end(), row.values.begin(), row.values.end());
    cells.emplace_back(std::to_string(row.seed));
    for (const std::string& name : metrics.names)
        cells.emplace_back(row.metric(name));
    cells.insert(cells.end(), {row.passed(), joined(row.failed, " "), nameOf(row.status), row.detail, row.hash});
    return cells;
}

} // namespace

void writeJson(const Sweep& sweep, const ByteWriter& write) {
    write("{\"file\":" + jsonQuoted(sweep.file) + ",\"passed\":" + (sweep.failures() == 0 ? "true" : "false") +
          ",\"complete\":" + (sweep.isComplete() ? "true" : "false") + ",\"runs\":[");
    for (const auto& row : sweep.rows)
        write((row == sweep.rows.front() ? "" : ",") + lineOf(*row, false));
    write("]}\n");
}

ByteProducer sweepProducer(const Sweep& sweep, const std::string& file) {
    if (extensionOf(file) == ".json")
        return [&](const ByteWriter& write) { writeJson(sweep, write); };
    if (extensionOf(file) == ".jsonl")
        return [&](const ByteWriter& write) {
            for (const auto& row : sweep.rows)
                write(lineOf(*row, false) + "\n");
        };
    const Names metrics = sweep.metricNames();
    return rowsProducer(
        csvFields(*sweep.keys, metrics), sweep.rows.size(),
        [&sweep, metrics](std::size_t i) { return csvCells(*sweep.rows[i], metrics); }, file);
}

} // namespace shakedown::study
