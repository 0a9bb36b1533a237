#include "runner/protocol/browser.h"

#include "core/base/numbers.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/platform/installation.h"
#include "core/platform/system.h"
#include "core/run/cost.h"
#include "runner/protocol/message.h"

namespace shakedown::game {
namespace {

Child::Launch browserLaunch(const TemporaryFolder& profile, const SourceLocation& location) {
    Texts command = browserCommand(location);
    command.insert(command.end(), {"--headless", "--user-data-dir=" + profile.path(), "--mute-audio",
                                   "--allow-file-access-from-files", "--window-size=960,600", "about:blank"});
    // Chromium leaves temporary files behind when it is ended, so they go in the profile folder.
    return {command, "", location, true, {"TMPDIR=" + profile.path()}};
}

std::string textAt(const Message& message, const char* pointer) {
    const Message::json_pointer path(pointer);
    return message.contains(path) && message[path].is_string() ? message[path].get<std::string>() : "";
}

/// An exception's message and location. The location is in the game's own code, if the stack reaches it.
std::string thrownText(const Message& details) {
    const Message* at = &details;
    if (const Message::json_pointer path("/stackTrace/callFrames"); details.contains(path)) {
        const auto own = std::find_if(details[path].begin(), details[path].end(), [](const Message& frame) {
            return !textAt(frame, "/url").empty() && textAt(frame, "/url").find("/node_modules/") == std::string::npos;
        });
        at = own == details[path].end() ? at : &*own;
    }
    std::string what = textAt(details, "/exception/description");
    what = what.empty() ? textAt(details, "/text") + " " + textAt(details, "/exception/value") : what;
    if (trimmed(what) == "Uncaught") // An exception from a nested worker has no message.
        what = "an exception";
    const std::string url = textAt(*at, "/url");
    return onOneLine(trimmed(what.substr(0, what.find("\n    at ")))) +
           (url.empty()
                ? ""
                : ", at " + url.substr(0, url.find('?')) + ":" + std::to_string(at->value("lineNumber", 0) + 1));
}

} // namespace

Texts browserCommand(const SourceLocation& location) {
    const char* chosen = getenv("SHAKEDOWN_BROWSER");
    const std::string program =
        chosen && *chosen != '\0'
            ? chosen
            : findProgram({"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"});
    if (program.empty())
        throw InputError(location, "a page needs Chromium or Chrome, and neither is on the PATH; install one, as with "
                                   "`sudo apt install chromium`, or name it in SHAKEDOWN_BROWSER");
    Texts command{program,
                  "--remote-debugging-pipe",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--disable-quic",
                  "--disable-dev-shm-usage",
                  "--disable-background-timer-throttling",
                  "--enable-unsafe-swiftshader"};
    if (platform::runsAsRoot()) // Chromium does not start as root without this flag.
        command.emplace_back("--no-sandbox");
    return command;
}

std::string headlessShell() {
    const char* chosen = getenv("SHAKEDOWN_BROWSER");
    return chosen && *chosen != '\0' ? "" : findProgram({"chromium-headless-shell", "chrome-headless-shell"});
}

Browser::Browser(std::string url, const std::string& prelude, SourceLocation location)
    : m_url(std::move(url)), m_location(std::move(location)), m_process(browserLaunch(m_profile, m_location)) {
    m_frame = textAt(call("Target.createTarget", {{"url", "about:blank"}}), "/targetId");

    m_session = textAt(call("Target.attachToTarget", {{"targetId", m_frame}, {"flatten", true}}), "/sessionId");
    for (const char* domain : {"Page", "Runtime", "Network", "Inspector"})
        call(domain + std::string(".enable"), Message::object());
    watchWorkersOf("");
    watchWorkersOf(m_session);
    call("Page.addScriptToEvaluateOnNewDocument", {{"source", prelude}});
    if (const std::string failure = textAt(call("Page.navigate", {{"url", m_url}}), "/errorText"); !failure.empty())
        throw InputError(
            m_problem.value_or(Diagnostic{m_location, "the page " + m_url + " did not load (" + failure +
                                                          "); start its server first, or fix the address"}));
}

Browser::~Browser() {
    // Ask the browser to close, so that it stops writing to its profile before the folder is removed.
    m_process.send(R"({"id":0,"method":"Browser.close"})");
    for (const Stopwatch watch; !m_process.hasEnded() && watch.seconds() < 2;)
        m_process.receive(0.1);
}

Message Browser::next(double seconds) {
    const auto line = m_process.receive(seconds);
    if (!line && m_process.hasEnded())
        throw InputError(m_location, "the browser " + m_process.exitDescription());
    Message message = line ? Message::parse(*line, nullptr, false) : Message();
    if (message.contains("method"))
        notice(message);
    return message;
}

int Browser::send(const std::string& session, const std::string& method, const Message& parameters) {
    Message request{{"id", ++m_calls}, {"method", method}, {"params", parameters}};
    if (!session.empty())
        request["sessionId"] = session;
    m_process.send(lineOf(request));
    return m_calls;
}

/// Each worker reports its exceptions in its own DevTools session, and waits before its first line until we listen. A
/// shared worker belongs to the browser, and any other to the page or the worker that started it.
void Browser::watchWorkersOf(const std::string& session) {
    Message kinds = Message::array();
    for (const std::string& kind : session.empty() ? Texts{"shared_worker"} : Texts{"worker", "service_worker"})
        kinds.push_back({{"type", kind}});
    send(session, "Target.setAutoAttach",
         {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}, {"filter", kinds}});
}

Message Browser::call(const std::string& method, const Message& parameters) {
    constexpr double patience = 60; // Seconds. A first visit waits for a development server to compile.
    const int number = send(m_session, method, parameters);
    for (const Stopwatch watch; watch.seconds() < patience;) {
        const Message answer = next(1);
        if (!answer.contains("id") || answer["id"] != number)
            continue;
        if (answer.contains("error"))
            throw InputError(m_location,
                             "the browser could not open " + m_url + ": " + textAt(answer, "/error/message"));
        return answer["result"];
    }
    throw InputError(m_location, "the page " + m_url + " did not answer in " + exactText(patience) + " s");
}

void Browser::notice(const Message& event) {
    const std::string method = textAt(event, "/method");
    const std::string type = textAt(event, "/params/type");
    const int status = method == "Network.responseReceived" ? event["params"]["response"].value("status", 0) : 0;
    if (method == "Target.attachedToTarget" && textAt(event, "/params/targetInfo/type").ends_with("worker")) {
        const std::string worker = textAt(event, "/params/sessionId");
        send(worker, "Runtime.enable", Message::object());
        watchWorkersOf(worker);
        send(worker, "Runtime.runIfWaitingForDebugger", Message::object());
    }
    std::string problem;
    if (method == "Runtime.exceptionThrown")
        problem = (textAt(event, "/sessionId") == m_session ? "threw " : "has a worker that threw ") +
                  thrownText(event["params"]["exceptionDetails"]);
    else if (method == "Inspector.targetCrashed")
        problem = "crashed";
    else if (method == "Page.javascriptDialogOpening")
        problem =
            "opened the dialog " + inQuotes(textAt(event, "/params/message")) + ", which nobody can answer in this run";
    else if (status >= 400 && type == "Document" && textAt(event, "/params/frameId") == m_frame)
        problem = "was answered with status " + std::to_string(status) + "; fix the address";
    else if (status >= 400 && type == "Script" && m_missingScript.empty())
        m_missingScript = textAt(event, "/params/response/url") + " (status " + std::to_string(status) + ")";
    if (!problem.empty() && !m_problem)
        m_problem = {m_location, "the page " + m_url + " " + problem};
}

void Browser::requireWell(double seconds) {
    for (double wait = seconds; !m_problem && !next(wait).is_null();)
        wait = 0;
    if (m_problem)
        throw InputError(*m_problem);
}

std::string Browser::evaluate(const std::string& expression) {
    const Message answer =
        call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
    return lineOf(answer["result"].value("value", Message()));
}

} // namespace shakedown::game
