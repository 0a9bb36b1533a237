#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class LogTimeTest : public QObject {
    Q_OBJECT

    static Log timed(const std::string& name, const Texts& times) {
        std::string text = "v;" + name + "\n";
        for (const std::string& time : times)
            text += "7;" + time + "\n";
        return logOf(text);
    }

private slots:
    void theUnitIsFoundFromNameStepOrForm() {
        const std::vector<std::tuple<std::string, Texts, std::string>> cases{
            {"Time (ms)", {"0", "1", "2"}, "0 0.001 0.002"},
            {"t_us", {"500", "1000", "1500"}, "0.0005 0.001 0.0015"},
            {"elapsed [min]", {"0", "0,5", "1"}, "0 30 60"},
            {"now", {"1000", "1016", "1033"}, "1 1.016 1.033"},
            {"timestamp", {"112000000", "112004000", "112008000"}, "112 112.004 112.008"},
            {"timestamp", {"1734269640000", "1734269640016", "1734269640033"}, "0 0.016 0.033"},
            {"time", {"1734269640.25", "1734269640.5", "1734269641"}, "0 0.25 0.75"},
            {"when", {"2024-12-15T13:34:59.5Z", "2024-12-15T14:35:00+01:00", "2024-12-15 13:35:01"}, "0 0.5 1.5"},
            {"Datum", {"31.12.2024 23:59:59", "01.01.2025 00:00:01", "01.01.2025 00:00:02"}, "0 2 3"},
            {"Date", {"12/31/2024 11:59 PM", "1/1/2025 12:00 AM", "1/1/2025 12:01 AM"}, "0 60 120"},
            {"Uhrzeit", {"23:59:59,5", "00:00:00,0", "00:00:00,5"}, "0 0.5 1"},
            {"time", {"0 days 23:59:59.5", "1 days 00:00:00", "1 days 00:00:01"}, "0 0.5 1.5"},
            {"Timestamp",
             {"2024.03.01-12.00.00:000", "2024.03.01-12.00.00:020", "2024.03.01-12.00.01:000"},
             "0 0.02 1"},
            {"Ticks", {"638400000000000000", "638400000000200000", "638400000000400000"}, "0 0.02 0.04"},
            {"Time", {"59:59.5", "00:00.0", "00:00.5"}, "0 0.5 1"},
            {"frame", {"0", "30", "60"}, "0 0.5 1"}};
        for (const auto& [name, times, seconds] : cases)
            COMPARE_TEXT(columnText(timed(name, times).table, "time"), seconds);
    }

    void nanosecondsSince1970KeepEveryDigit() {
        const Axis axis =
            timed("stamp_ns", {"1734269640123456789", "1734269640123456790", "1734269640123456792"}).table.axis;
        QCOMPARE(axis.between(0, 1), 1e-9);
        QCOMPARE(axis.between(1, 2), 2e-9);
        COMPARE_TEXT(axis.origin, "2024-12-15 13:34:00.123456789");
    }

    void aDayAndATimeInTwoColumnsAreOneClock() {
        const Log log = logOf("Date,Time,v\n2024-02-28,23:00:00,1\n2024-03-01,01:00:00,2\n2024-03-01,02:00:00,3\n");
        COMPARE_TEXT(columnText(log.table, "time"), "0 93600 97200");
    }

    void rosStampsAndSpreadsheetDaysAreTimes() {
        COMPARE_TEXT(
            columnText(logOf("stamp.sec,stamp.nanosec,v\n1700000000,500000000,1\n1700000001,0,2\n").table, "time"),
            "0 0.5");
        COMPARE_TEXT(columnText(logOf("Date,v\n45600,1\n45600.0001,2\n45600.0002,3\n").table, "time"), "0 8.64 17.28");
        QVERIFY(logOf("T,v\n20,1\n19,1\n21,1\n18,1\n22,1\n17,1\n").table.find("T"));
    }

    void aDoubtAboutDayAndMonthIsNamed() {
        VERIFY_CONTAINS(noticesText(timed("date", {"03/04/2024 10:00", "03/04/2024 10:01"}).notices),
                        "every day and month is 12 or less");
    }

    void withNoTimeEachRowIsAFrame() {
        const Log log = logOf("speed,rpm\n5,900\n3,950\n4,800\n");
        QCOMPARE(log.table.axis.at(2), 2 / 60.0);
        COMPARE_TEXT(headingsText(log.table), "speed rpm");
        VERIFY_CONTAINS(noticesText(log.notices), "no column looks like the time");
    }

    void repeatedUnorderedAndBlankTimesLoseNoSample() {
        const Log log = logOf("t,v\n0,1\n2,4\n2,5\n,6\n1,2\n1,3\n3,7\n");
        COMPARE_TEXT(columnText(log.table, "time"), "0 1 1 2 2 2 3");
        COMPARE_TEXT(columnText(log.table, "v"), "1 2 3 4 5 6 7");
        QCOMPARE(log.findings.size(), 1U);
        VERIFY_CONTAINS(log.findings.front().message, "backwards on line 6, from 2 to 1 s");
    }

    void newestFirstIsAnOrderAndNoFault() {
        const Log log = logOf("t,v\n3,30\n2,20\n1,10\n0,0\n");
        COMPARE_TEXT(columnText(log.table, "v"), "0 10 20 30");
        QVERIFY(log.findings.empty());
    }
};

SHAKEDOWN_SUITE(LogTimeTest)

} // namespace shakedown::testing

#include "log_time_test.moc"
