#include "app/commands/junit.h"

#include "core/base/text.h"
#include "runner/write/authorship.h"

#include <QXmlStreamWriter>

namespace shakedown {
namespace {

/// Puts `text` on one line without control characters, which XML cannot hold.
QString xmlLine(const std::string& text) {
    return QString::fromStdString(onOneLine(text));
}

void startCase(QXmlStreamWriter& xml, const std::string& file, const std::string& name) {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", xmlLine(file));
    xml.writeAttribute("name", xmlLine(name));
}

void writeSuite(QXmlStreamWriter& xml, const CheckedFile& file) {
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", xmlLine(file.file));
    xml.writeAttribute("tests", QString::number(file.problem ? 1 : file.checks.size()));
    xml.writeAttribute("failures", QString::number(std::ranges::count(file.checks, false, &CheckResult::passed)));
    xml.writeAttribute("errors", file.problem ? "1" : "0");
    if (file.problem) {
        startCase(xml, file.file, "load");
        xml.writeEmptyElement("error");
        xml.writeAttribute("message", xmlLine(file.problem->text()));
        xml.writeEndElement();
    }
    for (const CheckResult& check : file.checks) {
        startCase(xml, file.file, check.name);
        if (!check.passed) {
            xml.writeStartElement("failure");
            xml.writeAttribute("message", xmlLine(check.formula + ": " + check.detail));
            for (const Finding& finding : file.findings)
                if (finding.fails() && (finding.check == check.name || finding.check.empty()))
                    xml.writeCharacters(xmlLine(finding.message + ". " + finding.why + " " + finding.remedy) + "\n");
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

std::string junitReport(const std::vector<CheckedFile>& files) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeComment(QString(" %1 ").arg(authorMark));
    xml.writeStartElement("testsuites");
    for (const CheckedFile& file : files)
        writeSuite(xml, file);
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace shakedown
