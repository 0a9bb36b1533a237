#include "panels/explore/repair_page.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "panels/common/widgets.h"
#include "workbench/study_changes.h"

#include <QFontDatabase>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace shakedown {
namespace {

using explore::Offer;
using explore::Repair;

QString lineText(const SourceLocation& line) {
    return qt(fileNameOf(line.file) + ":" + std::to_string(line.line));
}

QLabel* codeLabel(const std::string& code, const char* role) {
    auto* label = new ElidedLabel(qt(onOneLine(code)), role);
    label->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    label->setToolTip(plainTip(qt(code)));
    return label;
}

QVBoxLayout* newCard(const QString& heading) {
    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* column = new QVBoxLayout(card);
    column->setSpacing(3);
    column->addWidget(wrappingLabel(heading, "heading"));
    return column;
}

QLayout* feelTableOf(const Offer& offer) {
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 4, 0, 4);
    grid->setVerticalSpacing(1);
    grid->setHorizontalSpacing(12);
    grid->setColumnStretch(0, 1);
    std::vector<Texts> rows = offer.feelRows();
    if (!offer.feel.figures.empty())
        rows.insert(rows.begin(), {"", "before", "after", ""});
    for (int row = 0; row < std::ssize(rows); ++row) {
        const bool isQuiet = rows[row].front().empty() || rows[row].back() == "the same";
        grid->addWidget(new ElidedLabel(qt(rows[row].front()), isQuiet ? "muted" : nullptr), row, 0);
        for (int column = 1; column < 4; ++column)
            grid->addWidget(plainLabel(qt(rows[row][column]), isQuiet ? "muted" : nullptr), row, column,
                            Qt::AlignRight);
    }
    return grid;
}

QWidget* cardOfLeft(const Repair::Fault& fault) {
    QVBoxLayout* column = newCard(qt("Left: " + fault.kind));
    column->addWidget(wrappingLabel(qt(fault.finding.message)));
    column->addWidget(wrappingLabel(qt(Repair::reasonFor(fault) + " " + fault.finding.remedy), "muted"));
    if (fault.finding.source.line > 0)
        column->addWidget(plainLabel("Look at " + lineText(fault.finding.source)));
    return column->parentWidget();
}

std::string statusOf(const Repair& repair) {
    if (repair.wasCancelled && repair.offers.empty())
        return "Cancelled.";
    if (repair.faults.empty())
        return "No failure was found, so there is nothing to repair.";
    return repair.offers.empty()
               ? "No repair was found, and nothing was changed."
               : counted(repair.offers.size(), "repair") + " found in " + fixedText(repair.seconds, 0) + " s." +
                     (repair.offers.size() > 1 ? " The first changes the feel the least." : "");
}

} // namespace

RepairPage::RepairPage(Workbench& workbench)
    : StudyPage(workbench, Studies::Kind::Repair, "Repair All"), m_cards(new QScrollArea) {
    seeds()->hide();
    m_cards->setObjectName("offers");
    m_cards->setWidgetResizable(true);
    m_cards->setFrameShape(QFrame::NoFrame);
    m_cards->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addResults(m_cards);
}

void RepairPage::start() {
    const auto& [origin, exploration] = studies().exploration();
    std::vector<explore::Play> plays;
    if (exploration)
        std::ranges::transform(exploration->found, std::back_inserter(plays), &explore::Discovery::play);
    studies().startRepair("", plays);
}

void RepairPage::refresh() {
    const auto& [origin, result] = studies().repair();
    const bool isRunning = studies().isRunning(Studies::Kind::Repair);
    std::string status = "Looks for the least change of constants that removes the faults, and keeps the game's feel.";
    if (result)
        status = isRunning ? result->activity + "…" : statusOf(*result);
    showStatus(status, result ? static_cast<std::size_t>(1000 * result->progress) : 0, 1000, origin);
    const bool isStale = studies().isStale(origin);
    if (std::exchange(m_wasStale, isStale) == isStale && m_shown == result)
        return;
    m_shown = result;
    auto* cards = new QWidget;
    QVBoxLayout* column = panelLayout(cards, 0);
    column->setSpacing(8);
    for (std::size_t i = 0; result && i < result->offers.size(); ++i)
        column->addWidget(cardFor(i, isStale));
    for (const Repair::Fault& fault :
         result && result->activity.empty() ? result->left() : std::vector<Repair::Fault>())
        column->addWidget(cardOfLeft(fault));
    column->addStretch();
    if (QWidget* old = m_cards->takeWidget()) // One of its buttons may be in the middle of a click.
        old->deleteLater();
    m_cards->setWidget(cards);
}

QWidget* RepairPage::cardFor(std::size_t number, bool isStale) {
    const Offer& offer = m_shown->offers[number];
    QVBoxLayout* column = newCard(qt(offer.title()));
    column->addWidget(
        wrappingLabel(qt("Mends " + joined(offer.repaired, ", ") + "." +
                         (offer.plays > 0 ? " " + counted(offer.plays, "new play") + " found nothing new." : "")),
                      "muted"));
    for (const Offer::Line& line : offer.diff) {
        column->addWidget(plainLabel(lineText(line.location), "muted"));
        if (!line.before.empty())
            column->addWidget(codeLabel("- " + line.before, "error"));
        column->addWidget(codeLabel("+ " + line.after, "added"));
    }
    column->addLayout(feelTableOf(offer));

    auto* show = new QPushButton("Before and After");
    auto* apply = new QPushButton("Apply");
    show->setObjectName(QString("preview %1").arg(number + 1));
    apply->setObjectName(QString("apply %1").arg(number + 1));
    show->setToolTip("Replay the fault's input with this change, and with the old run as a ghost");
    apply->setToolTip("Make this change, as one step of undo. Save writes it to the file");
    setRole(apply, number == 0 ? "primary" : "");
    show->setEnabled(!isStale && m_shown->activity.empty());
    apply->setEnabled(!isStale);
    connect(show, &QPushButton::clicked, this,
            [this, number, repair = m_shown] { workbench().preview(*repair, repair->offers[number]); });
    connect(apply, &QPushButton::clicked, this, [this, number, repair = m_shown] {
        m_cards->setFocus(); // The button is about to go, and a text field would take Ctrl+Z for itself.
        studies().cancel();
        workbench().change(changeFor(*workbench().setup(), repair->offers[number]));
    });
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(show);
    buttons->addWidget(apply);
    column->addLayout(buttons);
    return column->parentWidget();
}

} // namespace shakedown
