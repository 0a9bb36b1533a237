#include "panels/link/waiting_page.h"

#include "panels/common/widgets.h"

#include "core/base/text.h"
#include "runner/sources/page/page_source.h"
#include <QDesktopServices>
#include <QFontDatabase>
#include <QPushButton>
#include <QVBoxLayout>

namespace shakedown {
namespace {

QString linkingCode(int port) {
    const QString options =
        port == game::LinkSettings::usualPort ? "" : QString(", { url: 'ws://127.0.0.1:%1' }").arg(port);
    return "import { connect } from 'shakedown-client'\n"
           "const link = connect('my game'" +
           options +
           ")\n"
           "const tuning = link.tune({ gravity: 9.81 })\n\n"
           "// After each step:\n"
           "link.frame({ speed, position }, dt)";
}

} // namespace

WaitingPage::WaitingPage(Workbench& workbench) {
    QLabel* heading = wrappingLabel({}, "heading");
    QLabel* code = plainLabel();
    code->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    code->setTextInteractionFlags(Qt::TextSelectableByMouse);
    code->setMargin(14);
    setRole(code, "notice");
    auto* open = new QPushButton("Open the Page in Your Browser");
    setRole(open, "primary");
    connect(open, &QPushButton::clicked, this,
            [&workbench] { QDesktopServices::openUrl(qt(game::PageSource::of(*workbench.setup())->settings().page)); });

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->addWidget(heading);
    column->addWidget(wrappingLabel(
        "Add these lines to your game, and start it. Its constants become sliders, and its frames are plotted. The "
        "client is a tarball for npm install: ./dev client writes it, and the Debian package has it in "
        "/usr/share/shakedown.",
        "muted"));
    column->addWidget(code);
    column->addWidget(open, 0, Qt::AlignLeft);
    (new QVBoxLayout(this))->addWidget(content, 0, Qt::AlignCenter);

    const auto follow = [=, &workbench] {
        const Setup* setup = workbench.setup();
        const game::PageSource* page = setup ? game::PageSource::of(*setup) : nullptr;
        content->setVisible(page != nullptr);
        if (!page)
            return;
        const Links::Entry* entry = workbench.links().current();
        heading->setText(entry && !entry->status.ending
                             ? qt(inQuotes(entry->status.name) + " is linked, and has sent no frame yet")
                             : "Waiting for your game");
        code->setText(linkingCode(page->settings().port));
        open->setVisible(!page->settings().page.empty());
    };
    connect(&workbench, &Workbench::documentChanged, this, follow);
    connect(&workbench.links(), &Links::changed, this, follow);
    follow();
}

} // namespace shakedown
