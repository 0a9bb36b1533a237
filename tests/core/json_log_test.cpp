#include "core/base/encoding.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <algorithm>

namespace shakedown::testing {

class JsonLogTest : public QObject {
    Q_OBJECT

    /// The cases are written with apostrophes, to spare the escapes.
    static std::string json(std::string text) {
        std::ranges::replace(text, '\'', '"');
        return text;
    }
    static Log read(const std::string& text) { return logOf(json(text), {}, "log.json"); }

private slots:
    void everyShapeGivesOneTable() {
        const std::string objects =
            "[{'t':0,'pos':{'x':1.5},'s':'a'},{'t':0.5,'pos':{'x':null},'s':'b'},{'t':1,'pos':{'x':3},'s':'a'}]";
        const std::string lines =
            "{'t':0,'pos':{'x':1.5},'s':'a'}\r\n{'s':'b','t':0.5}\r\n\r\n{'t':1,'pos':{'x':3},'s':'a'}";
        for (const std::string& text :
             Texts{json(objects), json("// run 7\n" + objects + "\n"), json(lines), gzipped(json(lines)),
                   gzipped(json(objects)), encoded(json(objects), "utf-16le"),
                   json("\uFEFF{'game':'ball','frames':" + objects + "}"),
                   json("[['t','pos.x','s'],[0,1.5,'a'],[0.5,null,'b'],[1,3,'a']]"),
                   json("{'columns':['t','pos.x','s'],'data':[[0,1.5,'a'],[0.5,null,'b'],[1,3,'a']]}"),
                   json("{'t':[0,0.5,1],'pos':{'x':[1.5,null,3]},'s':['a','b','a']}"),
                   json("{'t':{'0':0,'1':0.5,'2':1},'pos.x':{'0':1.5,'1':null,'2':3},'s':{'0':'a','1':'b','2':'a'}}"),
                   json("{\n 't':0,\n 'pos':{'x':1.5},'s':'a'\n}\n{\n 't':0.5,'s':'b'\n}\n{\n "
                        "'t':1,'pos':{'x':'3'},'s':'\\u0061'\n}\n"),
                   std::string("[ // by hand\n{t: 0, pos: {x: 1.5}, s: 'a'},\n{t: 0.5, s: 'b'},\n{t: 1, pos: {x: 3}, "
                               "s: 'a'},\n]")}) {
            const Table table = logOf(text, {}, "log.json").table;
            COMPARE_TEXT(columnText(table, "time") + ", " + columnText(table, "pos.x") + ", " + columnText(table, "s"),
                         "0 0.5 1, 1.5 _ 3, a b a");
        }
    }

    void arraysInARowAreNumberedAndLateKeysStartWithGaps() {
        const Table table = read("{'t':0,'w':[{'slip':1},{'slip':2}]}\n{'t':1,'w':[{'slip':3}],'hit':true}\n").table;
        COMPARE_TEXT(headingsText(table), "w.0.slip w.1.slip hit");
        COMPARE_TEXT(columnText(table, "w.1.slip") + ", " + columnText(table, "hit"), "2 _, _ true");
    }

    void pythonsNaNIsAGapAndAFinding() {
        const Log log = read("{'t':0,'v':1}\n{'t':1,'v':NaN}\n{'t':2,'v':-Infinity}\n{'t':3,'v':4}\n");
        COMPARE_TEXT(columnText(log.table, "v"), "1 _ _ 4");
        VERIFY_CONTAINS(log.findings.at(0).message, "first on line 2");
    }

    void wholeNumbersPast2To53KeepTheirDigitsAsTimes() {
        const Axis axis = read("[{'t_ns':1734269640123456789,'v':1},{'t_ns':1734269640123456790,'v':2}]").table.axis;
        QCOMPARE(axis.between(0, 1), 1e-9);
    }

    void aBrokenLineCostsOnlyItself() {
        const Log log =
            read("{'t':0,'v':1}\n{'t':1,'v':2}\nServer started\n{'t':2,'v' 3}\n{'t':3,'v':4}\n{'t':4,'v':5");
        COMPARE_TEXT(columnText(log.table, "v"), "1 2 4");
        VERIFY_CONTAINS(noticesText(log.notices), "skipped line 6, which is unfinished");
        VERIFY_CONTAINS(noticesText(log.notices), "skipped line 4");
    }

    void anArrayThatWasCutShortGivesItsWholeRows() {
        const Log log = read("[{'t':0,'v':1},{'t':1,'v':2},{'t':2,'v':3");
        COMPARE_TEXT(columnText(log.table, "v"), "1 2");
        VERIFY_CONTAINS(noticesText(log.notices), "unfinished");
    }

    void brokenAndBottomlessJsonIsRefused() {
        VERIFY_CONTAINS(errorOf([] { read("[\n {\n  't': 0\n },\n {\n  't' 1\n }\n]"); }), "log.json:6: broken JSON");
        VERIFY_CONTAINS(errorOf([] { read("[]"); }), "log.json:1: ");
        VERIFY_CONTAINS(errorOf([] { read(std::string(200'000, '[') + std::string(200'000, ']')); }), "log.json:1: ");
    }
};

SHAKEDOWN_SUITE(JsonLogTest)

} // namespace shakedown::testing

#include "json_log_test.moc"
