#include "panels/reading/encoding_menu.h"

#include "core/base/text.h"
#include "core/log/text_stream.h"
#include "panels/common/widgets.h"
#include "workbench/changes.h"

#include <QInputDialog>
#include <QMenu>

namespace shakedown {
namespace {

/// A short piece of the decoded line, from the first word that has a non-ASCII letter. Empty if `encoding` cannot
/// decode the line.
QString excerptIn(const std::string& bytes, const std::string& encoding) {
    constexpr int length = 32;
    TextDecoder decoder("", encoding, "");
    const QString text = qt(onOneLine(decoder.decode(bytes, false)));
    const qsizetype first = text.indexOf(QRegularExpression("\\w*[^\\x00-\\x7F]"));
    return decoder.metUndecodedBytes()
               ? QString()
               : text.mid(std::max<qsizetype>(std::min(first, text.size() - length), 0), length).trimmed();
}

} // namespace

const std::vector<CodePage>& commonCodePages() {
    static const std::vector<CodePage> pages{{"windows-1252", "Western European"},
                                             {"windows-1250", "Central European"},
                                             {"windows-1251", "Cyrillic"},
                                             {"windows-1253", "Greek"},
                                             {"windows-1254", "Turkish"},
                                             {"windows-1257", "Baltic"},
                                             {"windows-1255", "Hebrew"},
                                             {"windows-1256", "Arabic"},
                                             {"windows-874", "Thai"},
                                             {"shift_jis", "Japanese"},
                                             {"gbk", "Simplified Chinese"},
                                             {"big5", "Traditional Chinese"},
                                             {"windows-949", "Korean"},
                                             {"macintosh", "Old Mac"}};
    return pages;
}

void addEncodingActions(QMenu& menu, Workbench& workbench, const std::string& file) {
    const auto choose = [&workbench, file](const std::string& encoding) {
        if (workbench.document() && !encoding.empty())
            workbench.change(encodingChange(*workbench.document(), file, encoding));
    };
    std::optional<UndecodedLine> line;
    std::ignore = attempt([&] { line = findUndecodedLine(file, workbench.setup()->scene.encodings.of(file)); });
    menu.addAction("Which text looks correct?")->setEnabled(false);
    for (const CodePage& page : commonCodePages()) {
        QString excerpt = line ? excerptIn(line->bytes, page.encoding) : page.encoding;
        if (!excerpt.isEmpty())
            menu.addAction(excerpt.replace('&', "&&") + '\t' + page.usedFor, &workbench,
                           [choose, page] { choose(page.encoding); })
                ->setObjectName(page.encoding);
    }
    menu.addSeparator();
    menu.addAction("Another Encoding…", &workbench, [choose, parent = menu.parentWidget()] {
        choose(QInputDialog::getText(parent, "Encoding", "Encoding name, such as iso-8859-15 or koi8-r:")
                   .trimmed()
                   .toStdString());
    });
}

} // namespace shakedown
