#include "runner/protocol/events.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "runner/protocol/message.h"

namespace shakedown::game {

Records& Events::tableOf(const std::string& kind) {
    if (const auto known = std::ranges::find(m_tables, kind, &Records::name); known != m_tables.end())
        return *known;
    if (m_tables.size() == limits::gameTables)
        throw BadMessage("a game has at most " + std::to_string(limits::gameTables) + " kinds of event");
    return m_tables.emplace_back(Records{kind, {{"time", "s"}}});
}

std::size_t Events::columnOf(Records& table, const std::string& field) {
    const std::string name = field == "time" ? "own_time" : field; // `time` is our first column.
    const auto column =
        static_cast<std::size_t>(std::ranges::find(table.fields, name, &Records::Field::name) - table.fields.begin());
    if (column == limits::gameTables)
        throw BadMessage("a kind of event has at most " + counted(limits::gameTables, "field"));
    if (column == table.fields.size()) {
        table.fields.push_back({name});
        for (std::vector<Value>& row : table.rows)
            row.emplace_back(missing);
    }
    return column;
}

void Events::declare(const std::string& kind, const Texts& fields) {
    Records& table = tableOf(kind);
    for (const std::string& field : fields)
        columnOf(table, field);
}

void Events::add(const std::string& kind, double time, const Fields& fields) {
    Records& table = tableOf(kind);
    std::vector<Value> row{time};
    for (const auto& [name, value] : fields) {
        const std::size_t column = columnOf(table, name);
        row.resize(table.fields.size(), missing);
        const bool isList = std::holds_alternative<Numbers>(value) || std::holds_alternative<Texts>(value);
        if (!std::holds_alternative<std::monostate>(value))
            row[column] = isList ? Value(valueText(value)) : value;
        if (const auto* text = std::get_if<std::string>(&row[column]))
            m_bytes += text->size();
    }
    row.resize(table.fields.size(), missing);
    m_bytes += row.size() * sizeof(Value);
    table.rows.push_back(std::move(row));
    ++m_rows;
}

void Events::add(const Message& message, double time) {
    if (m_rows >= limits::gameEvents || m_bytes > limits::gameEventBytes)
        throw BadMessage("a run keeps at most " + counted(limits::gameEvents, "event") + ", in " +
                         std::to_string(limits::gameEventBytes / limits::mebibyte) + " MiB");
    Fields fields;
    for (const Message& pair : listIn(message, "fields", limits::gameTables)) {
        if (!pair.is_array() || pair.size() != 2)
            throw BadMessage("each of 'fields' must be a name and a value");
        fields.emplace_back(nameOf(pair[0]), valueOf(pair[1]));
    }
    add(nameIn(message, "name"), time, fields);
}

std::vector<Records> Events::tables(const Manifest& manifest) const {
    std::vector<Records> tables = m_tables;
    for (Records& table : tables) {
        table.needsRows = std::ranges::count(manifest.mayBeEmpty, table.name) == 0;
        for (Records::Field& field : std::span(table.fields).subspan(1))
            field.unit = manifest.unitOf(table.name + "." + field.name);
    }
    return tables;
}

} // namespace shakedown::game
