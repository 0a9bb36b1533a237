#include "panels/plots/short_names.h"

#include <QSet>

namespace shakedown {
namespace {

bool allDiffer(const QStringList& names) {
    return QSet(names.begin(), names.end()).size() == names.size();
}

} // namespace

QList<QStringList> shorterFormsOf(const QStringList& names) {
    QList<QStringList> forms{names};
    for (const int section : {-1, 0}) {
        QStringList form;
        for (const QString& name : names)
            form << name.section('.', section, section);
        if (allDiffer(form))
            return forms << form;
    }
    return forms;
}

QStringList initialsOf(const QStringList& names) {
    QStringList all;
    for (const QString& name : shorterFormsOf(names).takeLast()) {
        QString initials;
        for (const QString& word : name.split('_', Qt::SkipEmptyParts))
            initials += word.front().toUpper();
        all << (initials.size() > 1 ? initials : name);
    }
    return allDiffer(all) ? all : names;
}

} // namespace shakedown
