#include "core/base/text.h"
#include "core/yaml/parse.h"
#include "core/yaml/patch.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace shakedown::testing {

/// A YAML file made at random, with the place of each number in it known apart from any parser.
class GeneratedYaml {
public:
    struct Number {
        KeyPath path;
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    GeneratedYaml() : m_break(oneOf({"\n", "\r\n"})) {
        text = oneOf({"", "# größe: 1" + m_break, "---" + m_break});
        block({}, 0);
        if (below(2) == 0)
            text.erase(text.size() - m_break.size());
    }

    std::string text;
    std::vector<Number> numbers;

private:
    static int below(int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); }
    static std::string oneOf(const Texts& choices) { return choices[below(static_cast<int>(choices.size()))]; }

    KeyPath key(KeyPath path, int index) {
        path.push_back(oneOf({"k", "größe", "a b", "速度", "x.y"}) + std::to_string(index));
        const std::string quote = oneOf({"", "", "'", "\""});
        text += quote + path.back() + quote + oneOf({":", ":", " :"});
        return path;
    }

    void endLine() {
        text +=
            oneOf({"", "", "  ", " # k: 1.5 'é", "   #2"}) + m_break + oneOf({"", "", m_break, "  # 0.25" + m_break});
    }

    void number(const KeyPath& path) {
        text += oneOf({"", "", "", "&a" + std::to_string(numbers.size()) + " "});
        const std::size_t begin = text.size();
        text += oneOf({"1", "-11", "0.14", "15.0", "7.", ".04712", "1e-3", "+2.50", "4E+07", "0"});
        numbers.push_back({path, begin, text.size()});
    }

    void flow(const KeyPath& path, int depth) {
        const int kind = depth > 3 ? 0 : below(5);
        if (kind < 2)
            return number(path);
        if (kind == 2) {
            text += oneOf({"plain words", "'it''s # 1'", "\"a \\\" 2, b\"", "true", "~", "[]", "{}"});
            return;
        }
        text += kind == 3 ? "[" : "{";
        for (int index = 0, count = 1 + below(3); index < count; ++index) {
            text += index == 0 ? oneOf({"", " "}) : oneOf({", ", " , ", "," + m_break + std::string(20, ' ')});
            KeyPath inner = path;
            if (kind == 3) {
                inner.push_back(std::to_string(index));
            } else {
                inner = key(path, index);
                text += " ";
            }
            flow(inner, depth + 1);
        }
        text += kind == 3 ? "]" : "}";
    }

    void block(const KeyPath& path, std::size_t indent) {
        for (int index = 0, count = 1 + below(4); index < count; ++index) {
            text += std::string(indent, ' ');
            const KeyPath inner = key(path, index);
            const int kind = path.size() > 2 ? 0 : below(7);
            if (kind < 3) {
                text += oneOf({" ", "   "});
                flow(inner, 1);
            } else if (kind == 3) {
                text += " |" + m_break + std::string(indent + 2, ' ') + "k: 1 # text" + m_break;
                continue;
            }
            endLine();
            if (kind == 4)
                block(inner, indent + 1 + below(4));
            for (int item = 0; kind == 5 && item < 2; ++item) {
                text += std::string(indent, ' ') + "- ";
                KeyPath itemPath = inner;
                itemPath.push_back(std::to_string(item));
                flow(itemPath, 2);
                endLine();
            }
        }
    }

    std::string m_break;
};

class PatchPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void oneEditChangesOneTokenAndNoOtherByte() {
        QVERIFY(rc::check([] {
            const GeneratedYaml file;
            RC_PRE(!file.numbers.empty());
            const GeneratedYaml::Number target =
                file.numbers[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, file.numbers.size()))];
            const double value = *rc::gen::inRange(-100'000, 100'000) / *rc::gen::element(1.0, 7.0, 1000.0, 1e30);
            RC_LOG(file.text);
            const std::string after = patchYaml(file.text, "t", std::vector<Edit>{{target.path, value}});
            const std::string tail = file.text.substr(target.end);
            RC_ASSERT(after.starts_with(file.text.substr(0, target.begin)));
            RC_ASSERT(after.ends_with(tail));
            const QByteArray token =
                QByteArray::fromStdString(after.substr(target.begin, after.size() - tail.size() - target.begin));
            bool isNumber = false;
            RC_ASSERT(token.toDouble(&isNumber) == value);
            RC_ASSERT(isNumber);
            if (file.text.substr(target.begin, target.end - target.begin).find('.') != std::string::npos)
                RC_ASSERT(token.contains('.'));
        }));
    }

    void anyTextComesBackAsItWent() {
        QVERIFY(rc::check([] {
            const auto pieces = *rc::gen::container<Texts>(rc::gen::element<std::string>(
                "a", " ", ":", "#", "'", "\"", "\\", "\n", "\t", "-", "1", ",", "[", "}", "é", "\u2028", "\u0085", "*",
                "&", "!", "no", "%", "\x1b", "~", "|", "?"));
            const std::string text =
                joined(Texts(pieces.begin(), pieces.begin() + std::min<std::ptrdiff_t>(std::ssize(pieces), 5)), "");
            const std::string file =
                *rc::gen::element<std::string>("v: a # c\n", "v: 'a'", "{v: a, w: 1}", "v: \"a\"\nw: 1");
            const std::string after = patchYaml(file, "t", std::vector<Edit>{{{"v"}, text}, {{"new " + text}, 1.0}});
            RC_ASSERT(std::get<std::string>(parseYaml(after, "t").find({"v"})->value().value()) == text);
        }));
    }

    void aDamagedFileParsesOrIsRefused() {
        QVERIFY(rc::check([] {
            std::string text = GeneratedYaml().text;
            for (int damage = 0; damage < 3; ++damage)
                text[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()))] =
                    *rc::gen::elementOf(std::string("[]{},:'\"&*!|>?-\n\t #"));
            const auto problem = attempt([&] {
                const YamlNode root = parseYaml(text, "t");
                for (const YamlLeaf& leaf : leavesOf(root))
                    patchYaml(text, "t", std::vector<Edit>{{leaf.path, 1.25}});
            });
            if (problem)
                RC_ASSERT(problem->location.line > 0);
        }));
    }
};

SHAKEDOWN_SUITE(PatchPropertyTest)

} // namespace shakedown::testing

#include "patch_property_test.moc"
