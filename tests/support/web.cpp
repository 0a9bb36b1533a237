#include "tests/support/web.h"

#include "core/base/numbers.h"

#include <QJsonArray>
#include <QTcpServer>

#include <QRegularExpression>
#include <filesystem>

namespace shakedown::testing {

std::string copyWeb(Scratch& scratch) {
    namespace fs = std::filesystem;
    scratch.copyHill();
    for (const char* file : {"web/package.json", "web/tsconfig.json"})
        scratch.write(file, contentOf(sourceFile(file)));
    for (const char* folder : {"web/example", "web/games"})
        for (fs::recursive_directory_iterator entry(sourceFile(folder)), end; entry != end; ++entry)
            if (entry->path().filename() == "node_modules" || entry->path().filename() == "dist")
                entry.disable_recursion_pending();
            else if (entry->is_regular_file())
                scratch.write(entry->path().lexically_relative(sourceFile("")), contentOf(entry->path()));
    // Above the copy, so that Vite's cache is the copy's own.
    fs::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
    return scratch.path("web");
}

std::string copySampleGame(Scratch& scratch, const std::string& name) {
    namespace fs = std::filesystem;
    if (!fs::exists(scratch.path("node_modules")))
        fs::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
    fs::copy(sampleFile("games/" + name), scratch.path(name), fs::copy_options::recursive);
    return scratch.path(name);
}

Finished visitPage(const std::string& page, const std::string& steps, const std::string& options) {
    return runProgram("node", {sourceFile("web/play/test/visit.js"), page, steps, options});
}

int freePort() {
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    return server.serverPort();
}

FileServer::FileServer(const std::string& folder)
    : m_process({{"node", sourceFile("tests/support/file_server.mjs")}, folder}) {
    m_url = m_process.receive(60).value();
}

Texts FileServer::requests() {
    Texts all;
    for (m_process.send("mark"); all.empty() || all.back() != "mark";)
        all.emplace_back(m_process.receive(60).value());
    all.pop_back();
    return all;
}

Vite::Vite(const std::string& folder, const std::string& mode)
    : m_process({{sourceFile("web/node_modules/.bin/vite"), mode, "--host", "127.0.0.1"}, folder}) {
    // Vite takes the first port that is free, and prints it, perhaps in colour.
    const QRegularExpression colour("\x1B\\[\\d+m");
    const QRegularExpression address(R"(http://127\.0\.0\.1:\d+/)");
    while (const auto line = m_process.receive(60)) {
        m_url = address.match(QString::fromStdString(std::string(*line)).remove(colour)).captured().toStdString();
        if (!m_url.empty())
            return;
    }
    qFatal("Vite %s", m_process.exitDescription().c_str());
}

std::string writeGame(Scratch& scratch, const std::string& name, const std::string& source, const std::string& more) {
    scratch.write(name, source);
    return scratch.write("scene.yaml", "game: " + name + "\nseconds: 1\n" + more);
}

std::string findingsIn(const Finished& finished) {
    QString text;
    for (const QJsonArray findings = finished["findings"].toArray(); const QJsonValue finding : findings)
        text += finding["kind"].toString() + ": " + finding["message"].toString() + "\n";
    return text.toStdString() + (finished.code == 2 ? finished.err : "");
}

std::string failuresIn(const Finished& finished) {
    QString text;
    for (const QJsonArray checks = finished["checks"].toArray(); const QJsonValue check : checks)
        text += check["passed"].toBool() ? "" : check["name"].toString() + "\n";
    return text.toStdString() + (finished.code == 0 || finished.code == 1 ? "" : "(refused) " + finished.err);
}

double metricIn(const Finished& finished, const char* name) {
    if (finished.code == 2)
        qWarning("%s", finished.err.c_str());
    return finished["metrics"][name].toDouble(missing);
}

} // namespace shakedown::testing
