#include "core/base/numbers.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <filesystem>

namespace shakedown::testing {

class LogFollowingTest : public QObject {
    Q_OBJECT

private slots:
    void aLineIsHeldBackWhileItMayStillGrow() {
        Scratch scratch;
        const std::string file = scratch.write("live.csv", "t,v\n0,1\n1,2\n");
        LogReader reader(file, {}, std::chrono::milliseconds(500));
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2");
        appendTo(file, "2,3\n3,4");
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2 3");
        QVERIFY(reader.holdsBackALine());
        QTRY_VERIFY(columnText(reader.read().table, "v") == "1 2 3 4");
        appendTo(file, "5\n");
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2 3 45");
    }

    void aLongLogGrowsWithoutBeingReadAgain() {
        Scratch scratch;
        const std::string file = scratch.write("live.csv", csvOf("v", 50'000, 1, exactText));
        LogReader reader(file, {});
        const Column before = reader.read().table.channels.front().values;
        appendTo(file, "50000,-1\n");
        const Column after = reader.read().table.channels.front().values;
        QCOMPARE(after[50'000], -1.0);
        QCOMPARE(after.chunk(0).data(), before.chunk(0).data());
    }

    void rowsThatCarryOnAfterARotationJoinTheOld() {
        Scratch scratch;
        const std::string file = scratch.write("live.csv", "t,v\n0,1\n1,2\n");
        LogReader reader(file, {});
        reader.read();
        appendTo(file, "2,3\n");
        std::filesystem::rename(file, file + ".1");
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2 3");
        overwrite(file, "t,v\n3,4\n");
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2 3 4");
        overwrite(file, ""); // As logrotate's copytruncate does, after which the game writes no header.
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2 3 4");
        appendTo(file, "4,5\n5,6\n");
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2 3 4 5 6");
        appendTo(file, "6,7\n");
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2 3 4 5 6 7");
    }

    void aNewRunInTheSameFileStartsAgain() {
        Scratch scratch;
        const std::string file = scratch.write("live.csv", "t,v\n0,1\n1,2\n");
        LogReader reader(file, {});
        reader.read();
        overwrite(file, "t,w\n0,7\n1,8\n2,9\n"); // It is already longer than the old.
        const Log log = reader.read();
        COMPARE_TEXT(headingsText(log.table) + ": " + columnText(log.table, "w"), "w: 7 8 9");
        VERIFY_CONTAINS(noticesText(log.notices), "starts again");
    }

    void jsonIsFollowedToo() {
        Scratch scratch;
        const std::string file = scratch.write("live.jsonl", "{\"t\":0,\"v\":1}\n");
        LogReader reader(file, {});
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1");
        appendTo(file, "{\"t\":1,\"v\":2,\"w\":5}\n{\"t\":2,");
        COMPARE_TEXT(columnText(reader.read().table, "w"), "_ 5");
        appendTo(file, "\"v\":3}\n");
        COMPARE_TEXT(columnText(reader.read().table, "v"), "1 2 3");
    }
};

SHAKEDOWN_SUITE(LogFollowingTest)

} // namespace shakedown::testing

#include "log_following_test.moc"
