#include "app/window/manual.h"

#include "core/platform/installation.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QPushButton>
#include <QShortcut>
#include <QTextBlock>
#include <QTextTable>

namespace shakedown {

namespace {

QTextTableFormat plainTable() {
    QTextTableFormat format;
    format.setBorderCollapse(true);
    format.setBorderBrush(currentTheme().border);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setCellPadding(5);
    format.setCellSpacing(0);
    format.setMargin(6);
    return format;
}

class ManualText final : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        const QImage picture = QImage::fromData(resource.toByteArray());
        return picture.scaledToWidth(std::min(picture.width(), width() - 70), Qt::SmoothTransformation);
    }

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) override {
        QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
        document()->setDocumentMargin(20);
        for (QTextFrame* frame : document()->rootFrame()->childFrames())
            if (auto* table = qobject_cast<QTextTable*>(frame))
                table->setFormat(plainTable());
        document()->markContentsDirty(0, document()->characterCount()); // Or the text between tables is not drawn.
        // Qt gives a Markdown heading no anchor.
        for (QTextBlock block = document()->begin(); block.isValid() && name.hasFragment(); block = block.next())
            if (block.blockFormat().headingLevel() > 0 &&
                block.text().toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-') == name.fragment()) {
                moveCursor(QTextCursor::End);
                setTextCursor(QTextCursor(block));
                return;
            }
    }
};

QUrl addressOf(const QString& page) {
    return QUrl::fromLocalFile(qt(sharedFile("docs/README.md"))).resolved(page);
}

} // namespace

const std::map<QString, QString>& Manual::pages() {
    static const std::map<QString, QString> pages{{"", "guides/editor.md#the-view"},
                                                  {"Scene", "guides/editor.md#making-a-scene"},
                                                  {"Tunables", "guides/editor.md#tunables"},
                                                  {"Plots", "guides/editor.md#plots"},
                                                  {"Profile", "guides/editor.md#plots"},
                                                  {"Channels", "guides/editor.md#plots"},
                                                  {"Checks", "guides/editor.md#from-a-finding-to-its-cure"},
                                                  {"Formulas", "reference/formulas.md"},
                                                  {"Compare", "guides/comparing.md"},
                                                  {"Roles", "guides/containment.md#roles"},
                                                  {"Map", "guides/containment.md#the-map"},
                                                  {"Launches", "guides/launches.md#in-the-editor"},
                                                  {"Sweep", "guides/sweeps.md#in-the-editor"},
                                                  {"Explore", "guides/exploring.md#in-the-editor"},
                                                  {"Bodies", "guides/faults.md#in-the-editor"},
                                                  {"Picture", "guides/faults.md#in-the-editor"},
                                                  {"Link", "guides/linking.md"},
                                                  {"Timeline", "guides/editor.md#keys"}};
    return pages;
}

Manual::Manual(QWidget* parent) : QWidget(parent, Qt::Window), m_text(new ManualText) {
    setWindowTitle("Shakedown's Manual");
    resize(QSize(860, 800).boundedTo(parent->size()));
    m_text->setOpenExternalLinks(true);
    m_text->zoomIn();
    m_text->setFrameShape(QFrame::NoFrame);
    auto* back = new QPushButton("Back");
    auto* contents = new QPushButton("Contents");
    QLineEdit* search = searchBox("Find on this page");
    auto* top = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{back, contents, search})
        top->addWidget(part);
    QVBoxLayout* column = panelLayout(this, 6);
    column->addLayout(top);
    column->addWidget(m_text);
    connect(back, &QPushButton::clicked, m_text, &QTextBrowser::backward);
    connect(contents, &QPushButton::clicked, this, [this] { m_text->setSource(addressOf("README.md")); });
    connect(search, &QLineEdit::returnPressed, this, [this, search] {
        if (m_text->find(search->text()))
            return;
        m_text->moveCursor(QTextCursor::Start);
        m_text->find(search->text());
    });
    connect(new QShortcut(QKeySequence::Cancel, this), &QShortcut::activated, this, &QWidget::close);
}

void Manual::openAt(const QString& panel) {
    show();
    raise();
    activateWindow();
    m_text->setSource(addressOf(pages().contains(panel) ? pages().at(panel) : "guides/editor.md#panels"));
}

} // namespace shakedown
