#include "core/base/encoding.h"
#include "core/base/numbers.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <QJsonArray>

#include <cmath>

namespace shakedown::testing {

class LogCommandsTest : public QObject {
    Q_OBJECT

    static QJsonObject channelIn(const QJsonObject& log, const QString& name) {
        for (const auto& channel : log["channels"].toArray())
            if (channel.toObject()["name"] == name)
                return channel.toObject();
        return {};
    }
    /// As a German spreadsheet on Windows would save it.
    static std::string inGerman(const std::string& bytes) {
        QString text = QString::fromStdString(decodeText(bytes, "")).remove('\r').replace('\n', "\r\n");
        text.replace(',', ';').replace(QRegularExpression("(?<=\\d)\\.(?=\\d)"), ",");
        return encoded(text.toStdString(), "utf-16le");
    }

private slots:
    void realLogsGiveTheirFiguresHoweverTheyAreSaved() {
        REQUIRE_SAMPLES();
        struct Facts {
            std::string file;
            int rows;
            double duration;
            QString channel;
            double least;
            double greatest;
            std::optional<double> mean;
        };
        Scratch scratch;
        for (const Facts& facts : std::vector<Facts>{
                 {"aim_racestudio3_kart", 503, 25.1, "GPS Speed", 31.8339, 76.7944, 53.8559},
                 {"cobb_accessport_wrx", 18'033, 1352.76, "RPM", 652, 5916, 2928.24},
                 {"plotjuggler_motor_data", 756, 0.755, "velocity", 0, 18.559, 14.2187},
                 {"px4_ulog2csv_vehicle_attitude_0", 6461, 68.914, "rollspeed", -2.7379277, 2.559339, std::nullopt}}) {
            const std::string file = sampleFile("logs/" + facts.file + ".csv");
            const QJsonObject log = runShakedown({"inspect", file, "--json"}).json();
            const QJsonObject channel = channelIn(log, facts.channel);
            QCOMPARE(log["rows"].toInt(), facts.rows);
            VERIFY_NEAR(log["duration"].toDouble(), facts.duration, 0.0005);
            VERIFY_NEAR(channel["min"].toDouble(missing), facts.least, 0.00005);
            VERIFY_NEAR(channel["max"].toDouble(), facts.greatest, 0.0005);
            if (facts.mean)
                VERIFY_NEAR(channel["mean"].toDouble(), *facts.mean, *facts.mean * 4e-6);
            for (const std::string& bytes : {inGerman(contentOf(file)), gzipped(contentOf(file))})
                QCOMPARE(runShakedown({"inspect", scratch.write("saved.csv", bytes), "--json"})["hash"], log["hash"]);
        }
    }

    void theHillsFormulasGiveTheSameOnItsOwnLog() {
        Scratch scratch;
        const std::string formulas =
            "channels: {kmh: speed * 3.6}\nmetrics:\n  cruise: mean(kmh, airborne == 0)\n"
            "  finish: first_time(state == \"finished\")\n  air: total(airborne)\n"
            "checks:\n  quick: cruise > 100\n  tame: speed < 30\n  whole: state != \"crashed\"\n";
        const std::string hill = scratch.write("hill.yaml", "simulation: hill\n" + formulas);
        for (const std::string log : {"race.csv", "race.jsonl"}) {
            const QJsonObject simulated = runShakedown({"run", hill, "--out", scratch.path(log), "--json"}).json();
            const Finished read = runShakedown(
                {"check", scratch.write("log.yaml", std::string(formulas).append("log: ").append(log)), "--json"});
            QCOMPARE(read.code, 1);
            for (const char* metric : {"cruise", "finish", "air"})
                VERIFY_NEAR(read["metrics"][metric].toDouble(), simulated["metrics"][metric].toDouble(missing), 1e-7);
            for (const int check : {0, 1, 2})
                QCOMPARE(read["checks"][check]["passed"], simulated["checks"][check]["passed"]);
            QCOMPARE(runShakedown({"compare", hill, scratch.path(log)}).code, 0);
        }
    }

    void aChoiceIsKeptInTheSceneOrGivenAsAFlag() {
        Scratch scratch;
        const std::string log = scratch.write("log.csv", "t,v\n0,1\n1,2\n2,3\n");
        const std::string scene = scratch.write("scene.yaml", "log: log.csv\nreading: {time_unit: ms}\n");
        QCOMPARE(runShakedown({"inspect", scene, "--json"})["duration"].toDouble(), 0.002);
        QCOMPARE(runShakedown({"inspect", log, "--read", "time_unit=min", "--json"})["duration"].toDouble(), 120.0);
        const Finished wrong =
            runShakedown({"check", scratch.write("bad.yaml", "log: log.csv\nreading:\n  seperator: tab\n")});
        QCOMPARE(wrong.code, 2);
        VERIFY_CONTAINS(wrong.err, "bad.yaml:3: ");
    }

    void eachFileGetsItsKind() {
        Scratch scratch;
        const std::vector<std::array<std::string, 3>> cases{
            {"a.csv", "t,x,y,z\n0,0,9,0\n1,30,8,40\n", "log"},
            {"b.csv", "x,y,z\n0,9,0\n30,8,40\n", "road"},
            {"c.txt", "speed rpm\n1 900\n2 950\n", "log"},
            {"d.json", "{\"t\": [0, 1, 2], \"v\": [4, 5, 6]}", "log"},
            {"e.json", "{\"gravity\": 9.81, \"gears\": [3.1, 2.2, 1.4]}", "tuning"}};
        for (const auto& [name, text, kind] : cases)
            COMPARE_TEXT(
                name + runShakedown({"inspect", scratch.write(name, text), "--json"})["kind"].toString().toStdString(),
                name + kind);
    }

    void aSlowLogIsWrittenSoThatItReadsBackAlike() {
        Scratch scratch;
        const std::string log = scratch.write("log.csv", csvOf("v", 100, 5, exactText));
        runShakedown({"run", log, "--read", "time_unit=s", "--out", scratch.path("out.csv")});
        QCOMPARE(runShakedown({"inspect", scratch.path("out.csv"), "--json"})["duration"].toDouble(), 495.0);
    }

    void textInALogNeverBecomesASpreadsheetFormula() {
        Scratch scratch;
        const std::string log = scratch.write("log.csv", "t,=name,v\n0,=1+1,-5\n1,@cmd,-6\n2,-x,-7\n");
        QCOMPARE(runShakedown({"run", log, "--out", scratch.path("out.csv")}).code, 0);
        COMPARE_TEXT(contentOf(scratch.path("out.csv")), "time (s),'=name,v\n0,'=1+1,-5\n1,'@cmd,-6\n2,'-x,-7\n");
        QCOMPARE(runShakedown({"compare", log, scratch.path("out.csv")}).code, 0);
        VERIFY_CONTAINS(runShakedown({"run", log, "--out", log}).err, "never overwrites its input");
    }
};

SHAKEDOWN_SUITE(LogCommandsTest)

} // namespace shakedown::testing

#include "log_commands_test.moc"
