#include "core/base/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QXmlStreamReader>

namespace shakedown::testing {

class LaunchesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    /// Its walls hold a car that drives, but not one that flies.
    Finished run(const std::string& command, const Texts& more) {
        Yard yard(1);
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 300);
        yard.walls(0, 1, "<b>rail's");
        Texts arguments{command,
                        m_scratch.write("my <yard>.obj", yard.obj()),
                        "--start=" + yard.listed({0, 0, 0}),
                        "--outside",
                        "lawn",
                        "--set",
                        "launch.places=3",
                        "--set",
                        "launch.drops=4",
                        "--set",
                        "launch.bearing_step=45"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return runShakedown(arguments, {"DISPLAY="});
    }

private slots:
    void windingChangesNothingForTheCar() {
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.walls(0, 12);
        const auto launched = [&](const QString& face) {
            const std::string obj = QString::fromStdString(yard.obj()).replace("f -4 -3 -2 -1", face).toStdString();
            std::ignore =
                runShakedown({"audit", m_scratch.write("wound.obj", obj), "--start=0,0,0", "--launches", "--set",
                              "launch.places=2", "--set", "launch.drops=2", "--out", m_scratch.path("wound.csv")});
            return contentOf(m_scratch.path("wound.csv"));
        };
        const std::string inward = launched("f -4 -3 -2 -1");
        QVERIFY(split(inward, '\n').size() > 100);
        COMPARE_TEXT(launched("f -2 -3 -4\nf -1 -2 -4"), inward);
    }

    void theAuditReportsInEveryFormAndEachEscapeReplays() {
        QCOMPARE(run("audit", {}).code, 0);
        const Finished audit = run("audit", {"--launches", "--json", "--junit", m_scratch.path("a.xml"), "--html",
                                             m_scratch.path("a.html"), "--out", m_scratch.path("a.csv")});
        QCOMPARE(audit.code, 1);
        QVERIFY(audit["launches"]["total"] == 174);
        QVERIFY(audit["drops"]["total"] == 4);
        QVERIFY(audit["launches"]["escaped"].toInt() > 5);
        QVERIFY(audit["car"].toString().contains("1300 kg"));
        QVERIFY(audit["exits"][0]["leak"].isNull());
        QVERIFY(audit["exits"][0]["way"] == "over");
        QCOMPARE(split(contentOf(m_scratch.path("a.csv")), '\n').size(), 180U);

        QXmlStreamReader junit(QByteArray::fromStdString(contentOf(m_scratch.path("a.xml"))));
        while (!junit.atEnd())
            junit.readNext();
        QVERIFY(!junit.hasError());
        VERIFY_CONTAINS(contentOf(m_scratch.path("a.xml")), "failures=\"1\"");
        const std::string page = contentOf(m_scratch.path("a.html"));
        VERIFY_CONTAINS(page, "&lt;b&gt;rail's");
        VERIFY_CONTAINS(page, "data:image/png;base64,");
        QVERIFY(page.find("<yard>") == std::string::npos);
        QVERIFY(page.find("http:") == std::string::npos);

        const QJsonValue escape = audit["not_contained"][0];
        const std::string number = std::to_string(escape["number"].toInt());
        QCOMPARE(run("audit", {"--launch", number, "--json"})["launch"], escape);
        QCOMPARE(run("run", {"--launch", number, "--json", "--out",
                             m_scratch.path("sub/l.shake")})["tables"]["launch"][0]["hash"],
                 escape["hash"]);
        QCOMPARE(runShakedown({"replay", m_scratch.path("sub/l.shake")}).code, 0);
    }

    void theReplayCommandWorksInAShell() {
        const std::string text = run("audit", {"--launches"}).out;
        const std::size_t from = text.find("one: shakedown ") + 15;
        const std::string words = text.substr(from, text.find(" --launch NUMBER") - from);
        VERIFY_CONTAINS(runProgram("sh", {"-c", "\"$0\" audit " + words + " --launch 2", shakedownProgram()}).out,
                        "Launch 2 ");
    }

    void sealingRisesOverTheHighestFlights() {
        const Texts steep{"--set", "launch.ramp_angle=25", "--launches", "--json"};
        const auto with = [&](Texts more) {
            more.insert(more.end(), steep.begin(), steep.end());
            return run("audit", more);
        };
        const int overPlainSeal = with({"--set", "seal.apply=true"})["causes"]["seal"].toInt();
        const Finished raised = with({"--seal", m_scratch.path("s.glb")});
        QVERIFY(overPlainSeal > 5);
        QVERIFY(!raised["seal_against"].toArray().isEmpty());
        QVERIFY(raised["as_drawn"]["launches"]["escaped"].toInt() >= overPlainSeal);
        QCOMPARE(raised["launches"]["escaped"].toInt(), 0);
    }

    void badRequestsAreRefusedBeforeAnyLaunch() {
        for (const auto& [flags, message] :
             {std::pair(Texts{"--quick"}, "add --launches"),
              {{"--launch", "179"}, "they go from 1 to 178"},
              {{"--launch", "x"}, "whole number"},
              {{"--launches", "--html", "a.pdf"}, "end this name in .html"},
              {{"--launches", "--set", "launch.places=10000", "--set", "launch.bearing_step=1"},
               "from 1 to 1000000"}}) {
            const Finished refused = run("audit", flags);
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.err, message);
        }
        const Finished lorry = run("audit", {"--launches", "--json", "--set", "car.length=25", "--set", "car.width=6",
                                             "--set", "reach.car_width=0.5", "--set", "car.wheelbase=1", "--set",
                                             "launch.drops=0", "--set", "car.clearance=0.05", "--scale", "0.5"});
        QVERIFY(lorry.code == 1);
        QVERIFY(lorry["launches"]["no_room"] == 174);
    }
};

SHAKEDOWN_SUITE(LaunchesTest)

} // namespace shakedown::testing

#include "launches_test.moc"
