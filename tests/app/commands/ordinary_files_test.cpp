#include "core/base/text.h"
#include "tests/support/project.h"
#include "tests/support/suite.h"

#include <QColorSpace>
#include <QImage>
#include <QJsonArray>

namespace shakedown::testing {

/// Files as other programs write them, through the real commands.
class OrdinaryFilesTest : public QObject {
    Q_OBJECT

    /// 21 by 11 pixels, from black on the left to white on the right.
    static void writeRamp(const std::string& file, QImage::Format format) {
        QImage image(21, 11, QImage::Format_Grayscale16);
        for (int row = 0; row < 11; ++row)
            for (int column = 0; column < 21; ++column)
                reinterpret_cast<std::uint16_t*>(image.scanLine(row))[column] = column * 65535 / 20;
        QImage converted = image.convertToFormat(format);
        converted.setColorSpace(QColorSpace::SRgb);
        QVERIFY(converted.save(QString::fromStdString(file)));
    }

    static std::string faultFile(const std::string& name) { return sampleFile("faults/" + name); }

private slots:
    void everyKindOfTextTakesAnEncoding() {
        Project project;
        for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
                 {"t.yaml", "a: 1\nсила: 2\nвеса: 3\n"},
                 {"t.json", "{\n\"сила\": 2}"},
                 {"t.js", "\nconst A = 'сила'"},
                 {"l.csv", "t,k\n0,сила\n1,b\n"},
                 {"m.obj", "v 0 0 0\ng сила\nv 9 0 0\nv 0 0 9\nf 1 3 2\n"},
                 {"r.gpx", "<gpx>\n<rte><name>сила</name><rtept lat='1' lon='1'><ele>1</ele></rtept><rtept lat='1.01' "
                           "lon='1'><ele>1</ele></rtept></rte>"
                           "<rte><rtept lat='1' lon='1'/></rte></gpx>"},
                 {"s.yaml", "tuning: tuning.yaml\nvalues: {}\npresets: {сила: {}}\n"}}) {
            project.write(name, encoded(text, "windows-1251"));
            const Finished unnamed = project.run("inspect --json " + name);
            QVERIFY2(unnamed.code == 0, unnamed.err.c_str());
            const std::string location = name + (name == "s.yaml" ? ":3: " : ":2: ");
            VERIFY_CONTAINS(unnamed.err, location);
            VERIFY_CONTAINS(unnamed.err, "`encoding: ");
            const Finished named = project.run("inspect --json --encoding windows-1251 " + name);
            VERIFY_CONTAINS(named.out, "сила");
            QVERIFY2(named.err.find("another encoding") == std::string::npos, named.err.c_str());
        }
        VERIFY_CONTAINS(project.run("inspect t.yaml --encoding ansi").err, "there is no encoding 'ansi'");
    }

    void aSceneNamesOneEncodingOrOneForEachFile() {
        Project project;
        project.write("t.yaml", encoded("сила: 2 # Н\n", "windows-1251"));
        project.write("l.csv", encoded("t,Öl\n0,1\n1,2\n", "windows-1252"));
        const std::string checks = "log: l.csv\ntuning: t.yaml\nchecks: {both: max(Öl) == сила}\n";
        for (const char* setting : {"encoding: {t.yaml: windows-1251, others: windows-1252}\n",
                                    "encoding: cp1251\nreading: {encoding: latin1}\n"}) {
            project.write("s.yaml", checks + setting);
            const Finished ended = project.run("check s.yaml");
            QVERIFY2(ended.code == 0, ended.err.c_str());
        }
        QCOMPARE(project.run("set s.yaml сила=3").code, 0);
        QCOMPARE(project.read("t.yaml"), encoded("сила: 3 # Н\n", "windows-1251"));
        project.write("own.yaml",
                      encoded("log: l.csv\nencoding: windows-1252\nchecks: {oil: max(Öl) == 2}\n", "windows-1252"));
        QCOMPARE(project.run("check own.yaml").code, 0);
    }

    void setChangesThousandsOfKeysInEachFormat() {
        Project project;
        for (const auto& [name, open, entry, close] :
             std::vector<std::array<std::string, 4>>{{"t.yaml", "", "kN: V\n", ""},
                                                     {"t.json", "{", "\"kN\": V, // c\n", "}"},
                                                     {"t.js", "", "const kN = V\n", ""}}) {
            std::string before = open;
            std::string after = open;
            std::string line = "set " + name;
            for (int key = 0; key < 6000; ++key) {
                const std::string own = replaced(entry, "N", std::to_string(key));
                before += replaced(own, "V", "1");
                after += replaced(own, "V", key % 2 == 0 ? "2.25" : "1");
                line += key % 2 == 0 ? " k" + std::to_string(key) + "=2.25" : "";
            }
            project.write(name, before + close);
            QCOMPARE(project.run(line).code, 0);
            QVERIFY(project.read(name) == after + close);
        }
    }

    void aGpxGivesOneOfItsRoutes() {
        Project project;
        const auto route = [](const std::string& name, const std::string& from, const std::string& to) {
            return "<rte><name>" + name + "</name><rtept lat='" + from +
                   "' lon='7'><name>p</name><ele>1</ele></rtept><rtept lat='" + to +
                   "' lon='7'><ele>1</ele></rtept></rte>";
        };
        project.write("r.gpx", "<gpx>" + route("A", "46", "46.001") + route("B", "46.1", "46.102") + "</gpx>");
        VERIFY_CONTAINS(project.run("inspect r.gpx").err, "'A', 'B', and 'A' is read");
        for (const auto& [flag, length] :
             {std::pair("", 111.2), {" --route B", 222.4}, {" --route 2", 222.4}, {" --route all", 11341.9}})
            VERIFY_NEAR(project.run(std::string("inspect r.gpx --json") + flag)["length"].toDouble(), length, 0.1);
        VERIFY_CONTAINS(project.run("inspect r.gpx --route C").err, "has no track or route 'C'");
    }

    void aPngIsATrackOrAFloor() {
        Project project;
        for (const QImage::Format format :
             {QImage::Format_Grayscale16, QImage::Format_Grayscale8, QImage::Format_ARGB32}) {
            writeRamp(project.path("ramp.png"), format);
            for (const std::string flags : {"40,20", "40,-20", "40,20 --up z"}) {
                const Finished ended = project.run("inspect ramp.png --json --map-heights 1,4 --map-size " + flags);
                QCOMPARE(ended["triangles"].toInt(), 400);
                VERIFY_NEAR(ended["up_area"].toDouble(), 20 * std::hypot(40, 3), 0.05);
                QCOMPARE(ended["max"][flags.ends_with('z') ? 2 : 1].toDouble(), 4.0);
            }
            project.write("slope.obj", "v 0 1 0\nv 40 4 0\nv 40 4 20\nv 0 1 20\nf 1 4 3 2\n");
            for (const auto& [heights, code] : {std::pair("[1, 4]", 0), {"[1, 5]", 1}}) {
                project.write("place.yaml",
                              std::string("capture: slope.obj\nstart: [15, 0, 10]\nfloor: ramp.png\nseconds: 3\n") +
                                  "height_map: {size: [40, 20], heights: " + heights + "}\n");
                QCOMPARE(project.run("check place.yaml").code, code);
            }
        }
        VERIFY_CONTAINS(project.run("inspect ramp.png").err, "--map-size");
        QImage red(4, 4, QImage::Format_RGB32);
        red.fill(Qt::red);
        red.save(QString::fromStdString(project.path("red.png")));
        VERIFY_CONTAINS(project.run("inspect red.png").err, "is in colour");
        project.write("cut.png", project.read("ramp.png").substr(0, 60));
        VERIFY_CONTAINS(project.run("inspect cut.png").err, "not a complete PNG");
    }

    void aGameHasWhatNodeAndViteGiveIt() {
        Project project;
        project.write(".env", "A=2\nVITE_G=${A}5 # grip\n");
        project.write("one.json", "{\"n\": 1}");
        project.write("two.json", "{\"n\": 20}");
        project.write("e.wasm", std::string("\0asm\1\0\0\0", 8));
        project.write(
            "game.ts",
            "import init from './e.wasm?init'\n"
            "const all = import.meta.glob<{ n: number }>('./*.json', { eager: true, import: 'default' })\n"
            "const lazy = import.meta.glob(['./*.json', '!./one.json'],\n { query: '?raw', import: 'default' })\n"
            "export async function create() {\n"
            "  const wasm = Number((await init()) instanceof WebAssembly.Instance)\n"
            "  const raw = (await Object.values(lazy)[0]()).length\n"
            "  await new Promise((done) => setTimeout(done, 500))\n"
            "  let fired = 0, ticks = 0\n"
            "  for (const delay of [NaN, -1, '10', Infinity]) setTimeout(() => fired++, delay)\n"
            "  clearTimeout(setTimeout(() => fired++, 5))\n"
            "  setInterval(() => ticks++, 100)\n"
            "  const glob = all['./one.json'].n + all['./two.json'].n, env = Number(import.meta.env.VITE_G)\n"
            "  return { step: () => ({ wasm, raw, fired, ticks, glob, env }) }\n}\n");
        project.write("game.yaml", "game: game.ts\nseconds: 1.05\nchecks: {all: 'max(wasm) == 1 and max(raw) == 9 and "
                                   "max(fired) == 4 and max(ticks) == 10 and max(glob) == 21 and max(env) == 25'}\n");
        const Finished ended = project.run("check game.yaml");
        QVERIFY2(ended.code == 0, (ended.out + ended.err).c_str());
    }

    void aLiteralThatIsOverriddenIsComputed() {
        Project project;
        project.write(
            "c.ts",
            "import { other } from './other'\nconst more = { grip: 2 }\n"
            "export const CAR = { grip: 1, mass: 5, ...more, top: 9 }\nexport const BUS = { mass: 7, ...other }\n"
            "const VAN = { a: 1, b: 2, c: 3 }\nVAN.a = 4\nVAN.c *= 2\nObject.assign(VAN, { b: 5 })\n"
            "export @sealed class K { static A = 3 }\n");
        const Finished ended = project.run("inspect c.ts --json");
        QCOMPARE(ended["values"].toObject().keys(),
                 (QStringList{"CAR.mass", "CAR.top", "K.A", "VAN.c", "b", "c_1", "more.grip"}));
        QCOMPARE(ended["values"]["b"].toInt(), 5); // The literal that does the overriding.
        QCOMPARE(ended["computed"].toObject().keys(), (QStringList{"BUS.mass", "CAR.grip", "VAN.a", "VAN.b"}));
    }

    void aHeaderCompilesBesideMacrosOfItsNames() {
        Project project;
        project.write("t.yaml", "EINVAL: 1\nSEEK_SET: {PI: 2}\nGRAVITY: 3\n");
        project.write("a.cpp", "#include <cerrno>\n#include <cstdio>\n#define PI 3.14\n#include \"t.h\"\n"
                               "static_assert(tuning::EINVAL_ + tuning::SEEK_SET_::PI_ == tuning::GRAVITY);\n");
        QCOMPARE(project.run("export t.yaml --to t.h").code, 0);
        const Finished compiled = runProgram("c++", {"-std=c++17", "-fsyntax-only", project.path("a.cpp")});
        QVERIFY2(compiled.code == 0, compiled.err.c_str());
    }

    void meshesAreAsTheirFilesSay() {
        REQUIRE_SAMPLES();
        const auto inspect = [](const std::string& name) {
            return runShakedown({"inspect", faultFile(name), "--json"});
        };
        VERIFY_NEAR(inspect("obj-sketchup/su.obj")["area"].toDouble(), 400, 0.01);
        QCOMPARE(runShakedown({"inspect", faultFile("obj-sketchup/su.obj"), "--road", "^Road$"}).code, 0);
        QCOMPARE(inspect("gltf-default-pose/morph.gltf")["min"][1].toDouble(), 3.0);
        QCOMPARE(inspect("gltf-default-pose/skin.gltf")["min"][1].toDouble(), 5.0);
        VERIFY_NEAR(inspect("gltf-refused/pack-cz.glb")["area"].toDouble(), 2080, 0.2);
        QCOMPARE(inspect("gltf-refused/visibility.gltf")["triangles"].toInt(), 1);
        QCOMPARE(inspect("gltf-refused/points.gltf")["points"].toInt(), 144);
        for (const char* header : {"hf_plain", "hf_gama", "hf_srgb", "hf_im"})
            QCOMPARE(runShakedown({"check", faultFile("png-gamma/flat.obj"), "--as", "capture", "--start", "5,5,10",
                                   "--seconds", "3", "--floor", faultFile("png-gamma/") + header + ".json"})
                         .code,
                     0);
    }

    void aScanWithYDownIsBakedInItsOwnCoordinates() {
        REQUIRE_SAMPLES();
        Project project;
        const std::string scan = faultFile("splat-y-down/house_rdf.ply");
        const Finished baked = project.run("bake " + scan + " --json --probe 10,-10 --out floor.json --out floor.glb");
        VERIFY_NEAR(baked["probes"][0]["ground"].toDouble(9), 0, 0.01);
        VERIFY_NEAR(baked["probes"][0]["top"].toDouble(), -6, 0.01);
        for (const std::string floor : {"floor.json", "floor.glb", "0"})
            QCOMPARE(project.run(joined({"check", scan, "--start 2.5,0,-17.5 --seconds 3 --floor", floor}, " ")).code,
                     0);
    }
};

SHAKEDOWN_SUITE(OrdinaryFilesTest)

} // namespace shakedown::testing

#include "ordinary_files_test.moc"
