#include "core/base/text.h"
#include "tests/support/pages.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace shakedown::testing {

class ReplayPageTest : public QObject {
    Q_OBJECT

    /// Writes the replay of `file`, and returns what the steps read from it.
    static QStringList shown(Scratch& scratch, Texts arguments, const std::string& steps, int code = 0) {
        arguments.insert(arguments.begin(), {"run", "--out", scratch.path("bug.html")});
        const Finished written = runShakedown(arguments);
        const Finished visit = visitPage(scratch.path("bug.html"), "[" + steps + "]");
        [&] {
            QVERIFY2(written.code == code, written.err.c_str());
            QVERIFY2(visit.code == 0, visit.err.c_str());
            QVERIFY2(visit["errors"].toArray().isEmpty(), visit.out.c_str());
            QCOMPARE(visit["requests"].toArray().size(), 1);
        }();
        QStringList results = visit["results"].toVariant().toStringList();
        results.resize(8);
        return results;
    }

    /// The page, with each of its files unpacked.
    static QByteArray everythingIn(const std::string& page) {
        QByteArray all = QByteArray::fromStdString(contentOf(page));
        for (const auto& match : QRegularExpression("octet-stream[^>]*>([^<]*)").globalMatch(QString::fromUtf8(all)))
            all += qUncompress(QByteArray("\0\1\0\0", 4) + QByteArray::fromBase64(match.captured(1).toLatin1()));
        return all;
    }

private slots:
    void itOpensAtTheFaultAndPlaysOn() {
        Scratch scratch;
        const Texts arguments{sourceFile("scenes/slide.yaml"), "--preset=live-normal"};
        const QStringList seen =
            shown(scratch, arguments,
                  R"(["text","output"],["text","details[open]"],["press","ArrowLeft"],["text","output"],
                                          ["text",".key"],["click","Play"],["advance",1],["text","output"],
                                          ["evaluate","'' + document.querySelectorAll('.stage canvas').length"])");
        const Outcome outcome = runOnce(setupOf(arguments[0], {.preset = "live-normal"}));
        const double time = *findingsOf(outcome, "folded").front().time;
        QVERIFY2(seen[1].contains("has folded"), qPrintable(seen[1]));
        QCOMPARE(seen[0].toStdString(), fixedText(time, 3) + " s");
        QCOMPARE(seen[2].toStdString(), fixedText(time - 1.0 / 60, 3) + " s");
        QCOMPARE(seen[3].simplified(), "lattice.folded_cells 0");
        QCOMPARE(seen[4], seen[0]); // The run ends at the fold.
        QCOMPARE(seen[5], "1");
    }

    void aLongLogKeepsItsSpikeAndItsTextStaysText() {
        Scratch scratch;
        std::string log = "time,speed,<img src=x onerror=alert(1)>\n";
        for (int row = 0; row < 100'000; ++row)
            log += exactText(row / 100.0) + (row == 77'777 ? ",99," : ",1,") + std::to_string(row % 7) + "\n";
        const std::string file = scratch.write("lap.csv", log);
        const QStringList seen =
            shown(scratch, {file}, R"(["text",".plots"],["evaluate","'' + document.images.length"])");
        QVERIFY2(seen[0].contains("img src"), qPrintable(seen[0]));
        QCOMPARE(seen[1], "0");
        const double spike = 99;
        QVERIFY(everythingIn(scratch.path("bug.html"))
                    .contains(QByteArray(reinterpret_cast<const char*>(&spike), sizeof spike)));
    }

    void aGamesSourceAndFoldersAreLeftOut() {
        Scratch scratch;
        const std::string scene = writeBrowserGame(scratch, R"(const SECRET_SAUCE = 31337; const ball = {x: 0, y: 0}
            function update(now) { ball.x = now / 10 + SECRET_SAUCE % 2; ball.y = now / 20 }
            setTimeout(() => { throw new Error('no /home/ann/secret/level.json at 3 m/s or km/h, ' + location.href) }, 500))");
        const QStringList seen = shown(scratch, {scene}, R"(["text",".findings"],["text",".plots"])", 2);
        QVERIFY2(seen[0].contains("no level.json at 3 m/s or km/h"), qPrintable(seen[0]));
        QVERIFY2(seen[1].contains("ball."), qPrintable(seen[1]));
        const QByteArray all = everythingIn(scratch.path("bug.html"));
        QVERIFY(all.contains("level.json"));
        for (const std::string& secret : Texts{"SECRET_SAUCE", "/ann/", "127.0.0.1", "localhost", scratch.path("")})
            QVERIFY2(!all.contains(secret.c_str()), secret.c_str());
    }
};

SHAKEDOWN_SUITE(ReplayPageTest)

} // namespace shakedown::testing

#include "replay_page_test.moc"
