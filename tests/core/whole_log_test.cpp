#include "core/base/numbers.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// A choice about a log holds for the whole file, wherever the row that overturns it lies: among the first rows, past
/// those that are guessed from, or in a later block.
class WholeLogTest : public QObject {
    Q_OBJECT

    static std::string rowsOf(int count, const std::function<std::string(int)>& row) {
        std::string text;
        for (int i = 0; i < count; ++i)
            text += row(i) + "\n";
        return text;
    }

    /// `count` rows a second apart, from `first`.
    static std::string timed(int first, int count, const std::string& cells) {
        return rowsOf(count, [&](int i) { return std::to_string(first + i) + cells; });
    }

    static double greatest(const Log& log, const char* channel) {
        return log.table.find(channel)->values.extent().high;
    }

    static std::string failuresOf(const Log& log) {
        std::string kinds;
        for (const Finding& finding : log.findings)
            kinds += finding.fails() ? finding.kind + " at " + finding.where : "";
        return kinds;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<int>("early");
        for (const int rows : {30, 1'500, 50'000})
            QTest::addRow("%d rows first", rows) << rows;
    }

    void aLaterDateSettlesWhichNumberIsTheDay() {
        QFETCH_GLOBAL(int, early);
        const auto evening = [&](const std::string& day) {
            return rowsOf(early, [&](int i) {
                return day + QTime(0, 0).addSecs(i - early).toString("HH:mm:ss").toStdString() + ",5";
            });
        };
        for (const auto& [header, first, next, origin] :
             {std::tuple("time,v\n", "12/03/2024 ", "13/03/2024 ", "2024-03-12"),
              {"time,v\n", "03.12.2024 ", "03.13.2024 ", "2024-03-12"},
              {"time,v\n", "03/04/2024 ", "04/04/2024 ", "2024-04-03"},
              {"time,v\n", "03/04/2024 ", "03/05/2024 ", "2024-03-04"},
              {"date,time,v\n", "12/03/2024,", "13/03/2024,", "2024-03-12"}}) {
            const Log log = logOf(header + evening(first) + next + "00:00:00,99\n");
            QCOMPARE(log.table.axis.size(), early + 1U);
            QCOMPARE(log.table.axis.last(), 1.0 * early);
            VERIFY_CONTAINS(log.table.axis.origin, origin);
        }
        const std::string both = "time,v\n" + evening("13/03/2024 ") + "03/14/2024 00:00:00,99\n";
        VERIFY_CONTAINS(errorOf([&] { logOf(both); }), "the other way round");
        VERIFY_CONTAINS(errorOf([&] {
                            logOf(both, choosing({{"time_unit", "day-first"}}));
                        }),
                        "log.csv:" + std::to_string(early + 2));
    }

    void aLaterNumberSettlesTheDecimalMark() {
        QFETCH_GLOBAL(int, early);
        const auto read = [&](const std::string& first, const std::string& last) {
            return logOf("t;v;w\n" + timed(0, early, first) + timed(early, 1, last));
        };
        QCOMPARE(greatest(read(";990;0", ";1.050;0"), "v"), 1050);
        QCOMPARE(greatest(read(";990;0", ";1,050;0"), "v"), 1050);
        QCOMPARE(greatest(read(";1;0", ";1.050;0"), "v"), 1.05);
        QCOMPARE(greatest(read(";1.050;0", ";2,5;0"), "v"), 1050);
        QCOMPARE(greatest(read(";1.050;0", ";1.050;2,5"), "v"), 1050);
        QCOMPARE(greatest(read(";1,050;0", ";2.5;0"), "v"), 1050);
        VERIFY_CONTAINS(errorOf([&] { read(";1.5;0", ";2,5;0"); }),
                        "log.csv:" + std::to_string(early + 2) + ": the decimal mark of '2,5'");
    }

    void aChangeOfUnitsOrColumnsIsRefusedAtItsLine() {
        QFETCH_GLOBAL(int, early);
        const std::vector<std::array<std::string, 5>> changes{
            // The header and the cells before; the same after; and the cause.
            {"t (s),v (m/s)\n", ",10", "t (s),v (km/h)\n", ",36", "from 'm/s' to 'km/h'"},
            {"t (s),v\n", ",10", "t (ms),v\n", ",36", "from 's' to 'ms'"},
            {"# t (s),v (m/s)\n", ",10", "# t (s),v (km/h)\n", ",36", "from 'm/s' to 'km/h'"},
            {"t,v\ns,m/s\n", ",10", "s,km/h\n", ",36", "from 'm/s' to 'km/h'"},
            {"t,v\n", ",10 m/s", "", ",36 km/h", "from 'm/s' to 'km/h'"},
            {"t,v (m/s)\n", ",10", "", ",36 km/h", "from 'm/s' to 'km/h'"},
            {"t,v_ms\n", ",10", "t,v_kmh\n", ",36", "other columns"},
            {"t,v\n", ",10", "time,speed\n", ",36", "other columns"},
            {"t,a,b\n", ",1,2", "t,b,a\n", ",2,1", "other columns"},
            {"t,v\n", ",0.5", "", ",0.5,3", "more cells"},
            {"t,v\n", ",10", "", ";36", "in a different format from the first rows"}};
        for (const auto& [header, before, later, after, cause] : changes) {
            const std::string start = header + timed(0, early, before);
            const std::string error = errorOf([&, rest = later + timed(early, 5, after)] { logOf(start + rest); });
            VERIFY_CONTAINS(error, "log.csv:" + std::to_string(std::ranges::count(start, '\n') + 1) + ": ");
            VERIFY_CONTAINS(error, cause);
        }
        const auto json = [](int first, int count, const std::string& key) {
            return rowsOf(count, [&](int i) { return "{\"t\":" + std::to_string(first + i) + ",\"" + key + "\":1}"; });
        };
        VERIFY_CONTAINS(
            errorOf([&] { logOf(json(0, early, "v (m/s)") + json(early, 5, "v (km/h)"), {}, "log.jsonl"); }),
            "log.jsonl:" + std::to_string(early + 1) + ": the unit of 'v'");
    }

    void aShortRunUnderAnotherHeaderIsNoPreamble() {
        QFETCH_GLOBAL(int, early);
        for (const std::string first : {"t (s),v (km/h)\n0,99\n1,99\n", "t,v,w\n0,99,1\n", "0;99\n1;99\n2;99\n3;99\n"})
            QVERIFY2(errorOf([&] { logOf(first + "t (s),v (m/s)\n" + timed(5, early, ",5")); }) != "(no error)",
                     first.c_str());
    }

    void aLostRowIsAFailure() {
        QFETCH_GLOBAL(int, early);
        const std::string line = "lost_rows at line " + std::to_string(early + 2);
        for (const std::string torn : {"7,58,99", "7.1.2,99", "ERR,99", "7;99"})
            COMPARE_TEXT(failuresOf(logOf("t,v\n" + timed(0, early, ",5") + torn + "\n" + timed(early, 5, ",5"))),
                         line);
        const std::string rows = rowsOf(early + 1, [](int i) { return "{\"t\":" + std::to_string(i) + ",\"v\":5}"; });
        for (const std::string torn : {"{\"t\":7,\"v\":99", "LOG {\"t\":7,\"v\":99}", "{\"t\":\"late\",\"v\":99}"})
            COMPARE_TEXT(failuresOf(logOf(rows + torn + "\n{\"t\":1e5,\"v\":5}\n", {}, "log.jsonl")), line);
        COMPARE_TEXT(failuresOf(logOf("t,a,b\n" + timed(0, early, ",1,2") + timed(early, 12, ",2"))),
                     "lost_column at line " + std::to_string(early + 2));
    }

    void titlesCommentsFootersAndAnUnfinishedLineAreSkipped() {
        QFETCH_GLOBAL(int, early);
        const std::string top = "Session of the day\nLap,1\nt (s),v (m/s)\n";
        const Log log =
            logOf(top + timed(0, early, ",5") + "# 7,99\nPaused, by the player, at lap 2\n2024-03-01 10:00:00\n" +
                  replaced(top, "1", "2") + timed(early, 5, ",5") + "Total,250\n99");
        QCOMPARE(log.table.axis.size(), early + 5U);
        QCOMPARE(greatest(log, "v"), 5);
        COMPARE_TEXT(failuresOf(log), "");
    }

    void wordsAtTheStartDoNotMakeNumbersIntoStates() {
        QFETCH_GLOBAL(int, early);
        const Log log = logOf("t,v\n" + timed(0, early, ",waiting") + rowsOf(early + 1, [&](int i) {
                                  return std::to_string(early + i) + "," + exactText(i + 0.5);
                              }));
        QVERIFY(log.table.find("v")->info.states.empty());
        QCOMPARE(greatest(log, "v"), early + 0.5);
    }
};

SHAKEDOWN_SUITE(WholeLogTest)

} // namespace shakedown::testing

#include "whole_log_test.moc"
