#include "tests/support/fixtures.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "runner/evaluate/verdict.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>

#include <QDirIterator>
#include <filesystem>
#include <fstream>

namespace shakedown::testing {

std::string sourceFile(const std::string& path) {
    return SHAKEDOWN_SOURCE_DIR "/" + path;
}

QFileInfoList manualPages() {
    QFileInfoList pages;
    for (QDirIterator files(QString::fromStdString(sourceFile("docs")), {"*.md"}, QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();)
        pages << files.nextFileInfo();
    std::ranges::sort(pages, {}, &QFileInfo::fileName);
    return pages << QDir(QString::fromStdString(sourceFile(""))).entryInfoList({"*.md"});
}

std::string sampleFile(const std::string& path) {
    const std::string folder = qEnvironmentVariable("SHAKEDOWN_SAMPLES").toStdString();
    return folder.empty() ? "" : folder + "/" + path;
}

std::string contentOf(const std::string& file) {
    std::string bytes;
    return attempt([&] { bytes = readBytes(file, limits::roadBytes); }) ? "(unreadable)" : bytes;
}

void overwrite(const std::string& file, const std::string& bytes) {
    std::filesystem::create_directories(std::filesystem::path(file).parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

std::string encoded(const std::string& text, const std::string& encoding) {
    return TextDecoder("", encoding, "").encode((encoding.starts_with("utf-16") ? "\uFEFF" : "") + text);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to); // Throws if it is absent, which fails the test.
}

std::string errorOf(const std::function<void()>& work) {
    const auto problem = attempt(work);
    return problem ? problem->text() : "(no error)";
}

std::string Scratch::write(const std::string& name, const std::string& bytes) {
    overwrite(path(name), bytes);
    return m_folder.isValid() ? path(name) : "";
}

std::string Scratch::copyHill() {
    write("tuning/hill.yaml", contentOf(sourceFile("tuning/hill.yaml")));
    return write("scenes/hill.yaml",
                 replaced(contentOf(sourceFile("scenes/hill.yaml")), "export: ../play/hill.html\n", ""));
}

Setup setupOf(const std::string& file, const Overrides& overrides) {
    return Loader().load(openFile(file), overrides);
}

Outcome shippedHill(const Overrides& overrides) {
    return Pipeline().run(std::make_shared<const Setup>(setupOf(sourceFile("scenes/hill.yaml"), overrides)));
}

Outcome outcomeOfScene(const std::string& text, const Overrides& overrides) {
    const Opening opening{"scene.yaml", FileKind::Scene, "scene.yaml", text};
    return Pipeline().run(std::make_shared<const Setup>(Loader().load(opening, overrides)));
}

double metricOf(const Outcome& outcome, const std::string& name) {
    const std::vector<Metric>& metrics = outcome.run.metrics;
    return metrics.at(std::ranges::find(metrics, name, &Metric::name) - metrics.begin()).value;
}

const CheckResult& checkOf(const Outcome& outcome, const std::string& name) {
    return outcome.checks.at(std::ranges::find(outcome.checks, name, &CheckResult::name) - outcome.checks.begin());
}

std::vector<Finding> findingsOf(const Outcome& outcome, const std::string& kind) {
    std::vector<Finding> found = outcome.run.findings;
    std::erase_if(found, [&](const Finding& finding) { return finding.kind != kind; });
    return found;
}

bool passes(const launches::Tally& tally) {
    std::vector<Finding> findings = tally.findings();
    return std::ranges::all_of(launchChecks(findings), &CheckResult::passed);
}

QJsonObject Finished::json() const {
    return QJsonDocument::fromJson(QByteArray::fromStdString(out)).object();
}

Finished runProgram(const std::string& program, const Texts& arguments, const Texts& environment,
                    const std::string& folder) {
    QProcess process;
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const std::string& pair : environment) {
        const QString text = QString::fromStdString(pair);
        if (text.endsWith('='))
            variables.remove(text.chopped(1));
        else
            variables.insert(text.section('=', 0, 0), text.section('=', 1));
    }
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    process.setProcessEnvironment(variables);
    process.setWorkingDirectory(QString::fromStdString(folder));
    process.start(QString::fromStdString(program), words);
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string shakedownProgram() {
    return QCoreApplication::applicationDirPath().toStdString() + "/shakedown";
}

Finished runShakedown(const Texts& arguments, const Texts& environment) {
    return runProgram(shakedownProgram(), arguments, environment);
}

} // namespace shakedown::testing
