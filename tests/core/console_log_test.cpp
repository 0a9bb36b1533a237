#include "core/base/text.h"
#include "runner/load/file_kind.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// Logs that are no tidy table, and texts that are no log.
class ConsoleLogTest : public QObject {
    Q_OBJECT

private slots:
    void labelsNameTheChannels() {
        for (const std::string line :
             {"speed: A, rpm: N", "speed:A,rpm:N", "speed=A rpm=N", "speed = A; rpm = N", "speed: A\nrpm: N",
              "main.js:12 speed: A rpm: N", "speed: A\trpm: N game.ts:7:3", "[info] speed: A m/s | rpm: N",
              "debug: speed: A rpm: N", "info:root:speed: A, rpm: N", "game - warning - speed: A rpm: N",
              "I Unity   : speed: A, rpm: N", "speed: A *C\trpm: N %",
              "speed: \x1B[33mA\x1B[39m rpm: \x1B[33mN\x1B[39m"}) {
            std::string text = "Game started\n";
            for (const auto& [speed, rpm] : {std::pair("1.5", "900"), {"-2", "1000"}, {"3e1", "1100"}})
                text += replaced(replaced(line, "A", speed), "N", rpm) + "\n";
            const Table table = logOf(text, {}, "console.log").table;
            COMPARE_TEXT(line + columnText(table, "speed"), line + "1.5 -2 30");
            COMPARE_TEXT(line + columnText(table, "rpm"), line + "900 1000 1100");
        }
    }

    void aPrefixIsTheTimeAndAValueMayBeWordsOrAVector() {
        const Log log = logOf("12:00:00.000 -> top speed: 1,5, state: in air, pos: (1.0, 2.0)\nError: no sound\n"
                              "12:00:00.500 -> top speed: 2,5, state: landed, pos: (3.0, 4.0)\n"
                              "12:00:01.000 -> top speed: 3,5, state: landed, pos: (5.0, 6.0)\n");
        COMPARE_TEXT(columnText(log.table, "time"), "0 0.5 1");
        COMPARE_TEXT(columnText(log.table, "top speed"), "1.5 2.5 3.5");
        COMPARE_TEXT(columnText(log.table, "state"), "in air landed landed");
        COMPARE_TEXT(columnText(log.table, "pos.y"), "2 4 6");
        VERIFY_CONTAINS(noticesText(log.notices), "skipped line 2");
    }

    void noRowIsCutInTwoBetweenBlocks() {
        std::string text;
        for (int row = 0; row < 50'000; ++row)
            text += "x: " + std::to_string(row % 7) + "\ny: " + std::to_string(row % 7) + "\n";
        const Table table = logOf(text).table;
        QCOMPARE(table.axis.size(), 50'000U);
        QVERIFY(columnText(table, "x") == columnText(table, "y"));
    }

    void aValueThatCannotBePlacedIsAFailure() {
        const std::string rows = csvOf("v", 300, 1, [](double) { return "1"; });
        std::string pairs;
        for (int row = 0; row < 300; ++row)
            pairs += "speed: 1\n";
        for (const std::string& text : {replaced(rows, "\n0,", "\nstart,"), replaced(rows, "\n100,1", "\n100 999"),
                                        joined({pairs, pairs}, "Oops speed: 999\n"),
                                        std::string("t,v,note\n0,1,a\n1,1,\"big\n2,999,b\n3,1,17\"\n4,1,c\n")})
            QVERIFY2(std::ranges::count(logOf(text).findings, "lost_rows", &Finding::kind) == 1,
                     text.substr(0, 30).c_str());
    }

    void numbersAreReadThoughTheirCodePageIsNotNamed() {
        const Table table = logOf(encoded("t;v;oil\n0;1\u00A0234,5;20°C\n1;2,5;21°C\n", "windows-1252")).table;
        COMPARE_TEXT(columnText(table, "v") + ", " + columnText(table, "oil"), "1234.5 2.5, 20 21");
    }

    void aHashStartsARowOnlyAmongWords() {
        COMPARE_TEXT(columnText(logOf("k,time\n#1,0\n#2,1\nb,2\nc,3\n").table, "k"), "#1 #2 b c");
        COMPARE_TEXT(columnText(logOf("colour,t\n#ff0000,0\n#00ff00,1\n").table, "time"), "0 1");
        COMPARE_TEXT(columnText(logOf("t,v\n#0,9\n1,2\n#2,9\n3,4\n").table, "v"), "2 4");
    }

    void datesAreReadAsProgramsWriteThem() {
        for (const std::string form :
             {"20240301T11000NZ", "2024-03-01T12:00:0N+01:00[Europe/Paris]", "2024-03-01 11:00:0N UTC",
              "2024-W09-5T11:00:0N", "2024-061T06:00:0N-05",
              "Fri Mar 01 2024 12:00:0N GMT+0100 (Central European Standard Time)", "\"Fri, 01 Mar 2024 11:00:0N GMT\"",
              "01/Mar/2024:12:00:0N +0100", "\"March 1, 2024 11:00:0N\u202FAM\"", "2024.03.01-11.00.0N:000",
              "Fri Mar  1 11:00:0N 2024", "2024-03-01 12:00:0N +0100 CET", "2024:03:01 11:00:0N", "2024030111000N",
              "\"2024-03-01 11:00:0N,000\""}) {
            const auto row = [&](const char* second) { return replaced(form, "0N", second) + ",1\n"; };
            const Table table = logOf("time,v\n" + row("00") + row("01") + row("02")).table;
            COMPARE_TEXT(form + columnText(table, "time") + " " + table.axis.origin,
                         form + "0 1 2 2024-03-01 11:00:00");
        }
        COMPARE_TEXT(columnText(logOf("time,v\n01:59:59+01:00,0\n03:00:01+02:00,1\n").table, "time"), "0 2");
        for (const std::string name : {"date", "Timestamp"}) {
            const Table sheet = logOf(name + ",v\n45356.4166666667,1\n45356.4166782407,2\n45356.4166898148,3\n").table;
            COMPARE_TEXT(columnText(sheet, "time") + " " + sheet.axis.origin, "0 1 2 2024-03-05 10:00:00");
        }
    }

    void textThatIsNoTableIsNoLog() {
        Scratch scratch;
        const auto errorFor = [&](const std::string& name, const std::string& text) {
            std::vector<Diagnostic> notices;
            return errorOf([&] { kindOf(scratch.write(name, text), notices); });
        };
        for (const char* name : {"kart.tres", "main.tscn", "project.godot", "kart.gd"})
            VERIFY_CONTAINS(errorFor(name, "mass = 180.0\ngrip = 0.8\n"), "this is a Godot file");
        for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
                 {"a.py", "1, 2\n3, 4\n"},
                 {"b.cfg", "[car]\nmass = 1\n[boat]\nmass = 2\n[bus]\nmass = 3\n"},
                 {"a.defs", "GROUP tty\nPERM 600\nMASK 22\nDAYS 9\n"},
                 {"a.cfg", "[car]\nmass = 180.0\ngrip = 0.8\nwheels = 4\n"},
                 {"notes.txt",
                  "We met on day 1 and talked.\nThe car has 4 wheels now.\nIt was 12 degrees outside today.\n"},
                 {"build.log", "Compiling 3 files\nLinking took 2 seconds\nDone with 0 errors\n"}})
            VERIFY_CONTAINS(errorFor(name, text), "this is not a scene");
        for (const char* text : {"0 1.5\n1 2.5\n", "Run 7\nt;state;v\n0;idle;1\n1;run;2\n", "v: 1\nv: 2\n"})
            COMPARE_TEXT(errorFor("a.txt", text), "(no error)");
    }
};

SHAKEDOWN_SUITE(ConsoleLogTest)

} // namespace shakedown::testing

#include "console_log_test.moc"
