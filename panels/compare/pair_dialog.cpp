#include "panels/compare/pair_dialog.h"

#include "panels/common/edit_dialog.h"
#include "panels/common/widgets.h"
#include "workbench/changes.h"

#include <QComboBox>

namespace shakedown {

void askForPair(QWidget* parent, Workbench& workbench) {
    const std::shared_ptr<const Outcome> outcome = workbench.runs().current();
    const std::map<std::string, std::string>& pairs = outcome->setup->scene.compare.pairs;
    EditDialog dialog(parent, workbench, "Pair Two Channels");
    auto* ours = new QComboBox;
    auto* theirs = new QComboBox;
    ours->setObjectName("ours");
    theirs->setObjectName("theirs");
    for (const std::string& name : channelNamesOf(outcome->run))
        ours->addItem(qt(name));
    theirs->addItem("The one of the same name", QString());
    for (const Reference& reference : outcome->references)
        for (const std::string& name :
             reference.simulated && !reference.isPinned() ? channelNamesOf(*reference.simulated) : Texts())
            if (theirs->findData(qt(name)) < 0)
                theirs->addItem(qt(name), qt(name));
    const auto showPartner = [&] {
        const auto pair = pairs.find(ours->currentText().toStdString());
        theirs->setCurrentIndex(pair == pairs.end() ? 0 : theirs->findData(qt(pair->second)));
    };
    QObject::connect(ours, &QComboBox::currentIndexChanged, theirs, showPartner);
    showPartner();
    dialog.form().addRow(plainLabel("In this run", "muted"), ours);
    dialog.form().addRow(plainLabel("In the others", "muted"), theirs);
    dialog.run([&] {
        const std::string own = ours->currentText().toStdString();
        const std::string other = theirs->currentData().toString().toStdString();
        return other.empty() && !pairs.contains(own) ? Change() : pairChange(*workbench.setup(), own, other);
    });
}

} // namespace shakedown
