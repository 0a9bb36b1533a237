#include "core/base/text.h"
#include "tests/support/project.h"
#include "tests/support/suite.h"

#include <QProcess>

#include <unistd.h>

#include <sys/stat.h>

namespace shakedown::testing {

/// Every command that writes, on a disk that refuses its first write, then its second, and so on.
class RefusedWritesTest : public QObject {
    Q_OBJECT

    using Files = std::map<std::string, std::string>;

    static Texts failingAt(const Project& project, int call, bool onward) {
        return {"LD_PRELOAD=" +
                    std::filesystem::path(shakedownProgram()).replace_filename("libfailing_disk.so").string(),
                "FAILING_FOLDER=" + std::filesystem::canonical(project.path("")).string(),
                "FAILING_CALL=" + std::to_string(call), onward ? "FAILING_ONWARD=1" : "FAILING_ONWARD="};
    }

    /// In place, so that hard links stay.
    static void restore(Project& project, const Files& wanted) {
        for (const auto& [name, bytes] : project.files())
            if (!wanted.contains(name))
                std::filesystem::remove(project.path(name));
        for (const auto& [name, bytes] : wanted)
            project.write(name, bytes);
    }

    /// What is wrong with `now`, after a run that was refused. Once one file has been renamed into place, a refusal of
    /// the next cannot take that back.
    static std::string damageIn(const Files& now, const Files& before, const Files& after, bool mayBeNew) {
        for (const auto& [name, bytes] : now) {
            const bool isOld = before.contains(name) && before.at(name) == bytes;
            const bool isNew = after.contains(name) && after.at(name) == bytes;
            if (!isOld && !(isNew && mayBeNew) && name.find(".incomplete") == std::string::npos)
                return name + " is neither as it was nor gone";
        }
        const auto lost = std::ranges::find_if(before, [&](const auto& file) { return !now.contains(file.first); });
        return lost == before.end() ? "" : lost->first + " is gone";
    }

private slots:
    void eachLeavesTheOldFilesWhole_data() {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("outputs");
        const auto row = [](const char* line, const char* outputs, const char* setUp = "") {
            QTest::newRow(line) << setUp << line << outputs;
        };
        row("set tuning.yaml gravity=1.1", "");
        row("set hill.yaml cart.rolling=0.2 seconds=2", "");
        row("fit hill.yaml --vary cart.rolling=0.15:0.3 --target top=1~1000 --write", "");
        row("export tuning.yaml --to t.json --to t.ts --to t.h --force", "t.json t.ts t.h");
        row("new game", "");
        row("check hill.yaml --junit j.xml --force", "j.xml");
        row("run hill.yaml --out o.csv --force", "o.csv");
        row("run a.csv --out o.jsonl --force", "o.jsonl");
        row("run a.csv --out o.shake --force", "o.shake");
        row("compare a.csv a.csv --out d.csv --force", "d.csv");
        row("replay r.shake --out d.csv --force", "d.csv", "run hill.yaml --out r.shake");
        row("audit yard.yaml --seal s.glb --junit j.xml --force", "s.glb s.net.json j.xml");
        row("audit yard.yaml --map m.png --html h.html --force", "m.png h.html");
        row("audit yard.yaml --launches --quick --out l.csv --force", "l.csv");
        row("audit yard.yaml --launches --quick --shard 1/4 --out l.part --fresh", "",
            "audit yard.yaml --launches --quick --shard 2/4 --out l.part");
        row("bake scan.xyz --out f.json --out f.glb --labels l.txt --force", "f.json f.f32 f.png f.glb l.txt");
        row("bake scan.xyz --map m.png --force", "m.png");
        row("sweep hill.yaml --seeds 2 --out s.csv --force", "s.csv");
        row("sweep hill.yaml --seeds 2 --out s.part --fresh", "", "sweep hill.yaml --seeds 3 --out s.part");
        row("merge s.part --out s.json --force", "s.json", "sweep hill.yaml --seeds 2 --out s.part");
        row("shot tuning.yaml --size 320x240 --out s.png --force", "s.png");
    }

    void eachLeavesTheOldFilesWhole() {
        QFETCH(QString, setUp);
        QFETCH(QString, line);
        QFETCH(QString, outputs);
        Project project;
        if (!setUp.isEmpty())
            QCOMPARE(project.run(setUp.toStdString()).code, 0);
        for (const QString& name : outputs.split(' ', Qt::SkipEmptyParts))
            project.write(name.toStdString(), "what was there\n");
        const Files before = project.files();
        const Finished healthy = project.run(line.toStdString());
        QVERIFY2(healthy.code == 0, healthy.err.c_str());
        const Files after = project.files();
        QVERIFY(after != before);

        for (const bool onward : {false, true}) {
            for (int call = 1;; ++call) {
                restore(project, before);
                const Finished ended = project.run(line.toStdString(), failingAt(project, call, onward));
                const std::string context = "call " + std::to_string(call) + ": " + ended.err;
                if (ended.err.find("[refused") == std::string::npos) {
                    QVERIFY2(call > 3, context.c_str());
                    QVERIFY2(ended.code == 0, context.c_str());
                    break;
                }
                QVERIFY2(ended.code == 2, context.c_str());
                const bool isRename = ended.err.find("[refused rename") != std::string::npos;
                const std::string damage = damageIn(project.files(), before, after, isRename);
                QVERIFY2(damage.empty(), joined({damage, context}, ", at ").c_str());
            }
        }
    }

    void aFileWithAHardLinkIsWholeToo() {
        for (const bool onward : {false, true}) {
            for (int call = 1;; ++call) {
                Project project;
                std::filesystem::create_hard_link(project.path("tuning.yaml"), project.path("twin.yaml"));
                const std::string old = project.read("tuning.yaml");
                const Finished ended = project.run("set tuning.yaml gravity=1", failingAt(project, call, onward));
                if (ended.code == 0) {
                    QVERIFY2(call > 8, ended.err.c_str());
                    QVERIFY2(ended.err.empty(), ended.err.c_str());
                    COMPARE_TEXT(project.read("twin.yaml"), replaced(old, "9.81", "1.0"));
                    break;
                }
                // If even putting it back is refused, the message names the copy that holds it.
                const std::size_t named = ended.err.find("is now in ");
                const std::string kept = named == std::string::npos
                                             ? project.path("tuning.yaml")
                                             : std::string(trimmed(ended.err.substr(named + 10)));
                QVERIFY2(onward || named == std::string::npos, ended.err.c_str());
                COMPARE_TEXT(contentOf(kept), old);
            }
        }
    }

    void aSizeLimitAndAFullOutputAreErrors() {
        Project project;
        const std::string old = project.read("tuning.yaml");
        const auto shell = [&](const std::string& script) {
            return runProgram("sh", {"-c", script, shakedownProgram()}, {}, project.path("")).code;
        };
        QCOMPARE(shell("ulimit -f 0; $0 set tuning.yaml gravity=1.1"), 2);
        COMPARE_TEXT(project.read("tuning.yaml"), old);
        QCOMPARE(shell("$0 check hill.yaml --json >/dev/full"), 2);
    }

    void savingKeepsOwnerModeAndLinks() {
        namespace fs = std::filesystem;
        Project project;
        const std::string real = project.path("tuning.yaml");
        fs::permissions(real, fs::perms::owner_all | fs::perms::group_read);
        const uid_t owner = geteuid() == 0 ? 12'345 : geteuid();
        QCOMPARE(chown(real.c_str(), owner, getegid()), 0);
        fs::create_symlink("tuning.yaml", project.path("link.yaml"));
        for (const char* value : {"2.5", "3.25"}) {
            QCOMPARE(project.run(std::string("set link.yaml gravity=") + value).code, 0);
            QVERIFY(fs::is_symlink(project.path("link.yaml")));
            VERIFY_CONTAINS(contentOf(real), value);
            struct stat status {};
            QCOMPARE(stat(real.c_str(), &status), 0);
            QCOMPARE(status.st_mode & 0777U, 0740U);
            QCOMPARE(status.st_uid, owner);
            if (!fs::exists(project.path("twin.yaml")))
                fs::create_hard_link(real, project.path("twin.yaml"));
        }
        QVERIFY(fs::equivalent(real, project.path("twin.yaml")));
    }

    void setsAtOnceAllTakeEffect() {
        constexpr int count = 12;
        Project project;
        project.write("many.yaml", "list: [0, 0, 0, 0, 0, 0]\nk6: 0\nk7: 0\nk8: 0\nk9: 0\nk10: 0\nk11: 0\n");
        project.write("scene.yaml", "tuning: many.yaml\n");
        std::array<QProcess, count> sets;
        for (int i = 0; i < count; ++i)
            sets.at(i).start(QString::fromStdString(shakedownProgram()),
                             {"set", QString::fromStdString(project.path(i % 2 == 0 ? "many.yaml" : "scene.yaml")),
                              QString(i < 6 ? "list.%1=7" : "k%1=7").arg(i)});
        for (QProcess& set : sets) {
            set.waitForFinished(60'000);
            QVERIFY2(set.exitCode() == 0, set.readAllStandardError());
        }
        COMPARE_TEXT(project.read("many.yaml"),
                     "list: [7, 7, 7, 7, 7, 7]\nk6: 7\nk7: 7\nk8: 7\nk9: 7\nk10: 7\nk11: 7\n");
    }
};

SHAKEDOWN_SUITE(RefusedWritesTest)

} // namespace shakedown::testing

#include "refused_writes_test.moc"
