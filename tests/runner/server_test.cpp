#include "core/base/limits.h"
#include "runner/protocol/server.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QTcpSocket>
#include <QWebSocket>

#include <rapidcheck.h>

namespace shakedown::testing {

/// The editor's end of the link, with games that are only sockets.
class ServerTest : public QObject {
    Q_OBJECT

    const QByteArray m_hello = "{\"type\":\"hello\",\"protocol\":1,\"name\":\"toy\"}\n"
                               "{\"type\":\"channels\",\"names\":[\"a\",\"b\"]}\n";
    std::shared_ptr<game::Link> m_link;
    std::string m_refusal;
    std::optional<game::Server> m_server;

    std::unique_ptr<QTcpSocket> dial(const QByteArray& first) {
        auto socket = std::make_unique<QTcpSocket>();
        socket->connectToHost(QHostAddress::LocalHost, m_server->port());
        socket->write(first);
        return socket;
    }
    static std::string findingsText(const Run& run) {
        std::string text;
        for (const Finding& finding : run.findings)
            text += finding.message + " " + finding.why + "\n";
        return text;
    }

private slots:
    void init() {
        m_server.emplace(game::Server::Options{
            .origins = {"https://my.example"},
            .builderOptionsFor = [](const std::string& origin) { return game::RunBuilder::Options{origin}; },
            .onLink = [this](const auto& link) { QMetaObject::invokeMethod(this, [=, this] { m_link = link; }); },
            .onRefusal = [this](const auto& why) { QMetaObject::invokeMethod(this, [=, this] { m_refusal = why; }); },
            .onNews = [] {}});
    }
    void cleanup() {
        m_server.reset();
        QCoreApplication::processEvents();
        m_link.reset();
        m_refusal.clear();
    }

    void onlyPagesFromHereOrNamedAreAccepted_data() {
        QTest::addColumn<bool>("accepted");
        for (const char* origin :
             {"http://localhost:5173", "http://127.0.0.1", "http://[::1]:3000", "https://my.example"})
            QTest::newRow(origin) << true;
        for (const char* origin :
             {"http://localhost.evil.example", "http://my.example", "null", "http://127.0.0.1.example"})
            QTest::newRow(origin) << false;
    }
    void onlyPagesFromHereOrNamedAreAccepted() {
        QFETCH(bool, accepted);
        QWebSocket page(QTest::currentDataTag());
        connect(&page, &QWebSocket::connected, [&] { page.sendTextMessage(m_hello); });
        page.open(QUrl(QString("ws://127.0.0.1:%1").arg(m_server->port())));
        QTRY_VERIFY(m_link || !m_refusal.empty());
        QCOMPARE(m_link != nullptr, accepted);
    }

    void itListensOnLoopbackAlone() {
        const QString bound = QString("0100007F:%1 ").arg(m_server->port(), 4, 16, QChar('0')).toUpper();
        QFile table("/proc/net/tcp");
        QVERIFY(table.open(QIODevice::ReadOnly));
        QVERIFY(table.readAll().contains(bound.toUtf8()));
        VERIFY_CONTAINS(errorOf([&] { game::Server({.port = m_server->port()}); }), "cannot be listened on");
    }

    void badMessagesAndAVanishedGameLoseNoFrame() {
        auto socket = dial(m_hello + "[0,1,2]\nnot json\n[0.1,1]\n{\"type\":\"load\",\"module\":\"a.js\"}\n" +
                           QByteArray(100'000, '[') + "\n{\"type\":\"dropped\",\"frames\":3}\n[0.2,3,\"on\"]\n[0.3,4");
        QTRY_VERIFY(m_link && m_link->status().frames == 2);
        socket->abort();
        QTRY_VERIFY(m_link->status().ending);
        const Run run = m_link->snapshot();
        QCOMPARE(findSeries(run, "a").at(0.2), 3.0);
        VERIFY_CONTAINS(findingsText(run), "4 messages from the game left out The first was message 4, 'not json'");
        VERIFY_CONTAINS(findingsText(run), "3 frames dropped");
    }

    void aFloodIsKeptWholeAndAnEndlessLineIsCutOff() {
        auto socket = dial(m_hello);
        for (int frame = 0; frame < 200'000; ++frame)
            socket->write("[" + QByteArray::number(frame) + "e-3," + QByteArray::number(frame) + ",1]\n");
        socket->write(QByteArray(limits::messageBytes + 1, 'x'));
        QTRY_VERIFY_WITH_TIMEOUT(m_link && m_link->status().ending, 60'000);
        VERIFY_CONTAINS(m_link->status().ending.value(), "over 16 MiB");
        QCOMPARE(m_link->status().frames, 200'000);
        QCOMPARE(findSeries(m_link->snapshot(), "a").at(123.456), 123'456.0);
    }

    void anEditIsSentAndMarked() {
        auto socket = dial(m_hello + "[0.5,1,2]\n");
        QTRY_VERIFY(m_link && m_link->status().frames == 1);
        for (const double grip : {1.0, 1.0, 2.0})
            m_link->tune({{"grip", grip}});
        QByteArray heard;
        QTRY_COMPARE(heard.append(socket->readAll()).count('\n'), 2);
        const Run run = m_link->snapshot();
        QVERIFY(run.records.at(0).rows == (std::vector<std::vector<Value>>{{0.5, "grip", "2"}}));
    }

    void aNewerProtocolIsTurnedAwayByName() {
        const auto socket = dial("{\"type\":\"hello\",\"protocol\":2}\n");
        QTRY_VERIFY(!m_refusal.empty());
        VERIFY_CONTAINS(m_refusal, "version 2 of the protocol");
        QVERIFY(!m_link);
    }

    void noMessageCostsMoreThanItself() {
        QVERIFY(rc::check([this] {
            game::RunBuilder builder({"toy"});
            for (const QByteArray& line : m_hello.split('\n'))
                builder.take(line.toStdString());
            const auto value = rc::gen::element<std::string>(
                "null", "-1", "1e308", "0", "2", "\"box\"", "[]", "{}", "[1,2,3]", "[[\"a\",1]]", "[null,{}]", "true",
                "[{\"shape\":\"mesh\",\"indices\":[5]}]", "[{\"name\":\"grade\",\"values\":[1e308,null,0]}]");
            for (const std::string type :
                 {"declare", "event", "profile", "draw", "scenery", "particles", "wheels", "input", "error"}) {
                std::string line = "{\"type\":\"" + type + "\",\"name\":\"x\"";
                for (const std::string key : {"tunables", "units", "fields", "spacing", "channels", "shapes",
                                              "positions", "inverse_masses", "dt", "time", "value", "message"})
                    line += *rc::gen::arbitrary<bool>() ? ",\"" + key + "\":" + *value : "";
                builder.take(line + "}");
            }
            builder.take("[1,5,6]");
            const Run run = builder.snapshot();
            if (run.animator)
                std::ignore = run.animator->drawingAt(run, 1, true);
            RC_ASSERT(findSeries(run, "b").at(1) == 6);
        }));
    }
};

SHAKEDOWN_SUITE(ServerTest)

} // namespace shakedown::testing

#include "server_test.moc"
