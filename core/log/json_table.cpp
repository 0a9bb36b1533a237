#include "core/log/json_table.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>

namespace shakedown {

/// Reads the chosen lists together, one item of each per row.
class JsonTable::Rows {
public:
    explicit Rows(const JsonTable& table) : m_table(table), m_row(table.m_namesInFirstRow ? 1 : 0) {
        for (const List& list : table.m_lists) {
            m_scanners.emplace_back(table.m_text, list.begin);
            m_length = std::max(m_length, list.length);
        }
        if (table.m_namesInFirstRow)
            m_scanners.front().skipValue();
    }

    [[nodiscard]] bool done() const { return m_row >= m_length; }
    [[nodiscard]] double shareRead() const { return static_cast<double>(m_row) / static_cast<double>(m_length); }
    /// Where the next row starts.
    std::size_t at() {
        if (m_row < m_table.m_lists.front().length)
            m_scanners.front().nextItem(m_table.m_lists.front().close);
        return m_scanners.front().at();
    }

    void next(const JsonScanner::Leaf& leaf) {
        for (std::size_t i = 0; i < m_scanners.size(); ++i) {
            const List& list = m_table.m_lists[i];
            if (m_row >= list.length || !m_scanners[i].nextItem(list.close))
                continue;
            if (list.close == '}')
                m_scanners[i].key();
            const bool holdsRows = list.path.empty() || (i == 0 && !m_table.m_names.empty()) ||
                                   (m_scanners.size() == 1 && (list.firstItem == '{' || list.firstItem == '['));
            if (holdsRows)
                flattenRow(m_scanners[i], m_table.m_names, leaf);
            else
                m_scanners[i].flatten(m_path = list.path, leaf);
        }
        ++m_row;
    }

private:
    const JsonTable& m_table;
    std::vector<JsonScanner> m_scanners;
    std::string m_path;
    std::size_t m_row;
    std::size_t m_length = 0;
};

JsonTable::JsonTable(std::string_view text, std::string file) : m_text(text), m_file(std::move(file)) {
    try {
        JsonScanner scanner(text);
        survey(scanner, "", 0);
        if (scanner.nextItem(0)) { // One value after another, each over several lines, as jq prints them.
            m_lists.clear();
            m_leftOut.clear();
            measure(scanner = JsonScanner(text), "", 0);
        }
    } catch (const JsonFault& fault) {
        m_cutShort = fault.at() >= text.size() && !m_lists.empty();
        if (!m_cutShort)
            throw InputError({m_file, lineAt(fault.at()) + 1},
                             std::string("broken JSON: ") + fault.what() + "; fix it or remove it");
    }
    chooseLists();
}

int JsonTable::lineAt(std::size_t at) const {
    return static_cast<int>(std::ranges::count(m_text.substr(0, at), '\n'));
}

void JsonTable::survey(JsonScanner& scanner, const std::string& path, std::size_t depth) {
    const char open = scanner.peek();
    if ((open != '{' && open != '[') || depth >= limits::yamlDepth || m_lists.size() > limits::logColumns) {
        scanner.skipValue();
        m_leftOut.push_back(path);
        return;
    }
    scanner.enter();
    if (JsonScanner ahead = scanner; open == '[' || (ahead.nextItem('}') && ahead.key() == "0"))
        return measure(scanner, path, open == '[' ? ']' : '}');
    while (scanner.nextItem('}'))
        survey(scanner, (path.empty() ? "" : path + ".") + std::string(scanner.key()), depth + 1);
}

void JsonTable::measure(JsonScanner& scanner, std::string path, char close) {
    List& list = m_lists.emplace_back(List{std::move(path), scanner.at(), close});
    while (scanner.nextItem(close)) {
        if (close == '}')
            scanner.key();
        list.firstItem = list.length == 0 ? scanner.peek() : list.firstItem;
        scanner.skipValue();
        ++list.length;
        list.bytes = scanner.at() - list.begin;
    }
}

void JsonTable::chooseLists() {
    std::erase_if(m_lists, [](const List& list) { return list.length == 0; });
    if (m_lists.empty())
        return;
    const auto isNames = [&](const List& list) {
        const Texts words = wordsOfName(list.path);
        return list.firstItem == '"' && list.close == ']' && !words.empty() &&
               std::ranges::count(
                   Texts{"columns", "names", "header", "headers", "fields", "channels", "keys", "cols", "labels"},
                   words.back()) > 0;
    };
    const bool hasArrayRows = std::ranges::count(m_lists, '[', &List::firstItem) > 0;
    if (const auto names = std::ranges::find_if(m_lists, isNames); hasArrayRows && names != m_lists.end()) {
        m_names = namesIn(JsonScanner(m_text, names->begin - 1));
        m_lists.erase(names);
        std::ranges::stable_partition(m_lists, [](const List& list) { return list.firstItem == '['; });
    }
    const List longest =
        m_names.empty()
            ? std::ranges::max(m_lists, {}, [](const List& list) { return std::pair(list.length, list.bytes); })
            : m_lists.front();
    const auto isApart = [&](const List& list) {
        const bool apart = list.begin != longest.begin &&
                           (longest.firstItem == '{' || list.firstItem == '{' ? list.length != longest.length
                                                                              : 2 * list.length <= longest.length);
        if (apart)
            m_leftOut.push_back(list.path);
        return apart;
    };
    std::erase_if(m_lists, isApart);
    if (m_lists.size() == 1 && m_names.empty() && longest.firstItem == '[' && longest.length > 1 &&
        longest.close != '}') {
        m_names = namesIn(JsonScanner(m_text, longest.begin));
        m_namesInFirstRow = !m_names.empty();
    }
}

double JsonTable::shareOfValues() const {
    double values = 0;
    for (const List& list : m_lists)
        values += static_cast<double>(list.length);
    return values / std::max(values + static_cast<double>(m_leftOut.size()), 1.0);
}

bool JsonTable::fillsTheText() const {
    if (m_lists.empty())
        return false;
    const std::size_t rows = m_lists.front().length;
    const bool holdsRows = m_lists.front().firstItem == '{' || m_lists.front().firstItem == '[';
    return m_lists.front().path.empty() || (m_leftOut.empty() && rows > 1 && m_lists.size() > 1) ||
           (rows >= 50 && shareOfValues() > 0.9 && (holdsRows || m_lists.size() > 1));
}

void JsonTable::plan(LogPlan& plan) const {
    KeyedSample sample;
    for (Rows rows(*this); !rows.done() && sample.rows() < KeyedSample::mostRows; sample.endRow())
        rows.next([&](const std::string& key, std::string_view text) { sample.add(key, text); });
    if (m_lists.size() > 1)
        plan.notices.push_back({{m_file}, "each of " + counted(m_lists.size(), "list") + " in the JSON is a column"});
    else if (!m_lists.empty())
        plan.notices.push_back({{m_file},
                                "the rows are the items of " +
                                    (m_lists.front().path.empty() ? "the JSON" : inQuotes(m_lists.front().path))});
    for (const List& list : m_lists)
        if (const std::size_t most = std::ranges::max(m_lists, {}, &List::length).length; list.length < most)
            plan.notices.push_back({{m_file, lineAt(list.begin) + 1},
                                    inQuotes(list.path) + " has " + counted(list.length, "value") + " and not " +
                                        std::to_string(most) + ", so it ends in a gap"});
    if (!m_leftOut.empty() && !m_lists.empty())
        plan.notices.push_back({{m_file}, "left out, because they are not part of the table: " + someOf(m_leftOut)});
    if (m_cutShort)
        plan.notices.push_back(
            {{m_file, lineAt(m_text.size()) + 1}, "the JSON is unfinished; only its complete part was read"});
    const bool bare = m_lists.size() == 1 && m_lists.front().firstItem != '{' &&
                      (m_lists.front().firstItem == '[' || m_lists.front().path.empty());
    sample.plan(!bare || !m_names.empty(), plan);
}

void JsonTable::read(const LogPlan& plan, const Job& job, const std::function<void(RowBlock&)>& take) const {
    constexpr std::size_t blockRows = 2048;
    RowBlock block(plan);
    KeyedFiller filler(block);
    const JsonScanner::Leaf fill = [&](const std::string& key, std::string_view text) { filler.set(key, text); };
    int line = 0;
    std::size_t counted = 0;
    for (Rows rows(*this); !rows.done() && !job.cancelled(); block.clear()) {
        for (std::size_t row = 0; row < blockRows && !rows.done(); ++row) {
            const std::size_t at = rows.at();
            line += static_cast<int>(std::ranges::count(m_text.substr(counted, at - counted), '\n'));
            counted = at;
            block.beginRow(line);
            rows.next(fill);
            block.endRow();
        }
        take(block);
        job.report(rows.shareRead());
    }
}

} // namespace shakedown
