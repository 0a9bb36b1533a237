#include "core/base/numbers.h"
#include "core/base/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace shakedown::testing {

/// A log made at random, in a dialect chosen at random, with what it must read as.
class GeneratedLog {
public:
    GeneratedLog() : m_separator(oneOf({",", ";", "\t"})), m_comma(m_separator != "," && below(2) == 0) {
        const std::string lineEnd = oneOf({"\n", "\r\n"});
        text = oneOf({"", "\uFEFF", "# probe 7" + lineEnd, "My run" + lineEnd + lineEnd}) +
               joined({"time", "speed", "load"}, m_separator) + lineEnd;
        for (int row = 0, rows = 3 + below(30); row < rows; ++row) {
            speeds.push_back(exactText((below(2'000'000) - 1'000'000) / 64.0));
            loads.push_back(row > 0 && below(4) == 0 ? "_" : exactText(below(1000) / 4.0));
            text +=
                joined({cell(exactText(row / 4.0)), cell(speeds.back()), cell(loads.back())}, m_separator) + lineEnd;
        }
    }

    static int below(int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); }

    std::string text;
    Texts speeds;
    Texts loads;

private:
    static std::string oneOf(const Texts& choices) { return choices[below(static_cast<int>(choices.size()))]; }

    [[nodiscard]] std::string cell(std::string number) const {
        std::erase(number, '_');
        std::ranges::replace(number, '.', m_comma ? ',' : '.');
        const std::string quote = oneOf({"", "", "\""});
        return quote + number + quote;
    }

    std::string m_separator;
    bool m_comma;
};

class LogPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void anyDialectGivesItsNumbers() {
        QVERIFY(rc::check([] {
            const GeneratedLog log;
            RC_LOG() << log.text;
            const Table table = logOf(log.text).table;
            RC_ASSERT(columnText(table, "speed") == joined(log.speeds, " "));
            RC_ASSERT(columnText(table, "load") == joined(log.loads, " "));
        }));
    }

    void followingInAnyPiecesEndsAsReadingWhole() {
        QVERIFY(rc::check([] {
            const GeneratedLog log;
            Scratch scratch;
            const std::string file = scratch.write("live.csv", "");
            LogReader reader(file, {});
            for (std::size_t at = 0, size = 0; at < log.text.size(); at += size) {
                size = 1 + GeneratedLog::below(150);
                appendTo(file, log.text.substr(at, size));
                errorOf([&] { reader.read(); }); // There may be no row yet.
            }
            RC_ASSERT(sameBits(reader.read().table, logOf(log.text).table));
        }));
    }

    void spoiltTextGivesAWholeTableOrAnError() {
        QVERIFY(rc::check([] {
            std::string text = GeneratedLog::below(2) == 0
                                   ? GeneratedLog().text
                                   : "[{\"t\":0,\"p\":{\"x\":[1,2]}},\n{\"t\":1,\"s\":\"a\\n\"},\n{\"t\":2,\"p\":3}]";
            for (int edits = 1 + GeneratedLog::below(6); edits > 0; --edits)
                text[GeneratedLog::below(static_cast<int>(text.size()))] =
                    *rc::gen::elementOf(std::string("[]{},;:'\"\\#-e.\n\r\t 09\xFF"));
            Log log;
            if (const auto problem = attempt([&] { log = logOf(text); }))
                RC_ASSERT(problem->location.file.ends_with("log.csv"));
            for (const Channel& channel : log.table.channels)
                RC_ASSERT(channel.values.size() == log.table.axis.size());
            for (std::size_t row = 0; row < log.table.axis.size(); ++row)
                RC_ASSERT(log.table.axis.lengthOf(row) >= 0);
        }));
    }
};

SHAKEDOWN_SUITE(LogPropertyTest)

} // namespace shakedown::testing

#include "log_property_test.moc"
