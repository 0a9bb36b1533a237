#include "core/base/encoding.h"
#include "core/base/numbers.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class DelimitedLogTest : public QObject {
    Q_OBJECT

    static Log awkward(const std::string& name) {
        return LogReader(sourceFile("tests/data/logs/" + name + ".csv"), {}).read();
    }

private slots:
    void eachAwkwardFileGivesItsValues() {
        const std::vector<std::array<std::string, 4>> cases{
            {"semicolon_decimal_comma", "speed", "12.5 13.25 14", "a comma is the decimal mark"},
            {"dot_decimal_german_locale", "tipY", "0.05 1.45 2.38", "a point is the decimal mark"},
            {"bom_crlf", "time", "10 10.5 11", "the time is the column 't'"},
            {"preamble_lines", "speed", "8 9 10", "4: skipped lines 1 to 3"},
            {"units_row", "thrust", "2 62", "2: the units are on line 2"},
            {"time_out_of_order", "speed", "1 2 3 4", "4: time runs backwards on line 4"},
            {"duplicate_names", "x_2", "10 20", "'x' is used twice"},
            {"nan_infinity", "speed", "1 2 _ 4 _ 5", "2 values not finite"},
            {"unfinished_last_line", "speed", "1 2", "4: skipped line 4, which is unfinished"}};
        for (const auto& [name, channel, values, notice] : cases) {
            const Log log = awkward(name);
            COMPARE_TEXT(columnText(log.table, channel), values);
            VERIFY_CONTAINS(noticesText(log.notices), notice);
        }
        COMPARE_TEXT(headingsText(awkward("units_row").table), "speed[km/h] thrust[N]");
    }

    void oneLogHoweverItIsSaved() {
        const std::string plain = "t,Öl (°C),gear\n0,1000.5,N\n0.5,-2.25,D\n1,3e-7,D\n";
        const std::string windows = "t;Öl [°C];gear\r\n0;1.000,5;N\r\n0,5;-2,25;D\r\n1;3,00E-07;D\r\n";
        for (const std::string& text :
             Texts{plain, gzipped(plain), gzipped(plain.substr(0, 30)) + gzipped(plain.substr(30)), "\uFEFF" + windows,
                   encoded(plain, "utf-16le"), encoded(plain, "utf-16be"), gzipped(encoded(windows, "utf-16le")),
                   "sep=;\n" + windows + ";;\r\n;;\r\n",
                   "\"t\",\"Öl (°C)\",\"gear\"\r\"0\",\"1,000.5\",\"N\"\r\"0.5\",\"-2.25\",\"D\"\r\"1\",\"3e-7\",\"D\"",
                   "Run 7\n\nt\tÖl\tgear\ns\t°C\t-\n0\t1000.5\tN\n# pit\n0.5\t\u22122.25\tD\n\n1\t0.0000003\tD\n",
                   "# t Öl[°C] gear\n  0   1000.5  N\n0.5    -2.25  D\n  1     3e-7  D\n",
                   "t , Öl (°C) , gear,\r\r\n0 , +1000.5 , N,\r\r\n.5 , -2.25 , D,\r\r\n1. , 3E-7 , D,\r\r\n",
                   "t,Öl (°C),gear\n0,1000.5,N\n0.5,(2.25),D\n1,3e-7,D\n",
                   "t,Öl (°C),gear\n0,1000.5,N\n0.5,2.25-,D\n1,3e-7,D\n",
                   "t|Öl (°C)|gear\n0|1000.5|N\nt|Öl (°C)|gear\n0.5|-2.25|D\n1|3e-7|D\n\x1A"}) {
            const Table table = logOf(text).table;
            COMPARE_TEXT(headingsText(table) + ": " + columnText(table, "time") + ", " + columnText(table, "Öl") +
                             ", " + columnText(table, "gear"),
                         "Öl[°C] gear: 0 0.5 1, 1000.5 -2.25 " + exactText(3e-7) + ", N D D");
        }
    }

    void furtherHeaderRowsCompleteOrDescribeTheNames() {
        COMPARE_TEXT(headingsText(logOf(",pos,,vel,\nt,x,y,x,y\ns,m,m,m/s,m/s\n0,1,2,3,4\n1,2,3,4,5\n").table),
                     "pos.x[m] pos.y[m] vel.x[m/s] vel.y[m/s]");
        const Log typed = logOf("time,speed,rpm\nfloat,float,int32\n0,1.5,900\n1,2.5,950\n");
        COMPARE_TEXT(columnText(typed.table, "rpm"), "900 950");
        VERIFY_CONTAINS(noticesText(typed.notices), "line 2 is a further row of the header");
        COMPARE_TEXT(headingsText(logOf("t,q[0],sin(x),load (left),load (right)\n0,1,2,3,4\n").table),
                     "q[0] sin(x) load (left) load (right)");
    }

    void blanksAndNonFiniteValuesAreGapsAndNeverZeros() {
        const Log log = logOf("t,a,b\n0,1,\n1,,N/A\n2,-inf,null\n3,1.#QNAN,7\n4,#DIV/0!,8\n5,1e999,9\n6,2\n7,3,0\n");
        COMPARE_TEXT(columnText(log.table, "a"), "1 _ _ _ _ _ 2 3");
        COMPARE_TEXT(columnText(log.table, "b"), "_ _ _ 7 8 9 _ 0");
        QCOMPARE(log.findings.size(), 1U);
        VERIFY_CONTAINS(log.findings.front().message, "4 values not finite in 'a', first on line 4");
    }

    void textBecomesStatesAndAStrayWordAGap() {
        const Log log =
            logOf("t,note,on,v\n0,\"a, \"\"b\"\"\",TRUE,1.5\n1,\"two\nlines\",false,oops\n2,5\" pipe,true,2.5\n");
        COMPARE_TEXT(columnText(log.table, "note"), "a, \"b\" two\nlines 5\" pipe");
        QVERIFY(log.table.find("on")->info.isSwitch());
        COMPARE_TEXT(columnText(log.table, "v"), "1.5 _ 2.5");
        VERIFY_CONTAINS(noticesText(log.notices), "'oops' on line 3 is not a number");
    }

    void aColumnThatStartsLateOrALineFarDownIsStillRight() {
        std::string text =
            csvOf("v,event", 60'000, 0.01, [](double time) { return time == 590 ? "1.5,crash" : "2.5,"; });
        text = replaced(text, "\n580,2.5,", "\n580,2.5,,7,8");
        const Log log = logOf(text);
        QCOMPARE(log.table.axis.size(), 59'999U);
        QVERIFY(log.table.find("event")->info.states == Texts{"crash"});
        VERIFY_CONTAINS(noticesText(log.notices), "58002: skipped line 58002, with more cells");
    }

    void whatEnginesAndLibrariesPrintIsRead() {
        const std::vector<std::array<std::string, 3>> cases{
            {"Time,Position,Speed\n0,(1.0, 2.0, 3.0),7\n1,(4.0, 5.5, -6.0),8\n", "Position.y", "2 5.5"},
            {"Time,Position,Speed\n0,(1.0, 2.0, 3.0),7\n1,(4.0, 5.5, -6.0),8\n", "Speed", "7 8"},
            {"t,p\n0,\"[1, 2]\"\n1,\"[3, 4]\"\n", "p.x", "1 3"},
            {"t,v\n0ms,1.5 m/s\n20ms,2.5 m/s\n", "time", "0 0.02"},
            {"t,v\n0.0f,1.5f\n0.5f,2.5f\n", "v", "1.5 2.5"},
            {"\"time\",\"v\"\n\"1\",0,5\n\"2\",0.5,6\n\"3\",1,7\n", "v", "5 6 7"},
            {"t\trpm\n0\t998\n1\t999\n2\t1,000\n3\t1,001\n", "rpm", "998 999 1000 1001"},
            {"t\tv\n0\t99,875\n1\t100\n2\t100,125\n", "v", "99.875 100 100.125"}};
        for (const auto& [text, channel, values] : cases)
            COMPARE_TEXT(columnText(logOf(text).table, channel), values);
    }

    void aLaterHeaderWithOtherColumnsIsNeverMixedIn() {
        const std::string first = csvOf("x,y", 20, 1, [](double) { return "1,2"; });
        for (const std::string& second :
             {std::string("time,y,x\n20,2,1\n"), csvOf("x,y,z", 40, 1, [](double) { return "1,2,3"; })})
            VERIFY_CONTAINS(errorOf([&] { logOf(first + second); }), "log.csv:22: a new header here");
    }

    void everyGuessCanBeOverruled() {
        const std::string text = "a;b;c\n1;1.234;7\n2;2.345;8\n4;3.456;9\n";
        COMPARE_TEXT(columnText(logOf(text).table, "b"), "1.234 2.345 3.456");
        COMPARE_TEXT(columnText(logOf(text, choosing({{"decimal", "comma"}})).table, "b"), "1234 2345 3456");
        COMPARE_TEXT(columnText(logOf(text, choosing({{"time", "a"}, {"time_unit", "min"}})).table, "time"),
                     "60 120 240");
        COMPARE_TEXT(columnText(logOf(text, choosing({{"time", "none"}, {"frame_rate", 4.0}})).table, "time"),
                     "0 0.25 0.5");
        COMPARE_TEXT(
            columnText(logOf(text, choosing({{"data_line", 3.0}, {"names_line", 1.0}, {"units_line", 0.0}})).table,
                       "c"),
            "8 9");
        QVERIFY(logOf(text, choosing({{"text", Texts{"c"}}})).table.find("c")->info.states == (Texts{"7", "8", "9"}));
        COMPARE_TEXT(headingsText(logOf("t,Ã©\n0,1\n", choosing({{"encoding", "utf-8"}})).table), "Ã©");
        COMPARE_TEXT(headingsText(logOf("t,é\n0,1\n", choosing({{"encoding", "windows-1252"}})).table), "Ã©");
    }

    void whatCannotBeReadNamesLineAndCause() {
        std::string wide = "t";
        for (int column = 0; column < 10'001; ++column)
            wide += ",1";
        std::string damaged = gzipped(csvOf("v", 3000, 1, exactText));
        damaged.replace(40, 40, 40, 'x');
        const std::vector<std::pair<std::string, std::string>> cases{
            {"", "log.csv:1: the file is empty"},
            {"time,speed\n", "log.csv:1: there are no rows under this line yet"},
            {"a,b\nc,d\n", "log.csv:1: no row holds a number"},
            {"t,speed\n0,12,5\n1,13,25\n", "log.csv:2: this row has 3 cells under 2 names, so a comma may be both"},
            {std::string("\x89PNG\r\n\0\0\1", 9), "binary data"},
            {"PK\x03\x04rest", "save the sheet as CSV"},
            {"t,v\n0,1\n1,1\n2,1\n1e17,2\n", "log.csv:5: this time is more than"},
            {wide + "\n0" + wide.substr(1) + "\n", "more than 10000 columns"},
            {damaged, "the gzip data is damaged"}};
        for (const auto& [text, message] : cases)
            VERIFY_CONTAINS(errorOf([text = text] { logOf(text); }), message);
        VERIFY_CONTAINS(errorOf([] {
                            logOf("stamp,v\n0,1\n", choosing({{"time", "stmap"}}));
                        }),
                        "did you mean 'stamp'");
    }

    void readingReportsProgressAndStopsWhenCancelled() {
        Scratch scratch;
        LogReader reader(scratch.write("long.csv", csvOf("v", 400'000, 0.01, exactText)), {});
        std::stop_source stop;
        Numbers shares;
        const Log part = reader.read({stop.get_token(), [&](double share) {
                                          shares.push_back(share);
                                          stop.request_stop();
                                      }});
        QVERIFY(!part.whole);
        QVERIFY(part.table.axis.size() > 0);
        QVERIFY(part.table.axis.size() < 400'000);
        QVERIFY(shares.front() > 0);
        QVERIFY(shares.front() < 1);
        const Log whole = reader.read();
        QCOMPARE(whole.table.axis.size(), 400'000U);
        QVERIFY(sameBits(whole.table, LogReader(scratch.path("long.csv"), {}).read().table));
    }
};

SHAKEDOWN_SUITE(DelimitedLogTest)

} // namespace shakedown::testing

#include "delimited_log_test.moc"
