#include "runner/protocol/server.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "runner/protocol/mailbox.h"

#include <QCoreApplication>
#include <QPointer>
#include <QTcpServer>
#include <QTcpSocket>
#include <QThread>
#include <QTimer>
#include <QWebSocket>
#include <QWebSocketCorsAuthenticator>
#include <QWebSocketServer>

namespace shakedown::game {
namespace {

/// Lets other threads post to a socket that may be destroyed at any moment.
class Outbox {
public:
    Outbox(QObject* owner, std::function<void(const QByteArray&)> write)
        : m_mailbox(new Mailbox(owner)), m_write(std::move(write)) {}

    void post(const std::string& line) {
        const std::scoped_lock lock(m_mutex);
        if (m_mailbox)
            m_mailbox->post(std::bind_front(m_write, QByteArray::fromStdString(line)));
    }
    void close() {
        const std::scoped_lock lock(m_mutex);
        m_mailbox = nullptr;
    }

private:
    std::mutex m_mutex;
    Mailbox* m_mailbox;
    std::function<void(const QByteArray&)> m_write;
};

/// One socket's end of a link. It lasts as long as the socket.
class Session final : public QObject {
public:
    Session(QObject* socket, const Server::Options& options, const std::string& origin,
            std::function<void(const QByteArray&)> write)
        : QObject(socket), m_options(options), m_outbox(std::make_shared<Outbox>(this, std::move(write))),
          m_link(std::make_shared<Link>(options.builderOptionsFor(origin), std::bind_front(&Outbox::post, m_outbox))) {
        QTimer::singleShot(std::chrono::seconds(10), this,
                           [this] { m_isGreeted ? void() : end("did not send `hello` within 10 s"); });
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() override {
        m_outbox->close();
        m_link->end("was disconnected by Shakedown");
    }

    void take(std::string_view lines) {
        if (m_hasEnded)
            return;
        m_link->take(lines);
        if (!m_isGreeted)
            greet();
        m_options.onNews();
    }

    void end(const std::string& why) {
        if (std::exchange(m_hasEnded, true))
            return;
        m_link->end(why);
        parent()->deleteLater();
        m_options.onNews();
    }

private:
    void greet() {
        const Link::Status status = m_link->status();
        m_isGreeted = !status.name.empty() && status.version <= protocolVersion;
        if (m_isGreeted)
            return m_options.onLink(m_link);
        m_options.onRefusal(status.origin + ": " +
                            (status.error ? status.error->message : "its first message was not `hello`"));
        end("was refused");
    }

    const Server::Options& m_options;
    std::shared_ptr<Outbox> m_outbox;
    std::shared_ptr<Link> m_link;
    bool m_isGreeted = false;
    bool m_hasEnded = false;
};

class Listener final : public QTcpServer {
public:
    explicit Listener(Server::Options options) : m_options(std::move(options)) {
        connect(this, &QTcpServer::newConnection, this, [this] {
            while (QTcpSocket* socket = nextPendingConnection())
                sort(socket);
        });
        connect(m_web, &QWebSocketServer::originAuthenticationRequired, this, &Listener::judgeOrigin);
        connect(m_web, &QWebSocketServer::newConnection, this, [this] {
            while (QWebSocket* socket = m_web->nextPendingConnection())
                adoptPage(socket);
        });
    }

private:
    /// Routes a connection by its first byte. A browser cannot start with `{`, so no page can pose as a program.
    void sort(QTcpSocket* socket) {
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        auto* waiting = new QTimer(socket);
        waiting->start(std::chrono::seconds(10));
        connect(waiting, &QTimer::timeout, socket, &QObject::deleteLater);
        connect(socket, &QTcpSocket::readyRead, waiting, [this, socket, waiting] {
            waiting->stop();
            socket->disconnect(waiting);
            if (socket->peek(1) == "{")
                adoptProgram(socket);
            else
                m_web->handleConnection(socket);
        });
    }

    void judgeOrigin(QWebSocketCorsAuthenticator* page) const {
        const std::string origin = page->origin().toStdString();
        page->setAllowed(!m_options.secret.empty() || isAllowedOrigin(origin, m_options.origins));
        if (!page->allowed())
            m_options.onRefusal("a page from " + inQuotes(origin) +
                                ": it is not from this machine; if it is yours, list it under `origins` in the scene");
    }

    /// Starts a `Session` on the socket. Returns null if the connection is refused.
    Session* open(QObject* socket, const std::string& path, const std::string& origin,
                  std::function<void(const QByteArray&)> write) {
        m_sessions.removeAll(nullptr);
        const bool isFull = m_sessions.size() >= static_cast<qsizetype>(limits::linkedGames);
        if (isFull)
            m_options.onRefusal(origin + ": " + counted(limits::linkedGames, "game") +
                                " are linked already; close one");
        if (isFull || (!m_options.secret.empty() && path != "/" + m_options.secret)) {
            socket->deleteLater();
            return nullptr;
        }
        socket->setParent(this);
        return m_sessions.emplace_back(new Session(socket, m_options, origin, std::move(write)));
    }

    void adoptPage(QWebSocket* socket) {
        socket->setMaxAllowedIncomingMessageSize(limits::messageBytes);
        socket->setMaxAllowedIncomingFrameSize(limits::messageBytes);
        Session* session = open(socket, socket->requestUrl().path().toStdString(),
                                socket->origin().isEmpty() ? "a program" : socket->origin().left(200).toStdString(),
                                [socket](const QByteArray& line) {
                                    socket->sendTextMessage(QString::fromUtf8(line));
                                    socket->flush();
                                });
        if (!session)
            return;
        connect(socket, &QWebSocket::textMessageReceived, session,
                [session](const QString& text) { session->take(text.toStdString()); });
        connect(socket, &QWebSocket::binaryMessageReceived, session, [session](const QByteArray& bytes) {
            session->take({bytes.data(), static_cast<std::size_t>(bytes.size())});
        });
        connect(socket, &QWebSocket::disconnected, session, [session, socket] {
            session->end(socket->closeCode() == QWebSocketProtocol::CloseCodeTooMuchData ? tooLong() : "has gone");
        });
    }

    void adoptProgram(QTcpSocket* socket) {
        socket->setReadBufferSize(limits::mebibyte); // A fast sender must wait, and cannot fill our memory.
        Session* session = open(socket, "", "a program", [socket](const QByteArray& line) {
            socket->write(line + '\n');
            socket->flush();
        });
        if (!session)
            return;
        const auto read = [session, socket, unread = std::make_shared<std::string>()] {
            const QByteArray more = socket->isOpen() ? socket->readAll() : QByteArray();
            const std::size_t before = unread->size();
            unread->append(more.data(), more.size());
            if (const qsizetype last = more.lastIndexOf('\n'); last >= 0) {
                session->take(std::string_view(*unread).substr(0, before + last));
                unread->erase(0, before + last + 1);
            }
            if (unread->size() > limits::messageBytes)
                session->end(tooLong());
        };
        connect(socket, &QTcpSocket::readyRead, session, read);
        connect(socket, &QTcpSocket::disconnected, session, [=] {
            read();
            session->end("has gone");
        });
        read();
    }

    static std::string tooLong() {
        return "sent a message of over " + std::to_string(limits::messageBytes / limits::mebibyte) + " MiB";
    }

    Server::Options m_options;
    QWebSocketServer* m_web = new QWebSocketServer("Shakedown", QWebSocketServer::NonSecureMode, this);
    QList<QPointer<Session>> m_sessions;
};

} // namespace

bool isAllowedOrigin(const std::string& origin, const Texts& named) {
    const QUrl url(QString::fromStdString(origin), QUrl::StrictMode);
    const bool isLocal =
        url.host() == "localhost" || url.host().endsWith(".localhost") || QHostAddress(url.host()).isLoopback();
    const auto originOf = [](const QUrl& of) {
        return std::tuple(of.scheme(), of.host(), of.port(of.scheme() == "https" ? 443 : 80));
    };
    return origin.empty() || isLocal || std::ranges::any_of(named, [&](const std::string& name) {
               return name == origin ||
                      (!url.host().isEmpty() && originOf(QUrl(QString::fromStdString(name))) == originOf(url));
           });
}

struct Server::Parts {
    // Qt's sockets need a QCoreApplication, which a command does not otherwise have.
    std::string name = "shakedown";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    std::unique_ptr<QCoreApplication> application =
        QCoreApplication::instance() ? nullptr : std::make_unique<QCoreApplication>(count, arguments.data());
    QThread thread;
};

Server::Server(Options options) : m_parts(std::make_unique<Parts>()) {
    const SourceLocation location = options.location;
    const int port = options.port;
    auto listener = std::make_unique<Listener>(std::move(options));
    if (!listener->listen(QHostAddress::LocalHost, port))
        throw InputError(location, "port " + std::to_string(port) +
                                       " cannot be listened on: " + lowered(listener->errorString().toStdString()) +
                                       "; close the other Shakedown, or give the scene another `port`");
    m_port = listener->serverPort();
    listener->moveToThread(&m_parts->thread);
    QObject::connect(&m_parts->thread, &QThread::finished, listener.release(), &QObject::deleteLater);
    m_parts->thread.start();
}

Server::~Server() {
    m_parts->thread.quit();
    m_parts->thread.wait();
}

} // namespace shakedown::game
