#include "core/base/text.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

namespace shakedown::testing {

/// `new`, `reference`, and what `cmake --install` leaves.
class InstallTest : public QObject {
    Q_OBJECT

private slots:
    void aNewProjectDoesAllThatItsReadmeSays() {
        Scratch scratch;
        const std::string folder = scratch.path("my game");
        QCOMPARE(runShakedown({"new", folder}).code, 0);
        const auto in = [&](const Texts& words) { return runProgram(shakedownProgram(), words, {}, folder); };
        VERIFY_CONTAINS(in({"check", "scene.yaml"}).out, "holds on all 50 runs");
        QCOMPARE(in({"export", "scene.yaml", "--check"}).code, 0);
        QCOMPARE(in({"check", "scene.yaml", "--preset=heavy"}).code, 1);
        QCOMPARE(in({"fit", "scene.yaml", "--name", "higher", "--write"}).code, 0);
        VERIFY_NEAR(metricIn(in({"run", "scene.yaml", "--json"}), "jump_height"), 2, 0.02);
        QCOMPARE(in({"export", "scene.yaml", "--check"}).code, 1);
        VERIFY_CONTAINS(contentOf(folder + "/.github/workflows/shakedown.yml"), "shakedown check scene.yaml");
    }

    void newOverwritesNothing() {
        Scratch scratch;
        scratch.write("tuning.yaml", "mine: 1");
        VERIFY_CONTAINS(runShakedown({"new", scratch.path("")}).err, "tuning.yaml: this file already exists");
        VERIFY_CONTAINS(runShakedown({"new", scratch.path("tuning.yaml")}).err, "not a folder");
        QVERIFY(contentOf(scratch.path("tuning.yaml")) == "mine: 1");
        QVERIFY(!std::filesystem::exists(scratch.path("game.ts")));
    }

    void bashCompletesCommandsFlagsAndChoices() {
        const auto completed = [](const Texts& words) {
            Texts arguments{
                "-c",
                runShakedown({"reference", "bash"}).out +
                    "COMP_WORDS=(shakedown \"$@\"); COMP_CWORD=$#\n"
                    "_shakedown shakedown \"${COMP_WORDS[$#]}\" \"${COMP_WORDS[$#-1]}\"; echo -n \"${COMPREPLY[*]}\"",
                "bash"};
            arguments.insert(arguments.end(), words.begin(), words.end());
            return runProgram("bash", arguments, {}, "/").out;
        };
        COMPARE_TEXT(completed({"swe"}), "sweep");
        COMPARE_TEXT(completed({"fit", "a.yaml", "--ta"}), "--target");
        COMPARE_TEXT(completed({"shot", "--theme", ""}), "dark light");
        COMPARE_TEXT(completed({"run", "a"}), "");
    }

    void installedItNeedsNothingOfTheCheckout() {
        Scratch scratch;
        const std::string build = std::filesystem::path(shakedownProgram()).parent_path();
        QCOMPARE(runProgram("cmake", {"--install", build, "--prefix", scratch.path("usr")}).code, 0);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path("usr")))
            QVERIFY2(std::filesystem::canonical(entry).string().starts_with(
                         std::filesystem::canonical(scratch.path("")).string()),
                     entry.path().c_str());
        for (const char* file :
             {"man/man1/shakedown.1.gz", "applications/shakedown.desktop", "mime/packages/shakedown.xml",
              "bash-completion/completions/shakedown", "doc/shakedown/docs/guides/editor.md"})
            QVERIFY2(!contentOf(scratch.path("usr/share/") + file).empty(), file);

        const std::string program = scratch.path("usr/bin/shakedown");
        for (const std::string scene : {"hill", "hose", "slide", "circuit", "ground"})
            QCOMPARE(runProgram(program, {"check", scratch.path("usr/share/shakedown/scenes/" + scene + ".yaml")}).code,
                     0);
        QCOMPARE(runProgram(program, {"new", scratch.path("mine")}).code, 0);
        QCOMPARE(runProgram(program, {"check", scratch.path("mine/scene.yaml")}).code, 0);
    }
};

SHAKEDOWN_SUITE(InstallTest)

} // namespace shakedown::testing

#include "install_test.moc"
